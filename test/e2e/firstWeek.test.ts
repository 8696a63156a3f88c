import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startClub } from '../support/club.js';
import { manyJson } from '../support/games.js';

const commandsIn = (text) => [...new Set(text.match(/(?<=`\/)\w+/g))];

test("the first week's page says truly who sees each of its commands", async () => {
  const page = readFileSync('docs/first-week.md', 'utf8');
  const saidPublic = commandsIn(/^The whole channel sees .*/m.exec(page)[0]);
  const { discord, lichess, start } = await startClub();
  lichess.add('RookLift', manyJson(8, { moves: 'e4 e5 Nf3 Nc6' }));
  await start();
  const needed = { link: { username: 'RookLift' }, prep: { opponent: 'Rival', colour: 'white' } };
  const seenByAll = [];
  for (const name of commandsIn(page))
    if (!(await discord.run(name, needed[name] ?? {})).isPrivate) seenByAll.push(name);
  expect(seenByAll).toEqual(saidPublic);
  await discord.run('link', needed.link);
  expect((await discord.run('review', { private: true })).isPrivate).toBe(true);
});
