import { SPEEDS } from '../../games/timeControl.js';
import { pearson, spearman } from '../../stats/correlation.js';
import { mean, round, variance } from '../../stats/describe.js';
import { Z_95 } from '../../stats/normal.js';
import { PACES, type Pace, paceOf } from '../bands.js';
import type { GameTable } from '../corpus/table.js';
import { applyFilter, type Filter, type Filters } from '../filters.js';
import { fitnessOf, gameVariance, meanCredit, standingOf } from '../fitness/fitness.js';
import { nonHomogeneousMap, originalMap } from '../fitness/maps.js';
import { levelOf } from '../level/level.js';
import type { Model } from '../model.js';
import { meanRating, type Outing, repertoireOf } from '../outing.js';
import { type Evaluation, MODEL, type Score, type Statistic, scoreOf } from './evaluation.js';
import { byEco, bySixPlies, fitPaperFitness, type PlayerScorer } from './paperFitness.js';

/** One player at one pace. A value that could not be had is NaN. */
export interface RatedPlayer {
  readonly pace: Pace;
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
  readonly paper: ReadonlyMap<Pace, PlayerScorer>;
  readonly original: PlayerScorer;
  readonly plies: PlayerScorer;
}

function atPace(filter: Filter, pace: Pace): Filter {
  return { ...filter, speeds: SPEEDS.filter((speed) => paceOf(speed) === pace) };
}

export function fitControls(table: GameTable, { controls }: Filters): Controls {
  return {
    paper: new Map(
      PACES.map((pace) => [pace, fitPaperFitness(table, atPace(controls, pace), nonHomogeneousMap, byEco)]),
    ),
    original: fitPaperFitness(table, atPace(controls, 'blitz'), originalMap, byEco),
    plies: fitPaperFitness(table, atPace(controls, 'blitz'), nonHomogeneousMap, bySixPlies),
  };
}

export function observeRatings(
  model: Pick<Model, 'fitness' | 'level'>,
  controls: Controls | undefined,
  filter: Filter,
  career: readonly Outing[],
): RatedPlayer[] {
  return PACES.flatMap((pace): RatedPlayer | [] => {
    const outings = applyFilter(atPace(filter, pace), career);
    const rating = outings && meanRating(outings);
    if (!outings || rating === undefined) return [];
    const repertoire = repertoireOf(outings);
    const halves = [0, 1].map((parity) => outings.filter((_, i) => i % 2 === parity));
    const [a, b] = halves.map((half) => meanCredit(model.fitness.credit, repertoireOf(half)));
    const paper = controls?.paper.get(pace) ?? ((): number => Number.NaN);
    return {
      pace,
      rating,
      fitness: fitnessOf(model.fitness, repertoire).value,
      percentile: standingOf(model.fitness, repertoire, rating, pace)?.percentile ?? Number.NaN,
      halves: halves.map((half) => fitnessOf(model.fitness, repertoireOf(half)).value),
      halvesAgree:
        Math.abs(a - b) <=
        Z_95 *
          Math.sqrt(
            gameVariance(model.fitness.credit, model.fitness.everyone, repertoire) *
              (1 / halves[0].length + 1 / halves[1].length),
          ),
      level: model.level ? levelOf(model.level, outings).value : Number.NaN,
      variety: repertoire.size / outings.length,
      paper: paper(outings),
      paperHalves: halves.map(paper),
      original: controls?.original(outings) ?? Number.NaN,
      plies: controls?.plies(outings) ?? Number.NaN,
    };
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

function fitnessScores(players: readonly RatedPlayer[], blitz: readonly RatedPlayer[]): Score[] {
  return [
    ...PACES.flatMap((pace) =>
      scoreOf(
        `fitness.${pace}`,
        `Fitness against ${pace} rating, Spearman`,
        players.filter((player) => player.pace === pace),
        {
          [MODEL]: withRating(({ fitness }) => fitness),
          [PAPER_FITNESS]: withRating(({ paper }) => paper),
          ...(pace === 'blitz' && {
            'original map': withRating(({ original }) => original),
            'six plies': withRating(({ plies }) => plies),
          }),
          'openings per game': withRating(({ variety }) => variety),
        },
      ),
    ),
    ...scoreOf(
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
    ...scoreOf('fitness.coverage', 'Blitz players whose halves agree within the 95% margin', blitz, {
      [MODEL]: (sample) => mean(sample.map(({ halvesAgree }) => Number(halvesAgree))),
    }),
    ...scoreOf('fitness.percentile', "Blitz players' mean percentile among their peers (50 is fair)", blitz, {
      [MODEL]: (sample) => mean(sample.map(({ percentile }) => percentile)),
    }),
  ];
}

function levelScores(blitz: readonly RatedPlayer[]): Score[] {
  const deviation = (sample: readonly RatedPlayer[], value: Value): number =>
    Math.sqrt(variance(sample.map(value)));
  return [
    ...scoreOf('level.blitz', 'Opening level against blitz rating, Spearman', blitz, {
      [MODEL]: withRating(({ level }) => level),
      fitness: withRating(({ fitness }) => fitness),
    }),
    ...scoreOf('level.error', 'Opening level minus blitz rating, root mean square', blitz, {
      [MODEL]: (sample) => Math.sqrt(mean(sample.map(({ level, rating }) => (level - rating) ** 2))),
      'the mean rating': (sample) => deviation(sample, ({ rating }) => rating),
    }),
    ...scoreOf('level.slope', 'Slope of blitz rating on opening level (1 is calibrated)', blitz, {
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

export function ratingScores(players: readonly RatedPlayer[]): Score[] {
  const blitz = players.filter(({ pace }) => pace === 'blitz');
  return [...fitnessScores(players, blitz), ...levelScores(blitz)];
}

const SCATTER_POINTS = 1500;

export function scatterOf(players: readonly RatedPlayer[]): Evaluation['scatter'] {
  const blitz = players.filter(({ pace }) => pace === 'blitz');
  const sample = blitz.filter((_, i) => i % Math.ceil(blitz.length / SCATTER_POINTS) === 0);
  const points = (value: Value): [number, number][] =>
    sample
      .filter((player) => value(player) > 0)
      .map((player) => [Number(value(player).toPrecision(3)), round(player.rating, -1)]);
  return { eco: points(({ paper }) => paper), plies: points(({ plies }) => plies) };
}
