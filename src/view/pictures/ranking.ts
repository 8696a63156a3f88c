import type { LeaderboardRow } from '../../coach/club/leaderboard/ranking.js';
import type { Picture } from '../reply.js';
import { drawableName } from './names.js';
import { element, INK, svgDocument, TITLE, text, WIDTH } from './svg.js';

const NAME_WIDTH = 330;

export function rankingPicture(rows: readonly LeaderboardRow[]): Picture {
  const low = Math.min(...rows.map(({ fitness, margin }) => fitness - margin));
  const high = Math.max(...rows.map(({ fitness, margin }) => fitness + margin));
  const place = (fitness: number): number => 370 + ((fitness - low) / (high - low)) * (WIDTH - 480);
  const bottom = 90 + 54 * rows.length;
  const marks = rows.flatMap(({ rank, name, fitness, margin }, i) => {
    const y = 112 + 54 * i;
    return [
      text(24, y + 9, drawableName(`${rank}. ${name}`, NAME_WIDTH) ?? `${rank}.`),
      element('line', {
        x1: place(fitness - margin),
        x2: place(fitness + margin),
        y1: y,
        y2: y,
        stroke: INK.player,
        'stroke-width': 10,
        opacity: 0.3,
      }),
      element('circle', { cx: place(fitness), cy: y, r: 12, fill: INK.player }),
      text(WIDTH - 24, y + 9, fitness.toFixed(1), { anchor: 'end' }),
    ];
  });
  const svg = svgDocument(WIDTH, bottom + 10, [
    text(24, 48, 'Opening fitness, with margins of error', TITLE),
    ...marks,
  ]);
  return { name: 'leaderboard', description: 'The fitness of the players on this page', svg };
}
