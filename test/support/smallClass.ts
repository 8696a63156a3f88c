import { DAY_MS } from '../../src/base/time.js';
import { startClub } from './club.js';
import { ADMIN, COACH_ROLE, guildWith, member } from './discord.js';
import { account, EPOCH_MS, manyJson } from './games.js';

/** A Friday. */
export const NOW_MS = EPOCH_MS + 8 * DAY_MS;
export const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
export const OTHER_GUILD = '200000000000000002';
export const [ANNA, BORIS, CLARA] = [1, 2, 3].map(member);
export const COACH = { ...member(9), roles: [COACH_ROLE] };

export const gamesOf = (name, count, moves, from) =>
  manyJson(count, { moves, players: { white: account(name), black: account('Rival') } }, from);

/** All three hang a knight. Anna and Boris are in the class. */
export async function startClass(env = {}) {
  const club = await startClub();
  const { discord, lichess } = club;
  discord.guilds.push(guildWith(OTHER_GUILD, ['300000000000000007']));
  const bot = await club.start(NOW_MS, env);
  for (const [n, name] of ['Anna', '1e5', 'Clara'].entries()) {
    lichess.add(name, [
      ...gamesOf(name, 3, `${ITALIAN} c3 Nf6`, 10 * n),
      ...gamesOf(name, 4, `${ITALIAN} Ng5 Qxg5`, 10 * n + 3),
    ]);
    await discord.run('link', { username: name }, member(n + 1));
  }
  await discord.run('setup', { coach: COACH_ROLE }, { ...member(8), ...ADMIN });
  for (const caller of [ANNA, BORIS])
    await discord.press(await discord.run('class', {}, caller), 'Join', caller);
  return { ...club, bot };
}
