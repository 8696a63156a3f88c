import { expect, onTestFinished } from 'vitest';
import { startDiscord, TOKEN } from './discord.js';
import { tempDir } from './games.js';
import { startLichess } from './lichess.js';
import { startBot } from './program.js';

/** Both stand-ins and a data folder. The test fails if the bot broke a rule of either service. */
export async function startClub() {
  const [discord, lichess] = await Promise.all([startDiscord(), startLichess()]);
  const cwd = tempDir();
  const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, LICHESS_URL: lichess.url };
  onTestFinished(async () => {
    await Promise.all([discord.close(), lichess.close()]);
    expect([...discord.violations, ...lichess.violations]).toEqual([]);
  });
  return { discord, lichess, cwd, env, start: (startMs = undefined) => startBot({ cwd, env, startMs }) };
}

export function expectPng({ bytes }) {
  expect(bytes.subarray(1, 4).toString()).toBe('PNG');
  // A picture with nothing drawn on it packs into far less.
  expect(bytes.length).toBeGreaterThan(10_000);
}
