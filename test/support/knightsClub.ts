import { expect } from 'vitest';
import { startClub } from './club.js';
import { member } from './discord.js';
import { simulatedJson } from './games.js';
import { until } from './until.js';

export const KNIGHT = { username: 'Knight' };
const knight = simulatedJson({ name: 'Knight', rating: 1500 }, 160);

/** A club with one player on Lichess, for tests that break something and then look for damage. */
export async function startKnightsClub(lichessOptions = {}) {
  const club = await startClub(lichessOptions);
  club.lichess.add('Knight', knight);
  return {
    ...club,
    /** The next command works, no game is lost or doubled, and the database is whole. */
    async expectWell() {
      club.lichess.gamesPerSecond = Number.POSITIVE_INFINITY;
      const { interaction } = await club.discord.run('repertoire', KNIGHT, member(9));
      await until(() => /160 games used$/.test(interaction.edits.at(-1).words));
      expect(club.query('SELECT id FROM games ORDER BY id')).toEqual(knight.map(({ id }) => id));
      expect(club.query('PRAGMA integrity_check')).toEqual(['ok']);
    },
  };
}

export async function kill(bot) {
  bot.child.kill('SIGKILL');
  await bot.exited;
}
