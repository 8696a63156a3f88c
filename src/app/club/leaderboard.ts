import type { Guild } from '../../../db/guilds.js';
import { leaderboardLinks } from '../../../db/leaderboards.js';
import type { Link } from '../../../db/links.js';
import type { Database } from '../../../db/open.js';
import { formOf, LEADERBOARD_SPAN_MS } from '../../coach/club/leaderboard/form.js';
import { type Entrant, type Leaderboard, leaderboardOf } from '../../coach/club/leaderboard/ranking.js';
import type { GoalProgress } from '../../coach/training/goal.js';
import { groupBy } from '../../stats/group.js';
import { playedSinceSteps } from '../player/siteSample.js';
import { inSlices, inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { goalStatus, storedGoal } from '../training/goal.js';

/** Each member's ranked accounts. An account that two have linked counts for the one who has proved it. */
export function rankedLinks(db: Database, { id, needsProof }: Guild): Link[][] {
  const links = leaderboardLinks(db, id).filter(({ isProven }) => isProven || !needsProof);
  const once = Array.from(groupBy(links, (link) => `${link.site} ${link.id}`).values(), ([first]) => first);
  return [...groupBy(once, ({ userId }) => userId).values()];
}

/** From the stored games. A member with two accounts has one row. */
export async function storedLeaderboard(
  services: Services,
  guild: Guild,
  nowMs: number,
): Promise<Leaderboard> {
  const model = services.model();
  const members: Entrant[] = [];
  const pause = inSlices();
  for (const links of rankedLinks(services.db, guild)) {
    await pause();
    const games = await inSteps(playedSinceSteps(services.db, links, nowMs - LEADERBOARD_SPAN_MS));
    members.push({ id: links[0].userId, name: links[0].name, ...formOf(model, games, nowMs, guild.speed) });
  }
  return leaderboardOf(members);
}

/** The goals that the leaderboard's members have chosen to share. */
export async function sharedGoals(
  services: Services,
  guild: Guild,
): Promise<{ name: string; progress: GoalProgress }[]> {
  const shared = [];
  const pause = inSlices();
  for (const links of rankedLinks(services.db, guild)) {
    const [{ userId, name }] = links;
    if (!storedGoal(services, userId)?.isShared) continue;
    await pause();
    const status = goalStatus(services, userId, links);
    if (status) shared.push({ name, progress: status.goal });
  }
  return shared;
}
