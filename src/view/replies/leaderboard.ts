import { MIN_BOARD_GAMES, WINDOW_DAYS } from '../../coach/leaderboard/form.js';
import type { BoardRow, Improvement, Leaderboard } from '../../coach/leaderboard/ranking.js';
import type { Speed } from '../../games/timeControl.js';
import { clamp } from '../../stats/describe.js';
import { rankingPicture } from '../pictures/ranking.js';
import { type Button, code, type Line, line, type Reply, strong } from '../reply.js';
import { counted } from '../words.js';

export interface BoardView {
  readonly title: string;
  readonly speed?: Speed;
  /** From 0, or the one that holds the caller's row. */
  readonly page: number | 'own';
  readonly callerId?: string;
}

const PAGE_ROWS = 10;

export function boardButton(label: string, ...state: string[]): Button {
  return { label, command: 'leaderboard', state, isOpen: true };
}

export const JOIN_BUTTON: Button = boardButton('Join the board', 'join');

export function countedGames(speed: Speed | undefined): string {
  return `rated ${speed ? `${speed} ` : ''}games in the last ${WINDOW_DAYS} days`;
}

function arrow({ rank, lastRank }: BoardRow): string {
  if (lastRank === undefined) return ' new';
  return rank === lastRank ? '' : ` ${rank < lastRank ? '▲' : '▼'}${Math.abs(rank - lastRank)}`;
}

function rowLine(row: BoardRow, callerId: string | undefined): Line {
  const { id, rank, name, fitness, margin, games } = row;
  return line`${code(`${rank}.`)} ${strong(name)} ${fitness.toFixed(1)} ±${Math.round(margin)}${arrow(row)} (${counted(games, 'game')})${id === callerId ? ' ← you' : ''}`;
}

function improvedLine(best: Improvement | undefined): Line {
  return best
    ? line`${strong('Most improved')}: ${strong(best.name)}, up ${Math.round(best.by)} ±${Math.round(best.margin)} this week (${counted(best.games, 'game')}, compared with their previous ${best.baselineGames}).`
    : line`${strong('Most improved')}: nobody rose by more than chance this week.`;
}

/** The caller's row is added if it is on another page. */
export function leaderboardReply({ rows, unranked, mostImproved }: Leaderboard, view: BoardView): Reply {
  const { title, speed, callerId } = view;
  const need = `${MIN_BOARD_GAMES} ${countedGames(speed)}`;
  if (rows.length === 0) {
    const how = line`Nobody here is ranked yet. Use ${code('/link')}, join the board, and have ${need}.`;
    return { cards: [{ title, lines: [how] }] };
  }
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const own = rows.findIndex(({ id }) => id === callerId);
  const page = clamp(view.page === 'own' ? Math.floor(own / PAGE_ROWS) : view.page, 0, pages - 1);
  const paged = rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const turn = (label: string, to: number): Button[] =>
    to >= 0 && to < pages ? [{ ...boardButton(label, 'page', String(to)), isInPlace: true }] : [];
  return {
    cards: [
      {
        title,
        lines: [
          ...rows.filter((row, i) => i === own || paged.includes(row)).map((row) => rowLine(row, callerId)),
          [],
          improvedLine(mostImproved),
          line`Fitness rises with sound, specialised openings in which you score as your rating expects. ± is the margin of error, and ▲ is places gained in a week.`,
        ],
        picture: rankingPicture(paged),
        footer: [
          `${counted(rows.length, 'player')} ranked on ${countedGames(speed)}`,
          unranked.length > 0 ? `; ${unranked.length} more with under ${MIN_BOARD_GAMES}` : '',
          pages > 1 ? `. Page ${page + 1} of ${pages}` : '',
        ].join(''),
      },
    ],
    buttons: [...turn('Previous', page - 1), ...turn('Next', page + 1)],
  };
}
