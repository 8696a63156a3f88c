import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './until.js';

/** The channel's latest message as it stands once its words match. Later edits leave this copy alone. */
export async function shown(discord, words) {
  const post = await until(() => words.test(discord.posts.at(-1)?.words ?? '') && discord.posts.at(-1)).catch(
    () => {
      throw new Error(`the channel never showed ${words}, but: ${discord.posts.at(-1)?.words}`);
    },
  );
  return { ...post };
}

/** Presses a button of the channel's message, and waits for what that should bring. */
export function turned(discord, message, label, caller, words) {
  discord.sendPress(message, label, caller);
  return shown(discord, words);
}

/** With `TABIYA_TRANSCRIPT`, all that the channels saw is written to that folder. */
export function writeTranscript(discord, name) {
  const folder = process.env.TABIYA_TRANSCRIPT;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  for (const [i, { words, files }] of discord.writes.entries()) {
    const path = join(folder, `${name}-${String(i).padStart(2, '0')}`);
    writeFileSync(`${path}.txt`, `${words}\n`);
    for (const { bytes } of files) writeFileSync(`${path}.png`, bytes);
  }
}
