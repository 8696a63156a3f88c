import { HALF_LIFE_DAYS, MIN_RANKED_GAMES, WINDOW_DAYS } from '../../coach/club/leaderboard/form.js';
import {
  type Improvement,
  type Leaderboard,
  type LeaderboardRow,
  placesLevelWithFirst,
} from '../../coach/club/leaderboard/ranking.js';
import type { Absence, Trouble } from '../../coach/club/leaderboard/settings.js';
import { DEFAULT_WINDOW } from '../../coach/player/window.js';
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

export const JOIN_BUTTON: Button = leaderboardButton('Join the leaderboard', 'join');
export const LEAVE_BUTTON: Button = leaderboardButton('Leave the leaderboard', 'leave');

export function namingButton(isNamed: boolean): Button {
  return isNamed
    ? leaderboardButton('Do not name me under my positions', 'name', 'no')
    : leaderboardButton('Name me under my positions', 'name', 'yes');
}

export const JOINED_TEXT: RichText = rich`You have joined this server's leaderboard. Its weekly post may also name you for a clean week, a fixed mistake, days of practice or a solved position, and may show a position from your games, without your name unless you agree.`;

export const METHOD_REPLY: Reply = {
  embeds: [
    {
      title: 'How the leaderboard ranks',
      paragraphs: [
        rich`Each game earns credit for its opening: more for those that strong players with wide repertoires specialise in. Games of the last ${WINDOW_DAYS} days count, and one that is ${HALF_LIFE_DAYS} days old counts half.`,
        rich`${strong('Why it differs from /repertoire')}: that describes your latest ${DEFAULT_WINDOW} games, whatever came of them. A ranking must not pay for odd openings as such. So here only rated games count, a rare opening earns no more than an uncommon one, an unsound one earns least, and the extra credit is kept only if you score as your rating expects. Most figures are therefore a few points lower here.`,
        rich`${strong('The margin')}: 95 times in 100, luck has moved a figure by less than its ±. More games narrow it, and do not raise the figure.`,
      ],
    },
  ],
};

export function countedGames(speed: Speed | undefined): string {
  return `rated ${speed ? `${speed} ` : ''}games in the last ${WINDOW_DAYS} days`;
}

const TROUBLE_TEXTS: Record<Trouble, RichText> = {
  channelGone: rich`The channel for the weekly post is gone, so choose another with ${code('/setup')}.`,
  noPermission: rich`The bot may no longer post in the weekly channel. ${code('/setup')} there says what is missing.`,
};

function absenceText(absence: Absence, speed: Speed | undefined): RichText {
  if (absence.kind === 'tooFewGames')
    return rich`Play ${counted(MIN_RANKED_GAMES - absence.games, 'more game')} to get a row: it takes ${MIN_RANKED_GAMES} ${countedGames(speed)}, and you have ${absence.games}.`;
  return absence.kind === 'unproven'
    ? rich`You get a row once you have proved your account with ${code('/link')}.`
    : rich`Your account cannot be ranked here at present; an admin of this server may know why.`;
}

/** Why the caller has no row, and for an admin why the post has stopped. */
export function standingNote(
  speed: Speed | undefined,
  absence?: Absence,
  trouble?: Trouble,
): RichText | undefined {
  const notes = [absence && absenceText(absence, speed), trouble && TROUBLE_TEXTS[trouble]].filter(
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

export function improvedText({ name, by, margin, games, baselineGames }: Improvement): RichText {
  return rich`${strong('Most improved')}: ${strong(name)}, up ${Math.round(by)} ±${Math.round(margin)} this week (${counted(games, 'game')}, compared with their previous ${baselineGames}).`;
}

/** The caller's row is added if it is on another page. */
export function leaderboardReply(
  { rows, unranked, mostImproved }: Leaderboard,
  view: LeaderboardView,
): Reply {
  const { title, speed, callerId } = view;
  const need = `${MIN_RANKED_GAMES} ${countedGames(speed)}`;
  if (rows.length === 0) {
    const how = rich`Nobody here is ranked yet. Use ${code('/link')}, join the leaderboard, and have ${need}.`;
    return { embeds: [{ title, paragraphs: [how] }] };
  }
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const level = placesLevelWithFirst(rows);
  const own = rows.findIndex(({ id }) => id === callerId);
  const page = clamp(view.page === 'own' ? Math.floor(own / PAGE_ROWS) : view.page, 0, pages - 1);
  const paged = rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
  const turn = (label: string, to: number): Button[] =>
    to >= 0 && to < pages ? [{ ...leaderboardButton(label, 'page', String(to)), isInPlace: true }] : [];
  return {
    embeds: [
      {
        title,
        paragraphs: [
          ...rows.filter((row, i) => i === own || paged.includes(row)).map((row) => rowText(row, callerId)),
          [],
          ...(level > 1
            ? [rich`${level < rows.length ? `The first ${level}` : 'All'} are too close to tell apart.`]
            : []),
          ...(mostImproved ? [improvedText(mostImproved)] : []),
          rich`Fitness rises with sound, specialised openings. Unlike in ${code('/repertoire')}, you must also score with them as your rating expects. ± is the margin of error, and ▲ is places gained in a week.`,
        ],
        picture: rankingPicture(paged),
        footer: [
          `${counted(rows.length, 'player')} ranked on ${countedGames(speed)}`,
          unranked.length > 0 ? `; ${unranked.length} more with under ${MIN_RANKED_GAMES}` : '',
          pages > 1 ? `. Page ${page + 1} of ${pages}` : '',
        ].join(''),
      },
    ],
    buttons: [
      ...turn('Previous', page - 1),
      ...turn('Next', page + 1),
      leaderboardButton('How it is ranked', 'method'),
    ],
  };
}
