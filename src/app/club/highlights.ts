import { type Guild, guildOf } from '../../../db/guilds.js';
import { isNamed, isOnLeaderboard, practiceSharers } from '../../../db/leaderboards.js';
import { linksOf } from '../../../db/links.js';
import { practiceSince } from '../../../db/practice.js';
import { puzzlesOf, savePuzzle, savePuzzleAnswer, solversOf } from '../../../db/puzzles.js';
import { storedSummary } from '../../../db/summaries.js';
import { countDays, weekBeforeMs } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import {
  type ClubWeek,
  choosePuzzle,
  highlightsOf,
  type MemberWeek,
  type OwnedPuzzle,
  type PuzzleAnswer,
} from '../../coach/club/leaderboard/highlights.js';
import { EMPTY_SUMMARY } from '../../coach/club/summary/summary.js';
import { inSlices } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { rankedLinks } from './leaderboard.js';

function nameOn({ db }: Services, guild: Guild, { userId }: OwnedPuzzle): string | undefined {
  if (!isNamed(db, guild.id, userId)) return undefined;
  return rankedLinks(db, guild).find(([link]) => link.userId === userId)?.[0].name;
}

/** From the stored summaries of those who may be ranked. It stores the week's position. */
export async function clubWeek(services: Services, guild: Guild, week: number): Promise<ClubWeek> {
  const { db } = services;
  const sinceMs = weekBeforeMs(guild.timeZone, Date.now());
  const solvers = solversOf(db, guild.id, guild.postedWeek);
  const weeks: MemberWeek[] = [];
  const pause = inSlices();
  const sharers = practiceSharers(db, guild.id);
  for (const links of rankedLinks(db, guild)) {
    await pause();
    const [{ userId, name }] = links;
    // A summary is of all their accounts, and one that may not be ranked could be anybody's.
    const isWhollyRanked = links.length === linksOf(db, userId).length;
    const { losses, mended, puzzle } = (isWhollyRanked && storedSummary(db, userId)) || EMPTY_SUMMARY;
    const practisedDays = sharers.includes(userId)
      ? countDays(guild.timeZone, practiceSince(db, userId, sinceMs))
      : 0;
    weeks.push({
      userId,
      name,
      summary: { losses, mended, puzzle },
      practisedDays,
      hasSolved: solvers.includes(userId),
    });
  }

  const members = weeks.filter(({ userId }) => isOnLeaderboard(db, guild.id, userId));
  const posted = puzzlesOf(db, guild.id);
  // A post that is tried again may have arrived already, with its buttons.
  const stored = posted.find((each) => each.week === week);
  const chosen = stored ?? choosePuzzle(members, posted, weekBeforeMs(guild.timeZone, sinceMs), week);
  if (chosen && !stored) savePuzzle(db, guild.id, { ...chosen, week });
  return {
    highlights: highlightsOf(members, sinceMs, week),
    puzzle: chosen && { puzzle: chosen.puzzle, name: nameOn(services, guild, chosen) },
  };
}

export function answerPuzzle(
  services: Services,
  guildId: string,
  week: number,
  userId: string,
  move: number,
): PuzzleAnswer {
  const { db } = services;
  const posted = puzzlesOf(db, guildId).find((each) => each.week === week);
  const given = posted && [posted.puzzle.solution[0], ...posted.puzzle.others].find((each) => each === move);
  if (!posted || given === undefined) throw new Failure({ kind: 'puzzleGone' });
  const { puzzle } = posted;
  const isOwn = posted.userId === userId;
  // Nothing is kept of an answer for which the next post could not name them.
  const guild = guildOf(db, guildId);
  const counts =
    !isOwn && week >= guild.postedWeek && rankedLinks(db, guild).some(([link]) => link.userId === userId);
  return {
    puzzle,
    given,
    isCounted: counts && savePuzzleAnswer(db, guildId, week, userId, given === puzzle.solution[0]),
    isOwn,
    name: nameOn(services, guild, posted),
  };
}
