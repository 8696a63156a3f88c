import { MIN_RANKED_GAMES, WINDOW_DAYS } from '../../coach/leaderboard/form.js';
import type { Improvement, Leaderboard, LeaderboardRow } from '../../coach/leaderboard/ranking.js';
import type { Absence, Trouble } from '../../coach/leaderboard/settings.js';
import type { Speed } from '../../games/timeControl.js';
import { clamp } from '../../stats/describe.js';
import { joined } from '../lineWords.js';
import { rankingPicture } from '../pictures/ranking.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { counted } from '../words.js';

export interface LeaderboardView {
  readonly title: string;
  readonly speed?: Speed;
  /** From 0, or the one that holds the caller's row. */
  readonly page: number | 'own';
  readonly callerId?: string;
}

const PAGE_ROWS = 10;

export function leaderboardButton(label: string, ...state: string[]): Button {
  return { label, command: 'leaderboard', state, isOpen: true };
}

export const JOIN_BUTTON: Button = leaderboardButton('Join the board', 'join');
export const LEAVE_BUTTON: Button = leaderboardButton('Leave the board', 'leave');

export function countedGames(speed: Speed | undefined): string {
  return `rated ${speed ? `${speed} ` : ''}games in the last ${WINDOW_DAYS} days`;
}

const TROUBLE_TEXTS: Record<Trouble, RichText> = {
  channelGone: rich`The channel for the weekly post is gone, so choose another with ${code('/setup')}.`,
  noPermission: rich`The bot may no longer post in the weekly channel. ${code('/setup')} there says what is missing.`,
};

/** Why the caller has no row, and for an admin why the post has stopped. */
export function standingNote(
  speed: Speed | undefined,
  absence?: Absence,
  trouble?: Trouble,
): RichText | undefined {
  const absences: Record<Absence, RichText> = {
    tooFewGames: rich`You get a row once you have ${MIN_RANKED_GAMES} ${countedGames(speed)}.`,
    unproven: rich`You get a row once you have proved your account with ${code('/link')}.`,
    barred: rich`Your account cannot be ranked here at present; an admin of this server may know why.`,
  };
  const notes = [absence && absences[absence], trouble && TROUBLE_TEXTS[trouble]].filter(
    (note) => note !== undefined,
  );
  return notes.length > 0 ? joined(notes, ' ') : undefined;
}

function arrow({ rank, lastRank }: LeaderboardRow): string {
  if (lastRank === undefined) return ' new';
  return rank === lastRank ? '' : ` ${rank < lastRank ? '▲' : '▼'}${Math.abs(rank - lastRank)}`;
}

function rowText(row: LeaderboardRow, callerId: string | undefined): RichText {
  const { id, rank, name, fitness, margin, games } = row;
  return rich`${code(`${rank}.`)} ${strong(name)} ${fitness.toFixed(1)} ±${Math.round(margin)}${arrow(row)} (${counted(games, 'game')})${id === callerId ? ' ← you' : ''}`;
}

function improvedText(best: Improvement | undefined): RichText {
  return best
    ? rich`${strong('Most improved')}: ${strong(best.name)}, up ${Math.round(best.by)} ±${Math.round(best.margin)} this week (${counted(best.games, 'game')}, compared with their previous ${best.baselineGames}).`
    : rich`${strong('Most improved')}: nobody rose by more than chance this week.`;
}

/** The caller's row is added if it is on another page. */
export function leaderboardReply(
  { rows, unranked, mostImproved }: Leaderboard,
  view: LeaderboardView,
): Reply {
  const { title, speed, callerId } = view;
  const need = `${MIN_RANKED_GAMES} ${countedGames(speed)}`;
  if (rows.length === 0) {
    const how = rich`Nobody here is ranked yet. Use ${code('/link')}, join the board, and have ${need}.`;
    return { cards: [{ title, paragraphs: [how] }] };
  }
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const own = rows.findIndex(({ id }) => id === callerId);
  const page = clamp(view.page === 'own' ? Math.floor(own / PAGE_ROWS) : view.page, 0, pages - 1);
  const paged = rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const turn = (label: string, to: number): Button[] =>
    to >= 0 && to < pages ? [{ ...leaderboardButton(label, 'page', String(to)), isInPlace: true }] : [];
  return {
    cards: [
      {
        title,
        paragraphs: [
          ...rows.filter((row, i) => i === own || paged.includes(row)).map((row) => rowText(row, callerId)),
          [],
          improvedText(mostImproved),
          rich`Fitness rises with sound, specialised openings in which you score as your rating expects. ± is the margin of error, and ▲ is places gained in a week.`,
        ],
        picture: rankingPicture(paged),
        footer: [
          `${counted(rows.length, 'player')} ranked on ${countedGames(speed)}`,
          unranked.length > 0 ? `; ${unranked.length} more with under ${MIN_RANKED_GAMES}` : '',
          pages > 1 ? `. Page ${page + 1} of ${pages}` : '',
        ].join(''),
      },
    ],
    buttons: [...turn('Previous', page - 1), ...turn('Next', page + 1)],
  };
}

export const WEEKLY_TITLE = "This week's opening fitness";
