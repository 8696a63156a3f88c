import { nextPly, type Ply } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { isKnown, isWorthKeeping, LIMITS, lossOf } from '../judge.js';
import { chanceOfPosition, recentVisits } from '../player/chances.js';
import type { Advice } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn, type PlayerChoice, type PlayerPosition } from '../player/graphs.js';
import { type Checked, checkMove, firstThatHold, type Mistake, REFUTED } from '../repertoire/correction.js';
import { costOf, countedLoss, type History } from './history.js';

/** A position in which the player has made the same mistake more than once. */
export interface RepeatedMistake {
  readonly kind: 'position';
  readonly mistake: Mistake;
  readonly times: number;
  /** The games that reached the position. */
  readonly reached: number;
  /** The latest with the mistake. */
  readonly games: readonly GameRef[];
  /** In real points, over the next 100 games. */
  readonly cost: number;
}

/** One of the player's moves in a position that may be a mistake. */
interface Slip {
  readonly choice: PlayerChoice;
  readonly played: Ply;
  /** At the next visit. */
  readonly chance: number;
  readonly loss: number;
}

interface Candidate extends Slip {
  readonly position: PlayerPosition;
  /** In a game to come, by any mistake there. */
  readonly lossPerGame: number;
}

const MIN_TIMES = 2;
/** A rarer move in a common position is a joke or a slip of the hand. */
const MIN_CHANCE = 0.1;
export const LINKED_GAMES = 3;
/** A habit that has been dropped stops counting after a few visits. */
const HALF_LIFE_VISITS = 10;
/** Visits without the mistake, added to the real ones. */
const PRIOR_VISITS = 1;

/** So many are judged for each that is shown, since the quick search's losses put them in the wrong order. */
const JUDGED_FOR_EACH = 5;

function expectedLoss({ chance, loss }: Slip): number {
  return chance * loss;
}

function keyOf({ before, move }: Ply): string {
  return `${before.key()} ${move}`;
}

function candidatesIn({ player, graphs, games }: History, setApart: (ply: Ply) => boolean): Candidate[] {
  /** Nothing if it is no mistake. */
  const lossBy = (played: Ply, { sources }: PlayerChoice): number | undefined => {
    const judgement = player.judge.judge(played.before, played.move);
    if (isWorthKeeping(judgement) || setApart(played)) return undefined;
    if (isKnown(judgement)) return lossOf(judgement) >= LIMITS.mistake ? lossOf(judgement) : undefined;
    // The quick search sees only the start of a trap, so less is enough to ask the deeper one.
    const scan = player.scans(sources).find((each) => each.played.game.moves[played.index] === played.move);
    const loss = scan?.losses[played.index] ?? 0;
    return loss >= LIMITS.dubious ? loss : undefined;
  };
  const slipsAt = (position: PlayerPosition): Slip[] =>
    position.choices.flatMap((choice): Slip | [] => {
      const played = nextPly(position.line, choice.move);
      const loss = lossBy(played, choice);
      if (loss === undefined) return [];
      const { all, chosen } = recentVisits(position, choice, HALF_LIFE_VISITS);
      return { choice, played, chance: chosen / (all + PRIOR_VISITS), loss: countedLoss(loss) };
    });

  return decisionsIn(graphs, MIN_TIMES).flatMap((position) => {
    const slips = rankBy(slipsAt(position), expectedLoss);
    const repeated = slips.filter(
      ({ choice, chance }) => choice.sources.length >= MIN_TIMES && chance >= MIN_CHANCE,
    );
    if (repeated.length === 0) return [];
    const colourShare = graphs[position.board.colourToMove].sources.length / games.length;
    const reach = colourShare * chanceOfPosition({ ...player, graphs }, position);
    const lossPerGame = reach * sum(slips.map(expectedLoss));
    return repeated.map((slip) => ({ ...slip, position, lossPerGame }));
  });
}

/** `setApart` are the moves that are spoken of elsewhere. */
export function repeatedMistakes(
  history: History,
  count: number,
  setApart: (ply: Ply) => boolean,
): Advice & { readonly found: readonly RepeatedMistake[] } {
  const check = (
    { position, choice, played, lossPerGame }: Candidate,
    kept: readonly RepeatedMistake[],
  ): Checked<RepeatedMistake> => {
    // Whoever mends the earlier mistake does not come here again.
    const isCovered = kept.some(
      ({ mistake }) =>
        mistake.played.before.key() === position.board.key() ||
        position.line.some((ply) => keyOf(ply) === keyOf(mistake.played)),
    );
    if (isCovered) return REFUTED;
    const { found: mistake, unjudged } = checkMove(history.player, position.line, played);
    return {
      unjudged,
      found: mistake && {
        kind: 'position',
        mistake,
        times: choice.sources.length,
        reached: position.sources.length,
        games: choice.sources.slice(0, LINKED_GAMES).map(gameRef),
        cost: costOf(lossPerGame),
      },
    };
  };
  const ranked = rankBy(candidatesIn(history, setApart), ({ lossPerGame }) => lossPerGame);
  const { found, unjudged } = firstThatHold(ranked, count, check);
  const doubtful = ranked
    .slice(0, JUDGED_FOR_EACH * count)
    .filter(({ played }) => history.player.judge.judge(played.before, played.move).verdict === 'unknown');
  return {
    found,
    unjudged:
      doubtful.length > 0 ? doubtful.flatMap(({ played }) => [played.before, played.after]) : unjudged,
  };
}
