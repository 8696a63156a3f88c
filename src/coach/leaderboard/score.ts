import type { Board } from '../../chess/board.js';
import { COLOURS, type Colour } from '../../chess/colour.js';
import { scoreFor } from '../../chess/evaluation.js';
import { boardAfter, parseFen } from '../../chess/fen.js';
import { lineOf, pliesBy } from '../../chess/line.js';
import { namedPositions } from '../../chess/openingNames.js';
import { classify } from '../../chess/replay.js';
import type { Model } from '../../model/model.js';
import { expectedPoints } from '../../model/players/expectation.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { clamp, mean, sum, variance } from '../../stats/describe.js';
import { coachedPlayer } from '../player/coachedPlayer.js';
import { NO_GAMES, type SampledGame } from '../player/sample.js';

/** What the leaderboard looks at in a game. */
export interface Credited {
  /** In standard deviations of a game; 0 is the average opening. */
  readonly credit: number;
  /** Points beyond expectation. */
  readonly surplus: number;
}

export interface Score {
  /** On the scale of fitness. */
  readonly value: number;
  readonly standardError: number;
  readonly games: number;
}

/** A seventh of all games reach it, so a rarer opening earns no more than a merely uncommon one. */
const CREDIT_CAP = 1;
const UNSOUND_CENTIPAWNS = -100;
/** At this far under expectation, the whole stake is lost. */
const FORFEIT_SHORTFALL = 0.1;
/** What is then left of a capped game: the credit of a common opening. */
const FORFEIT_CREDIT = -0.5;

/** The function that credits a game: capped, and as low as can be if its line is unsound for the player. */
export function creditFunction(model: Model): (played: SampledGame) => Credited {
  const evals = modelEvals(model);
  const { judge } = coachedPlayer(model, NO_GAMES);
  const isBadFor = (colour: Colour, board: Board): boolean => {
    const found = evals(board.key());
    return found !== undefined && scoreFor(colour, found.centipawns) <= UNSOUND_CENTIPAWNS;
  };
  // Only games under these names need to be replayed.
  const suspects = new Set(
    namedPositions().flatMap(([epd, { name }]) =>
      COLOURS.some((colour) => isBadFor(colour, parseFen(epd))) ? name : [],
    ),
  );
  const lowest = Math.min(...model.fitness.credit);

  // A player may stand that badly after nothing but sound moves, as in the Benko.
  const isUnsound = ({ game: { opening, moves }, colour }: SampledGame): boolean => {
    if (!suspects.has(opening.name)) return false;
    const named = moves.slice(0, classify(moves)?.plies ?? 0);
    if (!isBadFor(colour, boardAfter(named))) return false;
    return pliesBy(colour, lineOf(named)).some(
      ({ before, move }) => judge.judge(before, move).verdict !== 'sound',
    );
  };
  return (played: SampledGame): Credited => ({
    credit: isUnsound(played) ? lowest : Math.min(CREDIT_CAP, model.fitness.credit[played.node]),
    surplus: played.points - expectedPoints(model.expectation, played),
  });
}

/** A game's result strays this far from expectation. */
const RESULT_DEVIATION = 0.48;
/** The standard deviation of min(0, Z), for a standard normal Z. */
const HALF_NORMAL_DEVIATION = 0.584;
/** A few games that happen to be alike do not show that a player never varies. */
const LEAST_CREDIT_DEVIATION = 0.55;

/** The part of a game's credit that depends on results. Squared, so that luck hardly moves those who play ordinary openings. */
function stakeOf({ credit }: Credited): number {
  return (Math.max(0, credit) / CREDIT_CAP) ** 2 * (CREDIT_CAP - FORFEIT_CREDIT);
}

/**
 * The mean credit, of which the stakes are kept as far as the player holds their expectation in the
 * games that carry them. It is made of means alone, so the number of games does not move it.
 */
export function scoreOf({ fitness: { everyone } }: Model, games: readonly Credited[]): Score {
  const stakes = games.map(stakeOf);
  const total = sum(stakes) || 1;
  const surplus = sum(games.map((game, i) => stakes[i] * game.surplus)) / total;
  const kept = clamp(1 + surplus / FORFEIT_SHORTFALL, 0, 1);
  const earned = games.map(({ credit }, i) => credit - (1 - kept) * stakes[i]);

  // Chance enters twice: in which openings came up, and in how they happened to go.
  const ofOpenings = Math.max(LEAST_CREDIT_DEVIATION ** 2, variance(earned)) / games.length;
  const surplusError = (RESULT_DEVIATION * Math.sqrt(sum(stakes.map((stake) => stake ** 2)))) / total;
  const ofResults =
    (mean(stakes) * Math.min(0.5, (HALF_NORMAL_DEVIATION * surplusError) / FORFEIT_SHORTFALL)) ** 2;
  return {
    value: 50 + (10 * (mean(earned) - everyone.mean)) / everyone.between,
    standardError: (10 * Math.sqrt(ofOpenings + ofResults)) / everyone.between,
    games: games.length,
  };
}
