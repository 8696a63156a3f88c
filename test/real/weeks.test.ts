import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { test } from 'vitest';
import { findEngine } from '../../src/engine/find.js';
import { startClub } from '../support/club.js';
import { replayWeeks } from '../support/clubWeeks.js';
import { buttonsOf } from '../support/discord.js';
import { expectGoodWeeks } from '../support/expectWeeks.js';
import { realCareers } from './careers.js';
import { expectSoundLessons } from './secondOpinion.js';

test('eight weeks of twelve real histories', async () => {
  const careers = await realCareers();
  const club = await startClub();
  const evals = process.env.TABIYA_REAL_EVALS;
  if (evals)
    new Sqlite(join(evals, 'evals.sqlite')).exec(`VACUUM INTO '${join(club.cwd, 'tabiya.sqlite')}'`).close();
  const { read, lessons, claims } = await replayWeeks(
    club,
    careers,
    { STOCKFISH_PATH: findEngine(process.env.STOCKFISH_PATH).path },
    1_200_000,
  );

  const folder = process.env.TABIYA_TRANSCRIPT;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    const texts = read.map((message, i) => {
      for (const { name, bytes } of message.files) writeFileSync(join(folder, `${i}-${name}`), bytes);
      return `## ${i}, for ${message.reader}\n${message.words}\n[${buttonsOf(message)
        .map(({ label }) => label)
        .join('] [')}]\n`;
    });
    writeFileSync(join(folder, 'transcript.md'), texts.join('\n'));
  }
  const named = expectGoodWeeks(club, careers, lessons).length;
  console.info({ named, claims });
  // The aim is none. This guards what is reached.
  await expectSoundLessons(lessons, 1);
});
