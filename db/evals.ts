import type { Statement } from 'better-sqlite3';
import type { PositionKey } from '../src/chess/board.js';
import { type PositionEval, SCAN_DEPTH } from '../src/chess/evaluation.js';
import { unlessDiskIsFull } from './fullDisk.js';
import type { Database } from './open.js';

type Row = Omit<PositionEval, 'bestLine'> & { readonly bestLine: string };

/** Each depth has its own limit, so that many quick searches do not push out the slow ones. */
const MAX_AT_OTHER_DEPTHS = 500_000;
/** A trim walks all that it keeps, so it comes after this share of the limit. */
const TRIM_SHARE = 0.01;

/** Evals by position. Past the limit, the oldest go. */
export class StoredEvals {
  private readonly select: Statement<[PositionKey, number], Row>;
  private readonly insert: Statement;
  private readonly trim: Statement;
  private readonly untrimmed: Map<number, number> = new Map();

  constructor(
    db: Database,
    private readonly maxScanned: number,
  ) {
    this.select = db.prepare(
      'SELECT centipawns, depth, engine, best_line AS bestLine FROM evals WHERE position = ? AND depth = ?',
    );
    this.insert = db.prepare(
      'INSERT OR REPLACE INTO evals (position, centipawns, depth, engine, best_line) VALUES (?, ?, ?, ?, ?)',
    );
    this.trim = db.prepare(
      `DELETE FROM evals WHERE depth = :depth
         AND id <= (SELECT id FROM evals WHERE depth = :depth ORDER BY id DESC LIMIT 1 OFFSET :kept)`,
    );
  }

  get(position: PositionKey, depth: number): PositionEval | undefined {
    const row = this.select.get(position, depth);
    return row && { ...row, bestLine: JSON.parse(row.bestLine) };
  }

  set(position: PositionKey, { centipawns, depth, engine, bestLine }: PositionEval): void {
    const kept = depth === SCAN_DEPTH ? this.maxScanned : MAX_AT_OTHER_DEPTHS;
    // The first of a run trims too, or short runs never would.
    const untrimmed = (this.untrimmed.get(depth) ?? kept) + 1;
    const isTrimDue = untrimmed >= TRIM_SHARE * kept;
    this.untrimmed.set(depth, isTrimDue ? 0 : untrimmed);
    unlessDiskIsFull(() => {
      this.insert.run(position, centipawns, depth, engine, JSON.stringify(bestLine));
      if (isTrimDue) this.trim.run({ depth, kept });
    });
  }
}
