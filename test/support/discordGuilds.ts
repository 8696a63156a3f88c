export const TOKEN = 'stand-in.bot.token';
export const GUILD = '200000000000000001';
export const CHANNEL = '300000000000000001';
/** The bot may not attach files here. */
export const TEXT_ONLY_CHANNEL = '300000000000000002';
export const OTHER_CHANNEL = '300000000000000003';
/** It has added the commands, but not the bot. */
export const GUILD_WITHOUT_BOT = '200000000000000009';
export const COACH_ROLE = '500000000000000001';
export const ADMIN = { permissions: '32' };
export const POSTING = 52_224;
export const READ_HISTORY = 65_536;

export const member = (n) => ({ user: String(400000000000000000n + BigInt(n)) });

export const APP = '100000000000000001';
export const BOT = { id: APP, username: 'Tabiya', bot: true };

export function guildWith(id, channelIds, permissions = POSTING + READ_HISTORY) {
  const overwrites = (channel) =>
    channel === TEXT_ONLY_CHANNEL ? [{ id, type: 0, allow: '0', deny: '32768' }] : [];
  return {
    id,
    channels: channelIds.map((each) => ({
      id: each,
      guild_id: id,
      type: 0,
      name: 'chess',
      permission_overwrites: overwrites(each),
    })),
    roles: [
      { id, permissions: String(permissions) },
      { id: COACH_ROLE, permissions: '0' },
    ],
    members: [{ user: BOT, roles: [] }],
  };
}
