import { type Guild, guildOf } from '../../../db/guilds.js';
import { isNamed, isOnLeaderboard, practiceSharers } from '../../../db/leaderboards.js';
import { linksOf } from '../../../db/links.js';
import { practiceSince } from '../../../db/practice.js';
import {
  type PostedPuzzle,
  puzzleAnswers,
  puzzlesOf,
  savePuzzle,
  savePuzzleAnswer,
  solversOf,
} from '../../../db/puzzles.js';
import { storedSummary } from '../../../db/summaries.js';
import { countDays, weekBeforeMs } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { lineOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import {
  type ClubWeek,
  choosePuzzle,
  highlightsOf,
  type MemberWeek,
  type OwnedPuzzle,
  type PuzzleAnswer,
  type PuzzleStanding,
  type Puzzles,
} from '../../coach/club/leaderboard/highlights.js';
import type { WeeklyPuzzle } from '../../coach/club/summary/puzzle.js';
import { EMPTY_SUMMARY } from '../../coach/club/summary/summary.js';
import { type QuizSolution, solutionOf } from '../../coach/room/marking.js';
import { countEach, rankBy } from '../../stats/group.js';
import { anybody } from '../anybody.js';
import { inSlices } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { rankedLinks } from './leaderboard.js';

function nameOn({ db }: Services, guild: Guild, { userId }: OwnedPuzzle): string | undefined {
  if (!isNamed(db, guild.id, userId)) return undefined;
  return rankedLinks(db, guild).find(([link]) => link.userId === userId)?.[0].name;
}

/** From stored evals. */
function solutionWith(
  services: Services,
  { moves, solution: [answer] }: WeeklyPuzzle,
  given: readonly Move[],
): QuizSolution {
  const counts = rankBy(countEach(given), ([, votes]) => votes).map(([move, votes]) => ({ move, votes }));
  return solutionOf(anybody(services), lineOf([...moves, answer]), { right: [answer], unjudged: [] }, counts);
}

function standingOf(services: Services, guild: Guild, posted: PostedPuzzle): PuzzleStanding {
  const { week, puzzle } = posted;
  const answers = puzzleAnswers(services.db, guild.id, posted);
  const known = answers.filter((move) => move !== null);
  const name = nameOn(services, guild, posted);
  return { week, puzzle, name, answers: answers.length, solution: solutionWith(services, puzzle, known) };
}

/** Those of the post of that week, and of the post before. */
function puzzlesAt(services: Services, guild: Guild, week: number, lastWeek: number | undefined): Puzzles {
  const posted = puzzlesOf(services.db, guild.id);
  const [present, last] = [week, lastWeek].map((wanted) => {
    const found = posted.find((each) => each.week === wanted);
    return found && standingOf(services, guild, found);
  });
  return { present, last };
}

/** A post without a position of its own leaves only the last answer. */
export function presentPuzzles(services: Services, guildId: string): Puzzles {
  const guild = guildOf(services.db, guildId);
  const last = puzzlesOf(services.db, guildId).find(({ week }) => week < guild.postedWeek);
  const puzzles = puzzlesAt(services, guild, guild.postedWeek, last?.week);
  if (!puzzles.present && !puzzles.last) throw new Failure({ kind: 'noPuzzle' });
  return puzzles;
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
    ...puzzlesAt(services, guild, week, guild.postedWeek),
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
  const isRight = given === puzzle.solution[0];
  const isCounted = counts && savePuzzleAnswer(db, guildId, week, userId, { move: given, isRight });
  const { mistake } = solutionWith(services, puzzle, [given]);
  return { ...standingOf(services, guild, posted), given, mistake, isCounted, isOwn };
}
