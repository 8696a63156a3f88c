import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { type Move, makeUci } from '../chess/move.js';
import { mateEval } from '../games/evals.js';
import { Failure } from '../problem.js';

/** A FEN, or the moves from the start. */
type Position = string | readonly Move[];

interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly lines: AsyncIterator<string>;
}

const SCORE = /^info .*\bscore (cp|mate) (-?\d+)(?! ?(?:\d|lower|upper))/;
const ATTEMPTS = 2;
/** Behind the bot, but far enough ahead of a model refresh that somebody can wait for it. */
const NICENESS = 5;

/** One UCI engine process at low priority, started when first needed. Callers take turns. */
export class Engine {
  private running: Running | undefined;

  constructor(
    private readonly path: string,
    private readonly timeoutMs: number = 20_000,
  ) {}

  /**
   * Centipawns for White. With `isFresh`, the engine first forgets what it has
   * searched, so that the answer depends on the position alone.
   */
  async evaluate(position: Position, depth: number, isFresh: boolean): Promise<number> {
    const [setUp, isWhiteToMove] =
      typeof position === 'string'
        ? [`fen ${position}`, position.includes(' w ')]
        : [`startpos moves ${position.map(makeUci).join(' ')}`, position.length % 2 === 0];
    const commands = [...(isFresh ? ['ucinewgame'] : []), `position ${setUp}`, `go depth ${depth}`];
    // An engine that has died is started again, but one that hangs has used up the time.
    const timeUp = AbortSignal.timeout(this.timeoutMs);
    for (let attempt = 0; attempt < ATTEMPTS && !timeUp.aborted; attempt++) {
      const [, unit, amount] =
        (await this.exchange(commands, 'bestmove', timeUp))
          ?.map((line) => SCORE.exec(line))
          .findLast(Boolean) ?? [];
      if (unit === undefined) continue;
      // `mate 0` says that the side to move is mated.
      const forMover = unit === 'cp' ? Number(amount) : mateEval(Number(amount) || -1);
      return isWhiteToMove ? forMover : 0 - forMover;
    }
    throw new Failure({ kind: 'engineFailed', path: this.path });
  }

  close(): void {
    this.running?.child.kill('SIGKILL');
    this.running = undefined;
  }

  private start(): Running {
    const child = spawn(this.path);
    // A process that cannot start, or has died, shows as the end of its output.
    for (const emitter of [child, child.stdin]) emitter.on('error', () => child.stdout.destroy());
    const reader = createInterface({ input: child.stdout });
    child.stdout.on('close', () => reader.close());
    child.stderr.resume();
    if (child.pid !== undefined) setPriority(child.pid, NICENESS);
    child.stdin.write('uci\n');
    return { child, lines: reader[Symbol.asyncIterator]() };
  }

  /** The engine's lines up to `lastWord`; nothing if it dies or hangs, and then the next call starts another. */
  private async exchange(
    commands: readonly string[],
    lastWord: string,
    timeUp: AbortSignal,
  ): Promise<string[] | undefined> {
    this.running ??= this.start();
    const { child, lines } = this.running;
    const hangUp = (): void => void child.stdout.destroy();
    timeUp.addEventListener('abort', hangUp);
    child.stdin.write(`${commands.join('\n')}\n`);
    const answer: string[] = [];
    for (let next = await lines.next(); !next.done; next = await lines.next()) {
      if (next.value.startsWith(lastWord)) {
        timeUp.removeEventListener('abort', hangUp);
        return answer;
      }
      answer.push(next.value);
    }
    this.close();
    return undefined;
  }
}
