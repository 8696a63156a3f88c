import type { Statement } from 'better-sqlite3';
import type { PositionKey } from '../src/chess/board.js';
import type { PositionEval } from '../src/chess/evaluation.js';
import { unlessDiskIsFull } from './fullDisk.js';
import type { Database } from './open.js';

type Row = Omit<PositionEval, 'bestLine'> & { readonly bestLine: string };

/** About 50 MB. Each depth has its own limit, so that many quick searches do not push out the slow ones. */
const MAX_AT_EACH_DEPTH = 500_000;
const TRIM_EVERY = 1000;

/** Evals by position. Past the limit, the oldest go. */
export class StoredEvals {
  private readonly select: Statement<[PositionKey], Row>;
  private readonly insert: Statement;
  private readonly trim: Statement;

  constructor(
    db: Database,
    private readonly maxAtEachDepth: number = MAX_AT_EACH_DEPTH,
  ) {
    this.select = db.prepare(
      'SELECT centipawns, depth, engine, best_line AS bestLine FROM evals WHERE position = ?',
    );
    this.insert = db.prepare(
      'INSERT OR REPLACE INTO evals (position, centipawns, depth, engine, best_line) VALUES (?, ?, ?, ?, ?)',
    );
    this.trim = db.prepare(
      `DELETE FROM evals WHERE depth = :depth
         AND id <= (SELECT id FROM evals WHERE depth = :depth ORDER BY id DESC LIMIT 1 OFFSET :kept)`,
    );
  }

  get(position: PositionKey): PositionEval | undefined {
    const row = this.select.get(position);
    return row && { ...row, bestLine: JSON.parse(row.bestLine) };
  }

  set(position: PositionKey, { centipawns, depth, engine, bestLine }: PositionEval): void {
    unlessDiskIsFull(() => {
      const { lastInsertRowid } = this.insert.run(
        position,
        centipawns,
        depth,
        engine,
        JSON.stringify(bestLine),
      );
      if (Number(lastInsertRowid) % TRIM_EVERY === 0) this.trim.run({ depth, kept: this.maxAtEachDepth });
    });
  }
}
