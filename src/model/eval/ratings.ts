import { SPEEDS } from '../../games/timeControl.js';
import { pearson, spearman } from '../../stats/correlation.js';
import { mean, round, variance } from '../../stats/describe.js';
import { Z_95 } from '../../stats/normal.js';
import { applyFilter, type Filter, type Filters } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import { fitnessOf, gameVariance, meanCredit, standingOf } from '../fitness/fitness.js';
import { nonHomogeneousMap, originalMap } from '../fitness/maps.js';
import { levelOf } from '../level/level.js';
import type { Model } from '../model.js';
import { SPEED_GROUPS, type SpeedGroup, speedGroupOf } from '../players/bands.js';
import { meanRating, openingCountsOf, type PlayerGame } from '../players/playerGame.js';
import { byEco, bySixPlies, fitPaperFitness, type PlayerScorer } from './paperFitness.js';
import { MODEL, type ModelScore, modelScoreOf, type Scorecard, type Statistic } from './scorecard.js';

/** One player at one speed group. A value that could not be had is NaN. */
export interface RatedPlayer {
  readonly speedGroup: SpeedGroup;
  readonly rating: number;
  readonly fitness: number;
  readonly percentile: number;
  /** From alternate games. */
  readonly halves: readonly number[];
  readonly halvesAgree: boolean;
  readonly level: number;
  readonly variety: number;
  readonly paper: number;
  readonly paperHalves: readonly number[];
  readonly original: number;
  readonly plies: number;
}

/** The paper's own measures, which are fitted beside the model to compare it with. */
export interface Controls {
  readonly paper: ReadonlyMap<SpeedGroup, PlayerScorer>;
  readonly original: PlayerScorer;
  readonly plies: PlayerScorer;
}

function atSpeed(filter: Filter, speedGroup: SpeedGroup): Filter {
  return { ...filter, speeds: SPEEDS.filter((speed) => speedGroupOf(speed) === speedGroup) };
}

export function fitControls(table: GameTable, { controls }: Filters): Controls {
  return {
    paper: new Map(
      SPEED_GROUPS.map((speedGroup) => [
        speedGroup,
        fitPaperFitness(table, atSpeed(controls, speedGroup), nonHomogeneousMap, byEco),
      ]),
    ),
    original: fitPaperFitness(table, atSpeed(controls, 'blitz'), originalMap, byEco),
    plies: fitPaperFitness(table, atSpeed(controls, 'blitz'), nonHomogeneousMap, bySixPlies),
  };
}

export function observeRatings(
  model: Pick<Model, 'fitness' | 'level'>,
  controls: Controls | undefined,
  filter: Filter,
  career: readonly PlayerGame[],
): RatedPlayer[] {
  return SPEED_GROUPS.flatMap((speedGroup): RatedPlayer[] => {
    const playerGames = applyFilter(atSpeed(filter, speedGroup), career);
    const rating = playerGames && meanRating(playerGames);
    if (!playerGames || rating === undefined) return [];
    const openingCounts = openingCountsOf(playerGames);
    const halves = [0, 1].map((parity) => playerGames.filter((_, i) => i % 2 === parity));
    const [a, b] = halves.map((half) => meanCredit(model.fitness.credit, openingCountsOf(half)));
    const paper = controls?.paper.get(speedGroup) ?? ((): number => Number.NaN);
    return [
      {
        speedGroup,
        rating,
        fitness: fitnessOf(model.fitness, openingCounts).value,
        percentile: standingOf(model.fitness, openingCounts, rating, speedGroup)?.percentile ?? Number.NaN,
        halves: halves.map((half) => fitnessOf(model.fitness, openingCountsOf(half)).value),
        halvesAgree:
          Math.abs(a - b) <=
          Z_95 *
            Math.sqrt(
              gameVariance(model.fitness.credit, model.fitness.everyone, openingCounts) *
                (1 / halves[0].length + 1 / halves[1].length),
            ),
        level: model.level ? levelOf(model.level, playerGames).value : Number.NaN,
        variety: openingCounts.size / playerGames.length,
        paper: paper(playerGames),
        paperHalves: halves.map(paper),
        original: controls?.original(playerGames) ?? Number.NaN,
        plies: controls?.plies(playerGames) ?? Number.NaN,
      },
    ];
  });
}

