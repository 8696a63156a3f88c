import { movesOf, type Ply, sharedLines } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { isKnown, LIMITS, lossOf } from '../judge.js';
import { chanceOfPosition, recentVisits } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef, latestRefs } from '../player/gameRef.js';
import { decisionsIn, type PlayerChoice, type PlayerPosition } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import { checkMove } from '../repertoire/correction.js';
import { MIN_HABIT_GAMES } from '../repertoire/repertoire.js';
import { type Counted, costOf, countedLoss, type GameMistake } from './finding.js';

/** A position in which the player has made the same mistake more than once. */
export interface RepeatedMistake extends Counted {
  readonly kind: 'position';
  /** The games that reached the position. */
  readonly reached: number;
  /** The latest with the mistake. */
  readonly games: readonly GameRef[];
  readonly examples: readonly GameMistake[];
}

/** One of the player's moves in a position that may be a mistake. */
interface Slip {
  readonly choice: PlayerChoice;
  /** At the next visit. */
  readonly chance: number;
  readonly loss: number;
}

/** A rarer move in a common position is a joke or a slip of the hand. */
const MIN_CHANCE = 0.1;
/** A habit that has been dropped stops counting after a few visits. */
const HALF_LIFE_VISITS = 10;
/** Visits without the mistake, added to the real ones. */
const PRIOR_VISITS = 1;
/** So many are judged for each that is shown, since the quick search's losses put them in the wrong order. */
const JUDGED_FOR_EACH = 5;

function expectedLoss({ chance, loss }: Slip): number {
  return chance * loss;
}

/** By the quick search, in the latest of those games that had the move at that ply. */
export function scannedLoss(
  { scans }: CoachedPlayer,
  games: readonly SampledGame[],
  { index, move }: Pick<Ply, 'index' | 'move'>,
): number {
  return scans(games).find(({ sampled }) => sampled.game.moves[index] === move)?.losses[index] ?? 0;
}

function slipsAt(player: CoachedPlayer, position: PlayerPosition): Slip[] {
  return position.choices.flatMap((choice): Slip[] => {
    const ply = { before: position.board, index: position.line.length, move: choice.move };
    if (player.repertoire.keeps(ply)) return [];
    const judgement = player.judge.judge(ply);
    const loss = isKnown(judgement) ? lossOf(judgement) : scannedLoss(player, choice.sources, ply);
    // The quick search sees only the start of a trap, so less is enough to ask the deeper one.
    if (loss < (isKnown(judgement) ? LIMITS.mistake : LIMITS.dubious)) return [];
    const { all, chosen } = recentVisits(position, choice, HALF_LIFE_VISITS);
    return [{ choice, chance: chosen / (all + PRIOR_VISITS), loss: countedLoss(loss) }];
  });
}

/** Before the deeper search, the costliest first. */
export function suspectedPositions(player: CoachedPlayer): RepeatedMistake[] {
  const { graphs, judge, sample } = player;
  const found = decisionsIn(graphs, MIN_HABIT_GAMES).flatMap((position) => {
    const slips = rankBy(
      judge.tentatively(() => slipsAt(player, position)),
      expectedLoss,
    );
    const colour = position.board.colourToMove;
    const colourShare = graphs[colour].sources.length / sample.games.length;
    return slips
      .filter(({ choice, chance }) => choice.sources.length >= MIN_HABIT_GAMES && chance >= MIN_CHANCE)
      .map(({ choice: { move, sources } }) => {
        const lossPerGame = colourShare * chanceOfPosition(player, position) * sum(slips.map(expectedLoss));
        const moves = [...movesOf(position.line), move];
        const finding: RepeatedMistake = {
          kind: 'position',
          colour,
          moves,
          times: sources.length,
          cost: costOf(lossPerGame),
          reached: position.sources.length,
          games: latestRefs(sources),
          examples: [{ moves, game: gameRef(sources[0]) }],
        };
        return { finding, lossPerGame };
      });
  });
  return rankBy(found, ({ lossPerGame }) => lossPerGame).map(({ finding }) => finding);
}

export function repeatedMistakes(player: CoachedPlayer, count: number): RepeatedMistake[] {
  const { judge } = player;
  const lineFor = sharedLines();
  const lastPly = ({ moves }: RepeatedMistake): Ply => lineFor(moves)[moves.length - 1];
  const check = (
    finding: RepeatedMistake,
    confirmed: readonly RepeatedMistake[],
  ): RepeatedMistake | undefined => {
    const [line, played] = [lineFor(finding.moves).slice(0, -1), lastPly(finding)];
    // Whoever fixes the earlier mistake does not come here again.
    const isCovered = confirmed
      .map(lastPly)
      .some(
        ({ before, after }) =>
          before.key() === played.before.key() || line.some((ply) => ply.after.key() === after.key()),
      );
    return !isCovered && checkMove(player, line, played) ? finding : undefined;
  };
  const suspected = count > 0 ? suspectedPositions(player) : [];
  const isRanked = suspected
    .slice(0, JUDGED_FOR_EACH * count)
    .map((each) => judge.judge(lastPly(each)))
    .every(isKnown);
  const confirm = (): RepeatedMistake[] => judge.firstConfirmed(suspected, count, check);
  return isRanked ? confirm() : judge.tentatively(confirm);
}
