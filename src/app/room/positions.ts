import { randomInt } from 'node:crypto';
import { homeworkIn } from '../../../db/assignments.js';
import { latestGames } from '../../../db/games.js';
import { leaderboardLinks } from '../../../db/leaderboards.js';
import { Failure } from '../../base/problem.js';
import { flatMapSteps } from '../../base/steps.js';
import { moverAt } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import {
  commonestOpenings,
  commonPositions,
  ROUND_POSITIONS,
  worthAsking,
} from '../../coach/room/positions.js';
import { chosenLines, type Homework, isForTheRoom } from '../../coach/training/homework.js';
import { linesOf } from '../../coach/training/lesson.js';
import { type Random, seededRandom } from '../../stats/random.js';
import { anybody } from '../anybody.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { lessonFor } from '../training/assignments.js';

/** Of a server's accounts, and of each one's games. */
const MOST_READ = { accounts: 50, games: 40 };

function freshRandom(): Random {
  return seededRandom(randomInt(2 ** 31));
}

/** Only those who have joined its leaderboard count, since the others have shared nothing with the server. */
export async function serverOpenings({ db }: Services, guildId: string): Promise<Line[]> {
  const accounts = leaderboardLinks(db, guildId).slice(0, MOST_READ.accounts);
  const games = await inSteps(flatMapSteps(accounts, (account) => latestGames(db, account, MOST_READ.games)));
  return commonestOpenings(games.map(({ moves }) => moves));
}

export async function lessonPositions(services: Services, subject: LineToLearn): Promise<Line[]> {
  const player = anybody(services);
  return worthAsking(player, linesOf(await lessonFor(services, player, subject)), freshRandom());
}

/** Where few players have been, the opening's lesson makes up the number. */
export async function openingPositions(services: Services, openings: readonly Line[]): Promise<Line[]> {
  const [player, random, [line]] = [anybody(services), freshRandom(), openings];
  const common = commonPositions(player, openings, random);
  const subject = { colour: moverAt(line.length), line, branchPly: line.length };
  const further = common.length < ROUND_POSITIONS ? await lessonPositions(services, subject) : [];
  return worthAsking(player, [...common, ...further], random);
}

export function homeworkPositions(
  services: Services,
  guildId: string,
  id: number,
): { homework: Homework; lines: Line[] } {
  const homework = homeworkIn(services.db, guildId).find((each) => each.id === id && isForTheRoom(each));
  if (!homework) throw new Failure({ kind: 'homeworkGone' });
  const answered = chosenLines(homework).filter(({ length }, i) => length > homework.cards[i].moves.length);
  return { homework, lines: worthAsking(anybody(services), answered, freshRandom()) };
}