type Value = (player: RatedPlayer) => number;

function correlation(x: Value, y: Value): Statistic<RatedPlayer> {
  return (players: readonly RatedPlayer[]): number => {
    const known = players.filter((player) => Number.isFinite(x(player) + y(player)));
    return spearman(known.map(x), known.map(y));
  };
}

function withRating(value: Value): Statistic<RatedPlayer> {
  return correlation(value, ({ rating }) => rating);
}

export const PAPER_FITNESS = "the paper's fitness";

function fitnessScores(players: readonly RatedPlayer[], blitz: readonly RatedPlayer[]): ModelScore[] {
  return [
    ...SPEED_GROUPS.flatMap((speedGroup) =>
      modelScoreOf(
        `fitness.${speedGroup}`,
        `Fitness against ${speedGroup} rating, Spearman`,
        players.filter((player) => player.speedGroup === speedGroup),
        {
          [MODEL]: withRating(({ fitness }) => fitness),
          [PAPER_FITNESS]: withRating(({ paper }) => paper),
          ...(speedGroup === 'blitz' && {
            'original map': withRating(({ original }) => original),
            'six plies': withRating(({ plies }) => plies),
          }),
          'openings per game': withRating(({ variety }) => variety),
        },
      ),
    ),
    ...modelScoreOf(
      'fitness.reliability',
      'Blitz fitness, one half of the games against the other, Spearman',
      blitz,
      {
        [MODEL]: correlation(
          ({ halves }) => halves[0],
          ({ halves }) => halves[1],
        ),
        [PAPER_FITNESS]: correlation(
          ({ paperHalves }) => paperHalves[0],
          ({ paperHalves }) => paperHalves[1],
        ),
      },
    ),
    ...modelScoreOf('fitness.coverage', 'Blitz players whose halves agree within the 95% margin', blitz, {
      [MODEL]: (sample) => mean(sample.map(({ halvesAgree }) => Number(halvesAgree))),
    }),
    ...modelScoreOf(
      'fitness.percentile',
      "Blitz players' mean percentile among their peers (50 is fair)",
      blitz,
      {
        [MODEL]: (sample) => mean(sample.map(({ percentile }) => percentile)),
      },
    ),
  ];
}

function levelScores(blitz: readonly RatedPlayer[]): ModelScore[] {
  const deviation = (sample: readonly RatedPlayer[], value: Value): number =>
    Math.sqrt(variance(sample.map(value)));
  return [
    ...modelScoreOf('level.blitz', 'Opening level against blitz rating, Spearman', blitz, {
      [MODEL]: withRating(({ level }) => level),
      fitness: withRating(({ fitness }) => fitness),
    }),
    ...modelScoreOf('level.error', 'Opening level minus blitz rating, root mean square', blitz, {
      [MODEL]: (sample) => Math.sqrt(mean(sample.map(({ level, rating }) => (level - rating) ** 2))),
      'the mean rating': (sample) => deviation(sample, ({ rating }) => rating),
    }),
    ...modelScoreOf('level.slope', 'Slope of blitz rating on opening level (1 is calibrated)', blitz, {
      [MODEL]: (sample) =>
        (pearson(
          sample.map(({ level }) => level),
          sample.map(({ rating }) => rating),
        ) *
          deviation(sample, ({ rating }) => rating)) /
        deviation(sample, ({ level }) => level),
    }),
  ];
}

export function ratingScores(players: readonly RatedPlayer[]): ModelScore[] {
  const blitz = players.filter(({ speedGroup }) => speedGroup === 'blitz');
  return [...fitnessScores(players, blitz), ...levelScores(blitz)];
}

const SCATTER_POINTS = 1500;

export function scatterOf(players: readonly RatedPlayer[]): Scorecard['scatter'] {
  const blitz = players.filter(({ speedGroup }) => speedGroup === 'blitz');
  const sample = blitz.filter((_, i) => i % Math.ceil(blitz.length / SCATTER_POINTS) === 0);
  const points = (value: Value): [number, number][] =>
    sample
      .filter((player) => value(player) > 0)
      .map((player) => [Number(value(player).toPrecision(3)), round(player.rating, -1)]);
  return { eco: points(({ paper }) => paper), plies: points(({ plies }) => plies) };
}
