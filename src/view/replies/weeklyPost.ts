import {
  type ClubWeek,
  type Highlights,
  MIN_PRACTISED_DAYS,
} from '../../coach/club/leaderboard/highlights.js';
import type { Leaderboard, LeaderboardRow } from '../../coach/club/leaderboard/ranking.js';
import type { GoalProgress } from '../../coach/training/goal.js';
import type { Speed } from '../../games/timeControl.js';
import { rankBy } from '../../stats/group.js';
import { asRow, type Button, type Embed, type Reply, type RichText, rich, strong } from '../reply.js';
import { counted, namesWords, percent } from '../words.js';
import { goalsEmbed } from './goal.js';
import { improvedText, JOIN_BUTTON, leaderboardButton, leaderboardReply } from './leaderboard.js';
import { puzzlesReply } from './weeklyPosition.js';

const LISTED_NAMES = 12;
const LISTED_CLIMBERS = 3;
/** Neighbours change places every week. */
const LEAST_CLIMB = 2;

/** Its id holds the week, by which the post can be found again. */
export function ownPlaceButton(week: number): Button {
  return leaderboardButton('My place', 'own', String(week));
}

/** Nobody is named for a fall. */
function rankingNews({ rows }: Leaderboard): Record<'first' | 'climbed' | 'entered', string[]> {
  const climb = ({ rank, lastRank = rank }: LeaderboardRow): number => lastRank - rank;
  const climbers = rankBy(
    rows.filter((row) => row.rank > 1 && climb(row) >= LEAST_CLIMB),
    climb,
  );
  return {
    first: rows.filter((row) => row.rank === 1 && climb(row) > 0).map(({ name }) => name),
    climbed: climbers
      .slice(0, LISTED_CLIMBERS)
      .map(({ name, rank, lastRank }) => `${name} (from ${lastRank} to ${rank})`),
    entered: rows.filter(({ lastRank }) => lastRank === undefined).map(({ name }) => name),
  };
}

function newsEmbeds(leaderboard: Leaderboard, { cleanest, mended, practised, solved }: Highlights): Embed[] {
  const { rows, mostImproved } = leaderboard;
  const { first, climbed, entered } = rankingNews(leaderboard);
  const named = (heading: string, names: readonly string[]): RichText[] =>
    names.length > 0 ? [rich`${strong(heading)}: ${namesWords(names, LISTED_NAMES)}.`] : [];
  const clean = cleanest.map(
    ({ name, saved, games }) =>
      `${name} (${percent(saved)} cleaner than usual, in ${counted(games, 'game')})`,
  );
  const paragraphs = [
    ...(mostImproved ? [improvedText(mostImproved)] : []),
    ...named('Fixed a mistake in their games', mended),
    ...named('Cleanest openings', clean),
    ...named('Now first in fitness', first),
    ...named('Climbed', climbed),
    ...named('Newly ranked', entered),
    ...named(`Practised on ${MIN_PRACTISED_DAYS} days or more`, practised),
    // After an outage, the last post may be weeks old.
    ...named("Solved the last post's position", solved),
  ];
  const footer =
    clean.length > 0
      ? 'Cleanest: the winning chances given up on moves 1–12, against their own earlier games.'
      : undefined;
  if (paragraphs.length > 0) return [{ title: 'This week', paragraphs, footer }];
  return rows.length > 0
    ? [{ title: 'This week', paragraphs: [rich`A quiet one: ${rows[0].name} stays first.`] }]
    : [];
}

interface WeeklyPost extends ClubWeek {
  readonly week: number;
  readonly leaderboard: Leaderboard;
  readonly speed: Speed | undefined;
  readonly goals: readonly { name: string; progress: GoalProgress }[];
}

export function weeklyPostReply(post: WeeklyPost): Reply {
  const { week, leaderboard, speed, goals, highlights } = post;
  // What has changed is told above the ranking.
  const ranking = leaderboardReply(
    { ...leaderboard, mostImproved: undefined },
    { title: "This week's opening fitness", speed, page: 0 },
  );
  const puzzles = puzzlesReply(post);
  return {
    embeds: [
      ...newsEmbeds(leaderboard, highlights),
      ...(ranking.embeds ?? []),
      ...(goals.length > 0 ? [goalsEmbed(goals)] : []),
      ...(puzzles.embeds ?? []),
    ],
    buttons: [
      ...(puzzles.buttons ?? []),
      ...asRow([ownPlaceButton(week), ...(ranking.buttons ?? []), JOIN_BUTTON]),
    ],
  };
}
