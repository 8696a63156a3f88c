import { parseTimeControl } from '../../games/timeControl.js';
import { MOVERS } from '../../model/clock/choices.js';
import type { ClockGroup } from '../../model/clock/clock.js';
import { cumulativeBlunders } from '../../model/clock/errors.js';
import { breakEvenSeconds } from '../../model/clock/outcome.js';
import { SECONDS_EDGES } from '../../model/clock/pace.js';
import { FIRST_TIMED_MOVE, LAST_TIMED_MOVE, PHASES } from '../../model/clock/playerClock.js';
import { kernelWidth, LAGS } from '../../model/clock/rhythm.js';
import type { Model } from '../../model/model.js';
import { pearson } from '../../stats/correlation.js';
import { sum, variance } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { binnedQuantile } from '../../stats/histogram.js';
import { dot } from '../../stats/linear.js';
import { chartSvg, type Point, type Series } from '../pictures/chart.js';
import { INK, type Markup } from '../pictures/svg.js';
import { peersName, percent, timeControlName } from '../words.js';
import { figure, paragraph, type Row, section, table } from './html.js';

const MOVES = range(LAST_TIMED_MOVE + 1).slice(FIRST_TIMED_MOVE);
const MIN_ANALYSED_GAMES = 100;
const MIN_MOVES = 50;
const NONE = '–';

type Measure = (group: ClockGroup) => string;

function fixed(decimals: number, ...values: number[]): string {
  return values.map((value) => (Number.isFinite(value) ? value.toFixed(decimals) : NONE)).join(' / ');
}

function deviationSlope({ pace }: ClockGroup): number {
  const moves = MOVES.filter((move) => pace.moves[move] >= MIN_MOVES);
  const [means, deviations] = [pace.seconds.mean, pace.seconds.deviation].map((values) =>
    moves.map((move) => values[move]),
  );
  return pearson(means, deviations) * Math.sqrt(variance(deviations) / variance(means));
}

function clockUsed({ pace, timeControl }: ClockGroup): string {
  const { baseSeconds = 0, incrementSeconds = 0 } = parseTimeControl(timeControl) ?? {};
  return pace.moves[40] < MIN_MOVES
    ? NONE
    : `${fixed(1, 100 * (1 - pace.left.mean[40] / (baseSeconds + 39 * incrementSeconds)))}%`;
}

function analysed(measure: Measure): Measure {
  return (group: ClockGroup): string => (group.errors.games >= MIN_ANALYSED_GAMES ? measure(group) : NONE);
}

function firstReaching(values: readonly number[], level: number): string {
  const move = values.findIndex((value) => value >= level);
  return move < 0 ? NONE : String(move);
}

const MEASURES: readonly [what: string, paper: string, Measure][] = [
  ["Players' games", '', ({ pace }) => pace.games.toLocaleString('en')],
  [
    'Seconds on move 5 / 20 / 30',
    'the strong are faster early, slower later',
    ({ pace }) => fixed(1, ...[5, 20, 30].map((move) => pace.seconds.mean[move])),
  ],
  [
    '99th percentile of seconds, by phase',
    'long tails, longest in the middlegame',
    ({ pace }) => fixed(0, ...pace.phases.map((counts) => binnedQuantile(SECONDS_EDGES, counts, 0.99))),
  ],
  ['Clock used by move 40', '74.7% and 77.9%', clockUsed],
  ['Slope of deviation on mean', '0.91 and 1.36', (group) => fixed(2, deviationSlope(group))],
  [
    'Correlation of own moves 5 and 6 / 20 and 21',
    'positive, stronger in the opening',
    ({ rhythm }) => fixed(2, rhythm.own[0][5], rhythm.own[0][20]),
  ],
  ['Of own moves 10 and 40', 'negative', ({ rhythm }) => fixed(2, rhythm.own[LAGS.indexOf(30)][10])],
  ["Of both sides' move 20", 'above that of own moves', ({ rhythm }) => fixed(2, rhythm.opponent[20])],
  [
    'Kernel at 0.1 on move 5 / 20 / 40',
    '5-7 / 0 / 5-7',
    ({ rhythm }) => fixed(0, ...[5, 20, 40].map((move) => kernelWidth(rhythm, move, 0.1))),
  ],
  [
    'Entropy on move 2 / 20 / 50, bits',
    'rises to a plateau, then dips',
    ({ choices }) => fixed(1, ...[2, 20, 50].map((move) => choices.entropy[move])),
  ],
  [
    'Mean ΔS, pawns a move',
    'lower for the weak',
    analysed(({ errors }) => fixed(2, dot(errors.moves, errors.scoreChange) / sum(errors.moves))),
  ],
  [
    'Moves that are blunders',
    '',
    analysed(({ errors }) => `${fixed(1, (100 * sum(errors.blunders)) / sum(errors.moves))}%`),
  ],
  [
    'Move by which one blunder is expected',
    'before 17, and 40',
    analysed(({ errors }) => firstReaching(cumulativeBlunders(errors), 1)),
  ],
  [
    'Move by which half have blundered',
    '',
    analysed(({ errors }) =>
      firstReaching(
        errors.firstBlunders.map((_, move) => sum(errors.firstBlunders.slice(0, move + 1))),
        errors.games / 2,
      ),
    ),
  ],
];

