import { homeworkFor } from '../../../db/assignments.js';
import { countGamesBetween } from '../../../db/games.js';
import { type Guild, guildOf } from '../../../db/guilds.js';
import { linksOf } from '../../../db/links.js';
import { practiceSince } from '../../../db/practice.js';
import { storedSummary } from '../../../db/summaries.js';
import { countDays, startOfLastDaysMs } from '../../calendar.js';
import {
  ROSTER_DAYS,
  type RosterRow,
  rosterOf,
  type Student,
  type StudentFindings,
  type StudentRow,
} from '../../coach/club/class/classRoster.js';
import {
  type SharedMistake,
  type StudentTopics,
  sharedMistakes,
} from '../../coach/club/class/sharedMistakes.js';
import { costedIn } from '../../coach/findings/brief.js';
import { mistakesSteps } from '../../coach/findings/findings.js';
import { MIN_REPORT_GAMES, NO_GAMES } from '../../coach/player/sample.js';
import { sum } from '../../stats/describe.js';
import { accountsOf } from '../member.js';
import { coachWholly } from '../player/findings.js';
import { playedSinceSteps } from '../player/siteSample.js';
import { coach, engineState, judged, scanOpenings } from '../reports/analysis.js';
import type { ScanProgress } from '../reports/reports.js';
import { inSlices, inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { progressIn } from '../training/assignments.js';
import { classOf, stillInClass, studentIn } from './students.js';

/** Only this server's homework is in it. */
async function rowOf(
  services: Services,
  student: Student,
  { id, timeZone, needsProof }: Guild,
): Promise<StudentRow> {
  const { db } = services;
  const { userId } = student;
  const accounts = accountsOf(services, userId);
  const sinceMs = startOfLastDaysMs(timeZone, Date.now(), ROSTER_DAYS);
  const homework = homeworkFor(db, userId).filter(({ guildId }) => guildId === id);
  const games =
    homework.length > 0
      ? await inSteps(playedSinceSteps(db, accounts, Math.min(...homework.map(({ setAtMs }) => setAtMs))))
      : [];
  const summary = storedSummary(db, userId);
  return {
    student,
    unprovenSites: linksOf(db, userId).flatMap(({ site, isProven }) => (needsProof && !isProven ? site : [])),
    games: sum(accounts.map((account) => countGamesBetween(db, account, sinceMs, Date.now()))),
    practisedDays: countDays(
      timeZone,
      practiceSince(db, userId, sinceMs).filter((atMs) => atMs >= sinceMs),
    ),
    isAnalysed: summary !== undefined,
    accuracy: summary?.accuracy,
    costliest: summary?.costliest,
    homework: progressIn(services, userId, homework, games),
  };
}

/** From what is stored, so it waits for no site and no engine. */
export async function classRoster(
  services: Services,
  guildId: string,
  students: readonly Student[] = classOf(services, guildId),
): Promise<RosterRow[]> {
  const guild = guildOf(services.db, guildId);
  const rows: StudentRow[] = [];
  const pause = inSlices();
  for (const student of students) {
    await pause();
    rows.push(await rowOf(services, student, guild));
  }
  return rosterOf(stillInClass(services, guildId, rows), Date.now());
}

export async function studentFindings(
  services: Services,
  guildId: string,
  student: Student,
  onScan: (progress: ScanProgress) => void,
): Promise<StudentFindings> {
  const player = await coachWholly(services, student.userId);
  const { played } = player.sample;
  const requireConsent = (): void => void studentIn(services, guildId, student.id);
  await scanOpenings(services, player, played, (scanned) => {
    requireConsent();
    onScan({ scanned, games: played.length });
  });
  const report =
    played.length >= MIN_REPORT_GAMES
      ? await judged(services, () => inSteps(mistakesSteps(player, engineState(services))))
      : undefined;
  const [row] = await classRoster(services, guildId, [student]);
  requireConsent();
  return {
    ...row,
    accuracy: report?.accuracy,
    isAnalysed: report !== undefined && report.scannedGames >= played.length,
    findings: report ? costedIn(report) : [],
  };
}

/** Each pass reads the class afresh, so the last has nobody who has left meanwhile. */
export async function classLesson(services: Services, guildId: string): Promise<readonly SharedMistake[]> {
  const teacher = coach(services, NO_GAMES);
  const topics = (): StudentTopics[] =>
    classOf(services, guildId).map(({ name, userId }) => ({
      name,
      topics: storedSummary(services.db, userId)?.topics ?? [],
    }));
  return (await judged(services, () => sharedMistakes(teacher, topics()))).found;
}
