import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { makeUci } from '../../src/chess/move.js';
import { readGameFile } from '../../src/games/files.js';
import { countEach } from '../../src/stats/group.js';
import { collect, read } from '../support/games.js';
import { dataPath } from './data.js';

const FILES = ['pgn-forms', 'players'].flatMap((folder) =>
  readdirSync(dataPath(folder)).map((name) => `${folder}/${name}`),
);
const PATH = [process.env.PATH, '/usr/games'].join(delimiter);

/** Each was checked against the file's own tags and moves. */
const SKIPS = {
  'pgn-forms/antichess-programfox.pgn': { variant: 2 },
  'pgn-forms/cutechess-fischerrandom.pgn': { variant: 4 },
  'pgn-forms/headers-and-moves-on-the-same-line.pgn': { variant: 3 },
  'pgn-forms/pgns-headers.pgn': { 'custom start': 1 },
  'pgn-forms/pgns-linebreak-mac.pgn': { 'illegal move': 1 },
  'pgn-forms/pgns-misc.pgn': { 'custom start': 3 },
};

const occurrences = (text, pattern) => text.match(pattern)?.length ?? 0;

test.each(FILES)('every game of %s is read, or skipped for a true reason', async (file) => {
  const path = dataPath(file);
  const parts = statSync(path).isDirectory() ? readdirSync(path).map((name) => `${path}/${name}`) : [path];
  const text = parts.map((part) => readFileSync(part, 'latin1')).join('');
  const games = await collect(readGameFile(path));
  const skips = Object.fromEntries(countEach(games.flatMap(({ flaw }) => flaw ?? [])));
  if (file.startsWith('pgn-forms')) {
    expect(skips).toEqual(SKIPS[file] ?? {});
    expect(games.length).toBeGreaterThanOrEqual(Math.max(1, occurrences(text, /\[Event /g)));
    return;
  }
  const { variant = 0, 'custom start': custom = 0, ...others } = skips;
  const records = text.split(text.startsWith('{') ? /"createdAt"|"url"/ : '[Event ').slice(1);
  const irregular = /\[Variant "(?!Standard)|\[FEN "|"variant": ?"(?!standard)|"rules": "(?!chess")/;
  expect([games.length, variant + custom, others]).toEqual([
    records.length,
    records.filter((record) => irregular.test(record)).length,
    {},
  ]);
});

test('main lines agree with pgn-extract wherever both accept a game', async () => {
  let [agreed, oursAlone] = [0, 0];
  for (const file of FILES.filter((name) => name.endsWith('.pgn'))) {
    // A number as each game's White tells which ones pgn-extract has dropped.
    let count = 0;
    const text = readFileSync(dataPath(file), 'latin1')
      .replaceAll('[White "', '[Player "')
      .replace(/\[Event ".*?"\]/g, () => `[Event "#${count}#"]\n[White "${count++}"]`);
    const games = await read(Buffer.from(text, 'latin1'));
    const { stdout, error } = spawnSync('pgn-extract', ['-s', '-Wuci', '-C', '-N', '-V'], {
      input: Buffer.from(text, 'latin1'),
      env: { PATH },
      encoding: 'latin1',
      maxBuffer: 1e8,
    });
    if (error) throw error;
    const theirs = new Map(
      stdout
        .split('[Event "')
        .slice(1)
        .map((game) => [
          /^#(\d+)/.exec(game)?.[1] ?? 'unnumbered',
          game
            .replace(/^.*\]\s*$/gm, '')
            .split('[')[0]
            .toLowerCase()
            .match(/\b(?:[a-h][1-8]){2}[qrbn]?\b/g) ?? [],
        ]),
    );
    for (const game of games.filter(({ flaw, caveat }) => !flaw && !caveat)) {
      // Of a game that it cannot read, it may keep the tags alone.
      const kept = theirs.get(game.players.white.name);
      const line = kept?.length === 0 && game.moves.length > 0 ? undefined : kept;
      if (line) expect(game.moves.map(makeUci), `${file} ${game.players.white.name}`).toEqual(line);
      agreed += Number(line !== undefined);
      oursAlone += Number(line === undefined);
    }
  }
  console.info(`main lines that agree: ${agreed}; read only by Tabiya: ${oursAlone}`);
  expect(agreed).toBeGreaterThan(10_000);
});
