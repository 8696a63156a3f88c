import { DiscordAPIError, type GuildTextBasedChannel, RESTJSONErrorCodes } from 'discord.js';
import { type Guild, guildOf, markPosted, markTrouble, postingGuilds, saveAttempt } from '../../db/guilds.js';
import { clubWeek } from '../app/club/highlights.js';
import { rankedLinks, sharedGoals, storedLeaderboard } from '../app/club/leaderboard.js';
import { renewSummary } from '../app/player/backgroundAnalysis.js';
import { checkStandings, refreshAccount } from '../app/player/upkeep.js';
import type { Services } from '../app/runtime/services.js';
import { dueWeek } from '../base/calendar.js';
import { HOUR_MS } from '../base/time.js';
import { dropDeparted } from '../discord/members.js';
import { toMessage } from '../discord/message.js';
import { missingToPost } from '../discord/permissions.js';
import { ONLINE_SITES, type OnlineSite } from '../games/sites.js';
import { hashText } from '../stats/random.js';
import { weeklyPostReply } from '../view/replies/weeklyPost.js';
import { mayHaveArrived } from './postTrace.js';
import type { Bot } from './schedule.js';

const GONE: readonly unknown[] = [RESTJSONErrorCodes.UnknownChannel, RESTJSONErrorCodes.UnknownGuild];
const FORBIDDEN: readonly unknown[] = [
  RESTJSONErrorCodes.MissingAccess,
  RESTJSONErrorCodes.MissingPermissions,
];
/** For all the leaderboards that are due together. The rest are ranked on the day's ordinary syncs. */
const FRESHENING_MS = 5 * 60_000;
/** The same, for the engine. */
const ANALYSIS_MS = 2 * 60_000;
/** For one leaderboard, at Discord's fifty requests a second. */
const MEMBER_CHECK_MS = 2 * 60_000;

/** What one run over the due leaderboards shares. */
interface PostRun {
  readonly deadlineMs: number;
  /** Sites that have failed, and are not waited for again. */
  readonly down: Set<OnlineSite>;
  /** What is left of the engine's time. */
  analysisMs: number;
  readonly signal: AbortSignal;
}

/** Who has been closed or flagged, and the last hours' games. */
async function freshen(
  services: Services,
  guild: Guild,
  site: OnlineSite,
  { deadlineMs, down }: PostRun,
): Promise<void> {
  // Lichess answers for 300 accounts at once, so the first batch is asked for however late it is.
  while (!down.has(site)) {
    const outcome = await checkStandings(services, {
      site,
      sinceMs: Date.now() - HOUR_MS,
      guildId: guild.id,
    });
    if (outcome === 'failed') down.add(site);
    if (outcome === 'noneLeft' || Date.now() > deadlineMs) break;
  }
  for (const link of rankedLinks(services.db, guild).flat()) {
    if (Date.now() > deadlineMs || down.has(site)) return;
    if (link.site === site && !(await refreshAccount(services, link, HOUR_MS))) down.add(site);
  }
}

/** The last games of those who may be ranked. */
async function renewSummaries(services: Services, guild: Guild, round: PostRun): Promise<void> {
  for (const [{ userId }] of rankedLinks(services.db, guild)) {
    if (round.analysisMs <= 0 || round.signal.aborted) return;
    const startMs = performance.now();
    await renewSummary(services, userId, round.analysisMs);
    round.analysisMs -= performance.now() - startMs;
  }
}

async function textChannel({ client }: Bot, id: string): Promise<GuildTextBasedChannel | undefined> {
  const channel = await client.channels.fetch(id);
  return channel?.isTextBased() && !channel.isDMBased() ? channel : undefined;
}

async function post(bot: Bot, guildId: string, round: PostRun): Promise<void> {
  const { client, services, log } = bot;
  const { db } = services;
  const guild = guildOf(db, guildId);
  const week = dueWeek(guild, Date.now());
  if (guild.channelId === undefined || week <= guild.postedWeek) return;
  const channel = await textChannel(bot, guild.channelId);
  // In an outage a server has no roles in the cache, and the bot cannot tell what it may do.
  const granted = channel?.permissionsFor(client.user);
  if (!channel || !granted) return;
  // Known from the cache, so looking again at every tick costs no request.
  if (missingToPost(granted).length > 0) return markTrouble(db, guildId, 'noPermission', 0);

  // A repeat must be quick, to come while Discord still remembers the nonce.
  const { attempt } = guild;
  if (attempt?.week !== week) {
    await Promise.all([
      ...ONLINE_SITES.map((site) => freshen(services, guild, site, round)),
      dropDeparted(client, db, 'board_members', guildId, Date.now() + MEMBER_CHECK_MS),
    ]);
    await renewSummaries(services, guild, round);
  }
  const startMs = performance.now();
  const leaderboard = await storedLeaderboard(services, guild, Date.now());
  const [club, goals] = [await clubWeek(services, guild, week), await sharedGoals(services, guild)];
  const boardMs = Math.round(performance.now() - startMs);
  const message = await toMessage(weeklyPostReply({ ...club, week, leaderboard, speed: guild.speed, goals }));
  if (attempt?.week === week && (await mayHaveArrived(client, attempt, log)))
    return markPosted(db, guildId, week);
  // The bot may have been stopped, or set up anew, while the games were fetched.
  if (round.signal.aborted || guildOf(db, guildId).channelId !== channel.id) return;
  // The first attempt's time stands, since any of them may be the one that arrives.
  saveAttempt(db, guildId, {
    week,
    atMs: attempt?.week === week ? attempt.atMs : Date.now(),
    channelId: channel.id,
  });
  try {
    await channel.send({ ...message, nonce: `${week}-${hashText(guildId)}`, enforceNonce: true });
  } catch (error) {
    // Only a refusal shows that nothing was posted.
    if (error instanceof DiscordAPIError) saveAttempt(db, guildId, attempt);
    throw error;
  }
  markPosted(db, guildId, week);
  log.info({ guild: guildId, ranked: leaderboard.rows.length, boardMs }, 'the weekly board was posted');
}

/** Posts wherever this week's leaderboard is still missing: late rather than never, and never twice. */
export async function postDueLeaderboards(bot: Bot, signal: AbortSignal): Promise<void> {
  const { client, services, log } = bot;
  const round: PostRun = {
    deadlineMs: Date.now() + FRESHENING_MS,
    down: new Set(),
    analysisMs: ANALYSIS_MS,
    signal,
  };
  for (const guild of postingGuilds(services.db)) {
    if (signal.aborted) return;
    const isDue = dueWeek(guild, Date.now()) > guild.postedWeek;
    // Discord blocks an address that is refused too often.
    const isResting = Date.now() - (guild.trouble?.atMs ?? 0) < HOUR_MS;
    if (!isDue || isResting || !client.guilds.cache.has(guild.id)) continue;
    await post(bot, guild.id, round).catch((error: unknown) => {
      log.warn({ err: error, guild: guild.id }, 'the weekly post failed');
      const code = error instanceof DiscordAPIError ? error.code : undefined;
      if (GONE.includes(code)) markTrouble(services.db, guild.id, 'channelGone', Date.now());
      if (FORBIDDEN.includes(code)) markTrouble(services.db, guild.id, 'noPermission', Date.now());
    });
  }
}