function figures(weak: ClockGroup, strong: ClockGroup): Markup {
  const byMove = (values: readonly number[]): Point[] => MOVES.map((move) => [move, values[move]]);
  const both = (
    title: string,
    points: (group: ClockGroup) => Point[],
    xLabel: string = 'move number',
    style?: Series['style'],
  ): string =>
    chartSvg({
      title,
      xLabel,
      series: [
        { label: 'under 1400', colour: INK.player, style, points: points(weak) },
        { label: 'over 1900', colour: INK.accent, style: style ?? 'dashed', points: points(strong) },
      ],
    });
  const { seconds, phases } = strong.pace;
  const inks = [INK.player, INK.accent, '#009e73', '#cc79a7', '#e69f00', INK.text, '#56b4e9'];
  const tails = PHASES.map(({ name }, i) => ({
    label: name,
    colour: inks[i],
    points: phases[i].flatMap((count, bin): Point[] => {
      const from = SECONDS_EDGES[bin];
      const to = SECONDS_EDGES[bin + 1];
      return bin > 0 && count >= 10
        ? [[Math.log10((from + to) / 2), Math.log10(count / sum(phases[i]) / (to - from))]]
        : [];
    }),
  }));
  return figure(
    "The paper's figures 1 to 4, redrawn for 3+0. Where one group is shown, it is those over 1900.",
    [
      chartSvg({
        title: 'Seconds a move',
        xLabel: 'move number',
        series: [
          { label: 'median', colour: INK.player, points: byMove(seconds.median) },
          {
            label: 'middle half',
            colour: INK.player,
            style: 'band',
            points: byMove(seconds.lower),
            upper: byMove(seconds.upper),
          },
        ],
      }),
      chartSvg({ title: 'log₁₀ of the density of move times', xLabel: 'log₁₀ of seconds', series: tails }),
      both('Mean seconds a move', ({ pace }) => byMove(pace.seconds.mean)),
      both('Seconds left', ({ pace }) => byMove(pace.left.mean)),
      both(
        'Deviation against mean',
        ({ pace }) => MOVES.map((move) => [pace.seconds.mean[move], pace.seconds.deviation[move]]),
        'mean seconds',
        'rings',
      ),
      both('Entropy of moves, bits', ({ choices }) => byMove(choices.entropy)),
      chartSvg({
        title: 'Which piece moves',
        xLabel: 'move number',
        formatY: percent,
        series: MOVERS.map((label, i) => ({
          label,
          colour: inks[i],
          points: byMove(strong.choices.movers[i]),
        })),
      }),
      both('Correlation with the next own move', ({ rhythm }) => byMove(rhythm.own[0])),
      both("Correlation with the opponent's move", ({ rhythm }) => byMove(rhythm.opponent)),
      both('Correlation of move 10 with later ones', ({ rhythm }) =>
        LAGS.map((lag, i) => [10 + lag, rhythm.own[i][10]]),
      ),
      both('Mean ΔS, pawns', ({ errors }) => byMove(errors.scoreChange)),
      both('Blunders so far', ({ errors }) => byMove(cumulativeBlunders(errors))),
    ],
  );
}

function paperClockRows({ clock: { paper }, outcome }: Model): Row[] {
  const rows = MEASURES.map(([what, theirs, measure]) => [
    what,
    theirs,
    ...[paper.weak, paper.strong].map((group) => (group ? measure(group) : NONE)),
  ]);
  const cancelled = outcome && [300, -300].map((centipawns) => breakEvenSeconds(outcome, centipawns, 25));
  return cancelled
    ? [
        ...rows,
        [
          'Seconds that even out a piece up / down against 25 s',
          '17 / 40',
          `${fixed(0, ...cancelled)}, all ratings`,
          '',
        ],
      ]
    : rows;
}

export function clockSections(model: Model): Markup[] {
  const { groups, paper } = model.clock;
  const groupRow = (group: ClockGroup): Row => {
    const control = parseTimeControl(group.timeControl);
    return [
      `${control ? timeControlName(control) : group.timeControl}, ${peersName({ from: group.from, to: group.to })}`,
      ...MEASURES.map(([, , measure]) => measure(group)),
    ];
  };
  return [
    section(
      'Beside Sigman et al. (2010)',
      paragraph(
        "3+0 games of 11 to 99 moves, without berserk. The paper's ratings are FICS's and ours are Lichess's, so the groups are alike only in name.",
      ),
      table(['Figure', 'The paper', 'Under 1400', 'Over 1900'], paperClockRows(model)),
      ...(paper.weak && paper.strong ? [figures(paper.weak, paper.strong)] : []),
    ),
    section(
      'The clock, by time control and rating',
      table(['Group', ...MEASURES.map(([what]) => what)], groups.map(groupRow)),
    ),
  ];
}
