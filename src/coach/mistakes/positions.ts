import { nextPly, type Ply } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { isKnown, lossOf } from '../judge.js';
import type { Advice } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn, type PlayerChoice, type PlayerPosition } from '../player/graphs.js';
import { costOf, countedLoss, type History } from './history.js';
import { type Checked, checkMove, firstThatHold, type Mistake, REFUTED } from './mistake.js';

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

interface Candidate {
  readonly position: PlayerPosition;
  readonly choice: PlayerChoice;
  readonly played: Ply;
  /** In a game to come. */
  readonly chance: number;
  readonly loss: number;
}

const MIN_TIMES = 2;
export const LINKED_GAMES = 3;
/** A habit that has been dropped stops counting after a few visits. */
const HALF_LIFE_VISITS = 10;
/** Visits without the mistake, added to the real ones. */
const PRIOR_VISITS = 1;
/** A position is noticed for having come often, so it comes less often afterwards: by about this many games. */
const LUCKY_GAMES = 1;

/** That the position comes in a game, times that the player then repeats the move. */
function chanceOfRepeat({ weightOf }: History, { sources }: PlayerPosition, choice: PlayerChoice): number {
  const reach = sum(sources.map(weightOf)) * (1 - LUCKY_GAMES / sources.length);
  const weights = sources.map((_, age) => 0.5 ** (age / HALF_LIFE_VISITS));
  const repeats = weights.filter((_, age) => choice.sources.includes(sources[age]));
  return (reach * sum(repeats)) / (sum(weights) + PRIOR_VISITS);
}

function candidatesIn(history: History): Candidate[] {
  const { player, graphs, own } = history;
  const scanLosses = new Map(own.map(({ played, loss }) => [`${played.before.key()} ${played.move}`, loss]));
  return decisionsIn(graphs, MIN_TIMES).flatMap((position) =>
    position.choices
      .filter(({ sources }) => sources.length >= MIN_TIMES)
      .flatMap((choice): Candidate | [] => {
        const judgement = player.judge.judge(position.board, choice.move);
        if (judgement.verdict !== 'mistake' && judgement.verdict !== 'unknown') return [];
        const loss = isKnown(judgement)
          ? lossOf(judgement)
          : scanLosses.get(`${position.board.key()} ${choice.move}`);
        if (loss === undefined) return [];
        const played = nextPly(position.line, choice.move);
        return { position, choice, played, loss, chance: chanceOfRepeat(history, position, choice) };
      }),
  );
}

function isSame(a: Ply, b: Ply): boolean {
  return a.move === b.move && a.before.key() === b.before.key();
}

/** `setApart` are the moves that are spoken of elsewhere. */
export function repeatedMistakes(
  history: History,
  count: number,
  setApart: (ply: Ply) => boolean,
): Advice & { readonly found: readonly RepeatedMistake[] } {
  const check = (
    { position, choice, played, chance, loss }: Candidate,
    kept: readonly RepeatedMistake[],
  ): Checked<RepeatedMistake> => {
    // Whoever mends the earlier mistake does not come here again.
    const isCovered = kept.some(
      ({ mistake }) =>
        mistake.played.before.key() === position.board.key() ||
        position.line.some((ply) => isSame(ply, mistake.played)),
    );
    if (isCovered || setApart(played)) return REFUTED;
    const { found: mistake, unjudged } = checkMove(history.player, position.line, played);
    return {
      unjudged,
      found: mistake && {
        kind: 'position',
        mistake,
        times: choice.sources.length,
        reached: position.sources.length,
        games: choice.sources.slice(0, LINKED_GAMES).map(gameRef),
        cost: costOf(chance * countedLoss(loss)),
      },
    };
  };
  const ranked = rankBy(candidatesIn(history), ({ chance, loss }) => chance * countedLoss(loss));
  return firstThatHold(ranked, count, check);
}
