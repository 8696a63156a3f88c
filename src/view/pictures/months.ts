import type { Month } from '../../coach/club/summary/months.js';
import type { WithMargin } from '../../stats/margin.js';
import type { Picture } from '../reply.js';
import { type Chart, chartSvg, type Point, stacked } from './chart.js';
import { INK } from './svg.js';

const PANEL_HEIGHT = 300;
const MONTH_NAME = new Intl.DateTimeFormat('en', { month: 'short', timeZone: 'UTC' });

/** Nothing with under two months. */
function panel(
  title: string,
  months: readonly Month[],
  read: (month: Month) => WithMargin | undefined,
): string[] {
  const known = months.flatMap((each) => {
    const reading = read(each);
    return reading ? { ...reading, month: each.month } : [];
  });
  const points = (margins: number): Point[] =>
    known.map(({ month, value, margin }) => [month, value + margins * margin]);
  const [first, last] = [months[0].month, months[months.length - 1].month];
  const chart: Chart = {
    title,
    xLabel: '',
    height: PANEL_HEIGHT,
    fitY: true,
    xRange: [first, last],
    formatX: (month) => (Number.isInteger(month) ? MONTH_NAME.format(Date.UTC(1970, month)) : ''),
    series: [
      { colour: INK.player, style: 'band', points: points(-1), upper: points(1) },
      { colour: INK.player, points: points(0) },
    ],
  };
  return known.length > 1 ? [chartSvg(chart)] : [];
}

/** Nothing until there are two months. */
export function monthsPicture(months: readonly Month[]): Picture | undefined {
  if (months.length < 2) return undefined;
  const panels = [
    ...panel(
      'Accuracy: % lost a move (lower is better)',
      months,
      ({ loss }) => loss && { value: 100 * loss.value, margin: 100 * loss.margin },
    ),
    ...panel('Fitness (the average player has 50)', months, ({ fitness }) => fitness),
  ];
  return {
    name: 'months',
    description: 'Your opening accuracy and fitness, month by month',
    svg: stacked(panels, PANEL_HEIGHT),
  };
}
