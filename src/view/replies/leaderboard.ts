import { type BoardRow, type Leaderboard, MIN_BOARD_GAMES } from '../../coach/leaderboard.js';
import { playerId } from '../../games/game.js';
import { element, INK, svgDocument, text, WIDTH } from '../pictures/svg.js';
import { code, type Line, line, type Picture, type Reply, strong } from '../reply.js';
import { counted, shortened } from '../words.js';

const LISTED_ROWS = 15;
const DRAWN_ROWS = 10;

function rowLine({ rank, name, fitness, margin, games }: BoardRow): Line {
  return line`${code(`${rank}.`)} ${strong(name)} ${fitness.toFixed(1)} ±${margin.toFixed(1)} (${counted(games, 'game')})`;
}

function boardPicture(rows: readonly BoardRow[]): Picture {
  const low = Math.min(45, ...rows.map(({ fitness, margin }) => fitness - margin));
  const high = Math.max(55, ...rows.map(({ fitness, margin }) => fitness + margin));
  const place = (fitness: number): number => 370 + ((fitness - low) / (high - low)) * (WIDTH - 480);
  const bottom = 90 + 54 * rows.length;
  const marks = rows.flatMap(({ name, fitness, margin }, i) => {
    const y = 112 + 54 * i;
    return [
      text(24, y + 9, shortened(name, 17)),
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
  const svg = svgDocument(WIDTH, bottom + 56, [
    text(24, 48, 'Opening fitness, with margins of error', { size: 32, bold: true }),
    element('line', {
      x1: place(50),
      x2: place(50),
      y1: 80,
      y2: bottom,
      stroke: INK.faint,
      'stroke-width': 3,
    }),
    text(place(50), bottom + 34, 'average player', { anchor: 'middle', fill: INK.muted }),
    ...marks,
  ]);
  return { name: 'leaderboard', description: 'The opening fitness of the top players', svg };
}

/** The caller's row is added if it is not among the top ones. */
export function leaderboardReply({ rows, unranked }: Leaderboard, title: string, callerId?: string): Reply {
  if (rows.length === 0) {
    return {
      text: line`Nobody here is ranked yet, so join with ${code('/link')} once you have ${MIN_BOARD_GAMES} games on Lichess.`,
    };
  }
  const shown = rows.filter(({ rank, name }) => rank <= LISTED_ROWS || playerId(name) === callerId);
  const waiting = unranked > 0 ? `, ${unranked} more with under ${MIN_BOARD_GAMES} games` : '';
  return {
    cards: [
      {
        title,
        lines: [
          ...shown.map(rowLine),
          [],
          line`Fitness rises as your games reach openings that fewer people play. Join with ${code('/link')}.`,
        ],
        picture: boardPicture(rows.slice(0, DRAWN_ROWS)),
        footer: `${counted(rows.length, 'player')} ranked${waiting}`,
      },
    ],
  };
}
