import { countGamesBetween } from '../../../db/games.js';
import { type Guild, guildOf } from '../../../db/guilds.js';
import { linksOf } from '../../../db/links.js';
import { practiceSince } from '../../../db/practice.js';
import { storedSummary } from '../../../db/summaries.js';
import { countDays, startOfLastDaysMs } from '../../base/calendar.js';
import {
  isKnownStanding,
  ROSTER_DAYS,
  type RosterRow,
  rosterOf,
  type Student,
  type StudentFindings,
  type StudentRow,
} from '../../coach/club/class/classRoster.js';
import { adviceOn } from '../../coach/findings/advice.js';
import { isMistake } from '../../coach/findings/finding.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { sum } from '../../stats/describe.js';
import { accountsOf, loadMember } from '../member.js';
import { summarise } from '../player/backgroundAnalysis.js';
import { judged, type ScanProgress } from '../reports/analysis.js';
import { inSlices } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { homeworkOf } from '../training/assignments.js';
import { asCoachesSee } from '../training/homeworkWork.js';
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
    homework: (await homeworkOf(services, userId, id)).filter((each) =>
      isKnownStanding({ ...each, student }),
    ),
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

/** With this class's homework and their deliberate moves. A coach is shown nothing of their book, goal or plan. */
export async function studentFindings(
  services: Services,
  guildId: string,
  student: Student,
  onScan: (progress: ScanProgress) => void,
): Promise<StudentFindings> {
  const member = loadMember(services, student.userId);
  const requireConsent = (): void => void studentIn(services, guildId, student.id);
  const { findings, unscannedGames } = await summarise(services, member, (progress) => {
    requireConsent();
    onScan(progress);
  });
  const player = asCoachesSee(services, member, guildId);
  const advice = await judged(services, player, () => adviceOn(player, findings.filter(isMistake)));
  const [row] = await classRoster(services, guildId, [student]);
  requireConsent();
  return {
    ...row,
    isAnalysed: member.sample.games.length >= MIN_REPORT_GAMES && unscannedGames === 0,
    findings: advice,
  };
}

/** Each student's, whether or not a coach may know how far they are. */
export async function homeworkOfClass(
  services: Services,
  guildId: string,
): Promise<Pick<StudentRow, 'student' | 'homework'>[]> {
  const rows = [];
  const pause = inSlices();
  for (const student of classOf(services, guildId)) {
    await pause();
    rows.push({ student, homework: await homeworkOf(services, student.userId, guildId) });
  }
  return stillInClass(services, guildId, rows);
}
