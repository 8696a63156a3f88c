import { flatMapSteps, type Steps } from '../../base/steps.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { type Line, type lineOf, makePly, type Ply, pliesFrom, sharedLines } from '../../chess/line.js';
import { isCapture } from '../../chess/ply.js';
import { sum } from '../../stats/describe.js';
import { LIMITS } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { OPENING_PLIES } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import { type ScanWithLines, scanSteps } from '../player/scan.js';

/** A move that the quick search takes for a mistake, and that the judge has not cleared. */
export class Suspect {
  constructor(
    readonly scan: ScanWithLines,
    /** Up to the position. */
    readonly line: Line,
    readonly played: Ply,
    readonly loss: number,
    /** The quick search's move in its place, and after a capture the next two. */
    readonly best: readonly Ply[],
  ) {}

  /** The quick search's reply to it. It is not kept, since a board for each of thousands of suspects adds up. */
  get reply(): Ply | undefined {
    const { after, index } = this.played;
    return pliesFrom(after, index + 1, this.scan.bestLines[index + 1].slice(0, 1)).at(0);
  }
}

/** The games that mistakes are looked for in. */
export interface History {
  readonly player: CoachedPlayer;
  /** Newest first, as are the suspects. */
  readonly scans: readonly ScanWithLines[];
  readonly own: readonly Suspect[];
  readonly opponents: readonly Suspect[];
  /** How much a game says about the next ones. The weights of all games add up to 1. */
  readonly weightOf: (game: SampledGame) => number;
}

const HALF_LIFE_GAMES = 200;
/** Enough to see a piece given up and won back by a fork. */
const BEST_PLIES = 3;

function suspectsIn(
  { judge, repertoire }: CoachedPlayer,
  scan: ScanWithLines,
  lineFor: typeof lineOf,
): Suspect[] {
  const { sampled: game, losses, bestLines } = scan;
  const lastPly = losses.findLastIndex((loss) => loss >= LIMITS.mistake);
  const line = lineFor(game.game.moves.slice(0, Math.min(OPENING_PLIES, lastPly + 1)));
  const isCleared = (ply: Ply): boolean =>
    judge.tentatively(() =>
      moverAt(ply.index) === game.colour ? repertoire.keeps(ply) : judge.isSound(ply),
    );
  return line.flatMap((played, ply): Suspect[] => {
    const isSuspect = losses[ply] >= LIMITS.mistake && bestLines[ply].length > 0;
    if (!isSuspect || isCleared(played)) return [];
    const better = makePly(played.before, ply, bestLines[ply][0]);
    const sequel = isCapture(better) ? bestLines[ply].slice(1, BEST_PLIES) : [];
    const best = [better, ...pliesFrom(better.after, ply + 1, sequel)];
    return [new Suspect(scan, line.slice(0, ply), played, losses[ply], best)];
  });
}

export function playerColourOf({ scan }: Suspect): Colour {
  return scan.sampled.colour;
}

export function* historySteps(player: CoachedPlayer): Steps<History> {
  const games = player.sample.games;
  const weights = new Map(games.map((game, age) => [game, 0.5 ** (age / HALF_LIFE_GAMES)]));
  const total = sum(weights.values());
  const scans = yield* scanSteps(player.scansWithLines, games);
  const lineFor = sharedLines();
  const suspects = yield* flatMapSteps(scans, (scan) => suspectsIn(player, scan, lineFor));
  const isOwn = (suspect: Suspect): boolean => moverAt(suspect.played.index) === playerColourOf(suspect);
  return {
    player,
    scans,
    own: suspects.filter(isOwn),
    opponents: suspects.filter((each) => !isOwn(each)),
    weightOf: (game) => (weights.get(game) ?? 0) / total,
  };
}
