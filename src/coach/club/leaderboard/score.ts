import type { Board } from '../../../chess/board.js';
import { COLOURS, type Colour } from '../../../chess/colour.js';
import { scoreFor } from '../../../chess/evaluation.js';
import { boardAfter, parseFen } from '../../../chess/fen.js';
import { lineOf, pliesBy } from '../../../chess/line.js';
import { namedPositions } from '../../../chess/openingNames.js';
import { classify } from '../../../chess/replay.js';
import type { Model } from '../../../model/model.js';
import { expectedPoints } from '../../../model/players/expectation.js';
import { modelEvals } from '../../../model/tree/vetting.js';
import { clamp, sum, variance } from '../../../stats/describe.js';
import { coachedPlayer } from '../../player/coachedPlayer.js';
import { NO_GAMES, type SampledGame } from '../../player/sample.js';

/** What the leaderboard looks at in a game. */
export interface Credited {
  /** In standard deviations of a game; 0 is the average opening. */
  readonly credit: number;
  /** Points beyond expectation. */
  readonly surplus: number;
  /** Without one, it counts in full. */
  readonly weight?: number;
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
export function creditFunction(model: Model): (sampled: SampledGame) => Credited {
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
    return judge.tentatively(() => !pliesBy(colour, lineOf(named)).every((ply) => judge.isSound(ply)));
  };
  return (sampled: SampledGame): Credited => ({
    credit: isUnsound(sampled) ? lowest : Math.min(CREDIT_CAP, model.fitness.credit[sampled.node]),
    surplus: sampled.points - expectedPoints(model.expectation, sampled),
  });
}

/** A game's result strays this far from expectation. */
const RESULT_DEVIATION = 0.48;
/** The middle of each tenth of a standard normal. */
const NORMAL_DECILES = [-1.645, -1.036, -0.674, -0.385, -0.126, 0.126, 0.385, 0.674, 1.036, 1.645];
/** A few games that happen to be alike do not show that a player never varies. */
const CREDIT_PRIOR = { deviation: 0.55, games: 5 };
/** The error is itself estimated, and is not normal. With this, real players' halves agree 95 times in 100. */
const ERROR_INFLATION = 1.1;

/** The part of a game's credit that depends on results. Squared, so that luck hardly moves those who play ordinary openings. */
function stakeOf({ credit }: Credited): number {
  return (Math.max(0, credit) / CREDIT_CAP) ** 2 * (CREDIT_CAP - FORFEIT_CREDIT);
}

function keptShare(surplus: number): number {
  return clamp(1 + surplus / FORFEIT_SHORTFALL, 0, 1);
}

/**
 * The mean credit, of which the stakes are kept as far as the player holds their expectation in the
 * games that carry them. It is made of means alone, so the number of games does not move it.
 */
export function scoreOf({ fitness: { everyone } }: Model, games: readonly Credited[]): Score {
  const totalWeight = sum(games.map(({ weight = 1 }) => weight));
  const meanOf = (value: (game: Credited, share: number) => number): number =>
    sum(games.map((game) => (game.weight ?? 1) * value(game, (game.weight ?? 1) / totalWeight))) /
    totalWeight;
  const stake = meanOf(stakeOf);
  const surplus = meanOf((game) => stakeOf(game) * game.surplus) / (stake || 1);
  const earnedIn = (game: Credited): number => game.credit - (1 - keptShare(surplus)) * stakeOf(game);
  const earned = meanOf(earnedIn);

  // Chance enters twice: in which openings came up, and in how they happened to go. The count is Kish's.
  const count = 1 / meanOf((_, share) => share);
  const squares = count * meanOf((game) => (earnedIn(game) - earned) ** 2);
  const ofOpenings =
    (squares + CREDIT_PRIOR.games * CREDIT_PRIOR.deviation ** 2) / (count - 1 + CREDIT_PRIOR.games) / count;
  const surplusError =
    (RESULT_DEVIATION * Math.sqrt(meanOf((game, share) => share * stakeOf(game) ** 2))) / (stake || 1);
  const ofResults = stake ** 2 * variance(NORMAL_DECILES.map((z) => keptShare(surplus + z * surplusError)));
  return {
    value: 50 + (10 * (earned - everyone.mean)) / everyone.between,
    standardError: (10 * ERROR_INFLATION * Math.sqrt(ofOpenings + ofResults)) / everyone.between,
    games: games.length,
  };
}
