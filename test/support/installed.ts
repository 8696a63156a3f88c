import { expect } from 'vitest';
import { expectPng, startClub } from './club.js';
import { ndjson, simulatedJson } from './games.js';
import { startBot } from './program.js';
import { zstdDump } from './zstd.js';

/** Uses every part that an installation could lack: the model, migrations, fonts, threads, bindings and docs. */
export async function expectWorkingBot(main) {
  const { discord, cwd, env } = await startClub();
  const games = simulatedJson({ name: 'Knight', rating: 1500 }, 30);
  const file = discord.attach('games.zst', zstdDump(ndjson(games), 10_000));
  const bot = await startBot({ main, cwd, env });
  expectPng((await discord.run('repertoire', { file })).files[0]);
  expect((await discord.press(await discord.run('help'), 'Privacy')).files).toHaveLength(1);
  expect(await bot.stop()).toBe(0);
}
