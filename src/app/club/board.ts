import { boardLinks } from '../../../db/boards.js';
import { goalOf } from '../../../db/goals.js';
import type { Guild } from '../../../db/guilds.js';
import type { Link } from '../../../db/links.js';
import type { Database } from '../../../db/open.js';
import { type Goal, type GoalProgress, progressOf } from '../../coach/goal.js';
import { BOARD_SPAN_MS, formOf } from '../../coach/leaderboard/form.js';
import { type Leaderboard, leaderboardOf, type Member } from '../../coach/leaderboard/ranking.js';
import { groupBy } from '../../stats/group.js';
import type { Accounts } from '../accounts.js';
import { inSlices } from '../pacer.js';
import type { Services } from '../services.js';
import { playedSince } from '../siteSample.js';

/** Each member's ranked accounts. An account that two have linked counts for the one who has proved it. */
export function rankedLinks(db: Database, { id, needsProof }: Guild): Link[][] {
  const links = boardLinks(db, id).filter(({ isProven }) => isProven || !needsProof);
  const once = Array.from(groupBy(links, (link) => `${link.site} ${link.id}`).values(), ([first]) => first);
  return [...groupBy(once, ({ userId }) => userId).values()];
}

/** From the stored games. A member with two accounts has one row. */
export async function storedBoard(services: Services, guild: Guild, nowMs: number): Promise<Leaderboard> {
  const model = services.model();
  const members: Member[] = [];
  const pause = inSlices();
  for (const links of rankedLinks(services.db, guild)) {
    await pause();
    const played = playedSince(services.db, links, nowMs - BOARD_SPAN_MS);
    members.push({ id: links[0].userId, name: links[0].name, ...formOf(model, played, nowMs, guild.speed) });
  }
  return leaderboardOf(members);
}

export function goalProgress({ db, model }: Services, goal: Goal, accounts: Accounts): GoalProgress {
  return progressOf(model().expectation, goal, playedSince(db, accounts, goal.setAtMs));
}

/** The goals that the board's members have chosen to share. */
export async function sharedGoals(
  services: Services,
  guild: Guild,
): Promise<{ name: string; progress: GoalProgress }[]> {
  const shared = [];
  const pause = inSlices();
  for (const links of rankedLinks(services.db, guild)) {
    const goal = goalOf(services.db, links[0].userId);
    if (!goal?.isShared) continue;
    await pause();
    shared.push({ name: links[0].name, progress: goalProgress(services, goal, links) });
  }
  return shared;
}
