import type { GuildSettings, Trouble } from '../src/coach/club/leaderboard/settings.js';
import type { Speed } from '../src/games/timeControl.js';
import type { Database } from './open.js';

/** A post that may or may not have reached Discord. */
export interface PostAttempt {
  readonly week: number;
  readonly atMs: number;
  readonly channelId: string;
}

export interface Guild extends GuildSettings {
  readonly id: string;
  readonly postedWeek: number;
  readonly hasPosted: boolean;
  readonly attempt?: PostAttempt;
  readonly trouble?: { readonly kind: Trouble; readonly atMs: number };
}

interface Row {
  id: string;
  channel_id: string | null;
  weekday: number;
  hour: number;
  time_zone: string;
  speed: Speed | null;
  needs_proof: number;
  class_role_id: string | null;
  posted_week: number;
  has_posted: number;
  sending_week: number | null;
  sending_at: number;
  sending_channel_id: string;
  trouble: Trouble | null;
  trouble_at: number;
}

const DEFAULTS = { weekday: 0, hour: 9, timeZone: 'UTC', needsProof: true, postedWeek: 0, hasPosted: false };

function toGuild(row: Row): Guild {
  return {
    id: row.id,
    channelId: row.channel_id ?? undefined,
    weekday: row.weekday,
    hour: row.hour,
    timeZone: row.time_zone,
    speed: row.speed ?? undefined,
    needsProof: row.needs_proof === 1,
    classRoleId: row.class_role_id ?? undefined,
    postedWeek: row.posted_week,
    hasPosted: row.has_posted === 1,
    attempt:
      row.sending_week === null
        ? undefined
        : { week: row.sending_week, atMs: row.sending_at, channelId: row.sending_channel_id },
    trouble: row.trouble === null ? undefined : { kind: row.trouble, atMs: row.trouble_at },
  };
}

/** A server that has not been set up has the defaults, and no channel. */
export function guildOf(db: Database, id: string): Guild {
  const row = db.prepare<[string], Row>('SELECT * FROM guilds WHERE id = ?').get(id);
  return row ? toGuild(row) : { id, ...DEFAULTS };
}

export function postingGuilds(db: Database): Guild[] {
  return db.prepare<[], Row>('SELECT * FROM guilds WHERE channel_id IS NOT NULL').all().map(toGuild);
}

export function saveSettings(db: Database, guild: Guild): void {
  const { id, channelId, weekday, hour, timeZone, speed, needsProof, postedWeek } = guild;
  db.prepare(
    `INSERT INTO guilds (id, channel_id, weekday, hour, time_zone, speed, needs_proof, posted_week)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET (channel_id, weekday, hour, time_zone, speed, needs_proof, posted_week, trouble) =
       (excluded.channel_id, excluded.weekday, excluded.hour, excluded.time_zone, excluded.speed,
        excluded.needs_proof, excluded.posted_week, NULL)`,
  ).run(id, channelId, weekday, hour, timeZone, speed, Number(needsProof), postedWeek);
}

export function saveClassRole(db: Database, guildId: string, roleId: string | undefined): void {
  db.prepare(
    'INSERT INTO guilds (id, class_role_id) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET class_role_id = excluded.class_role_id',
  ).run(guildId, roleId ?? null);
}

export function saveAttempt(db: Database, guildId: string, attempt: PostAttempt | undefined): void {
  db.prepare('UPDATE guilds SET sending_week = ?, sending_at = ?, sending_channel_id = ? WHERE id = ?').run(
    attempt?.week,
    attempt?.atMs,
    attempt?.channelId,
    guildId,
  );
}

export function markPosted(db: Database, guildId: string, week: number): void {
  db.prepare(
    `UPDATE guilds SET previous_week = posted_week, posted_week = max(posted_week, ?), has_posted = 1,
       sending_week = NULL, trouble = NULL WHERE id = ?`,
  ).run(week, guildId);
}

/** Without its channel, a server gets no posts until it is set up again. */
export function markTrouble(db: Database, guildId: string, trouble: Trouble, nowMs: number): void {
  db.prepare(
    `UPDATE guilds SET trouble = :trouble, trouble_at = :nowMs,
       channel_id = iif(:trouble = 'channelGone', NULL, channel_id) WHERE id = :guildId`,
  ).run({ trouble, nowMs, guildId });
}
