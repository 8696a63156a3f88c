import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { Failure } from '../base/problem.js';
import type { Board } from '../chess/board.js';
import { type Centipawns, DEEPER_DEPTH, mateEval, type PositionEval, scoreFor } from '../chess/evaluation.js';
import { makeFen } from '../chess/fen.js';
import { legalMoves } from '../chess/legalMoves.js';
import { type Move, makeUci } from '../chess/move.js';
import type { EngineProgram } from './find.js';

interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly rows: AsyncIterator<string>;
}

/** A bound is not a score. */
const SCORE = /^info .*\bscore (?<unit>cp|mate) (?<amount>-?\d+)(?! ?(?:\d|lower|upper))(?:.* pv (?<pv>.*))?/;
const ATTEMPTS = 2;
const KEPT_PLIES = 12;
/** Behind the bot, but far enough ahead of a model refresh that somebody can wait for it. */
const NICENESS = 5;

/** As far as it is legal. */
function parseUciLine(start: Board, words: readonly string[]): Move[] {
  const moves: Move[] = [];
  let board = start;
  for (const word of words.slice(0, KEPT_PLIES)) {
    const move = legalMoves(board).find((each) => makeUci(each) === word);
    if (move === undefined) break;
    moves.push(move);
    board = board.after(move);
  }
  return moves;
}

/** From the engine's answer to `go`, which ends in its best move. */
function parseSearch(
  board: Board,
  rows: readonly string[],
): Pick<PositionEval, 'centipawns' | 'bestLine'> | undefined {
  const info = rows.map((row) => SCORE.exec(row)?.groups).findLast(Boolean);
  if (!info) return undefined;
  // `mate 0` says that the side to move is mated.
  const forMover =
    info.unit === 'cp' ? (Number(info.amount) as Centipawns) : mateEval(Number(info.amount) || -1);
  const [, best] = rows[rows.length - 1].split(' ');
  const line = info.pv?.split(' ') ?? [];
  return {
    centipawns: scoreFor(board.colourToMove, forMover),
    bestLine: parseUciLine(board, line[0] === best ? line : [best]),
  };
}

/** One UCI engine process, started when first needed. It takes one search at a time. */
export class Engine {
  /** What it calls itself, once it has been started. */
  name: string | undefined;
  private running: Running | undefined;

  constructor(
    private readonly program: EngineProgram,
    private readonly timeoutMs: number = 20_000,
  ) {}

  /** With `isFresh`, the engine first forgets what it has searched, so that the answer depends on the position alone. */
  async search(board: Board, depth: number, isFresh: boolean): Promise<PositionEval> {
    const commands = [
      ...(isFresh ? ['ucinewgame'] : []),
      `position fen ${makeFen(board)}`,
      // On a slow host the deeper search would pass the time-out, and the engine be taken for dead.
      `go depth ${depth}${depth === DEEPER_DEPTH ? ` movetime ${Math.ceil(this.timeoutMs / 2)}` : ''}`,
    ];
    // An engine that has died is started again, but one that hangs has used up the time.
    const timeUp = AbortSignal.timeout(this.timeoutMs);
    for (let attempt = 0; attempt < ATTEMPTS && !timeUp.aborted; attempt++) {
      const found = parseSearch(board, await this.exchange(commands, timeUp));
      if (found) return { ...found, depth, engine: this.name ?? 'unnamed' };
    }
    throw new Failure({ kind: 'engineFailed', path: this.program.path });
  }

  /** The search under way ends at once, with a shallower answer than was asked for. */
  stop(): void {
    this.running?.child.stdin.write('stop\n');
  }

  close(): void {
    this.running?.child.kill('SIGKILL');
    this.running = undefined;
  }

  private start(): Running {
    const { path, isPackaged } = this.program;
    const child = isPackaged ? spawn(process.execPath, [path]) : spawn(path);
    // A process that cannot start, or has died, shows as the end of its output.
    for (const emitter of [child, child.stdin]) emitter.on('error', () => child.stdout.destroy());
    const reader = createInterface({ input: child.stdout });
    child.stdout.on('close', () => reader.close());
    child.stderr.resume();
    if (child.pid !== undefined) setPriority(child.pid, Math.max(NICENESS, getPriority()));
    child.stdin.write('uci\n');
    return { child, rows: reader[Symbol.asyncIterator]() };
  }

  /** The engine's answer up to its best move; none if it dies or hangs, and then the next call starts another. */
  private async exchange(commands: readonly string[], timeUp: AbortSignal): Promise<string[]> {
    this.running ??= this.start();
    const { child, rows } = this.running;
    const hangUp = (): void => void child.stdout.destroy();
    timeUp.addEventListener('abort', hangUp);
    child.stdin.write(`${commands.join('\n')}\n`);
    const answer: string[] = [];
    for (let next = await rows.next(); !next.done; next = await rows.next()) {
      answer.push(next.value);
      this.name = /^id name (.+)/.exec(next.value)?.[1] ?? this.name;
      if (next.value.startsWith('bestmove')) {
        timeUp.removeEventListener('abort', hangUp);
        return answer;
      }
    }
    this.close();
    return [];
  }
}
