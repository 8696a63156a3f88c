import { createReadStream } from 'node:fs';
import { expect, test } from 'vitest';
import { decode } from '../../src/games/decode.js';
import { readGameFile } from '../../src/games/files.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { unpack } from '../../src/games/unpack.js';
import { collect } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { disagreementsIn, gameFiles } from './agreement.js';
import { dataPath, LICHESS_EXPORTS, playerOf, WITHOUT_CLOCKS } from './data.js';

test("tabiya games matches at least 99% of Lichess's ECO tags", async () => {
  const file = dataPath('lichess-day-1.pgn.zst');
  let text = '';
  for await (const piece of decode(unpack(createReadStream(file)))) text += piece;
  const tags = Array.from(text.matchAll(/^\[ECO "(.*)"\]/gm), ([, eco]) => eco);
  const rows = (await tabiya(['games', file, '--json'])).rows();
  const share = rows.filter(({ eco }, i) => eco === tags[i]).length / tags.length;
  console.log(`ECO tags matched: ${(100 * share).toFixed(2)}% of ${tags.length}`);
  expect(rows).toHaveLength(tags.length);
  expect(share).toBeGreaterThanOrEqual(0.99);
});

test.each(gameFiles('small'))('players and games read %s alike', async (file) => {
  expect(await disagreementsIn(file)).toEqual([]);
});

test('one export agrees with itself as NDJSON and as PGN', async () => {
  const [json, pgn] = await Promise.all(
    ['ndjson', 'pgn'].map((ending) => collect(readGameFile(dataPath('players', `Blitz_1250.${ending}`)))),
  );
  const pairs = pgn.flatMap((game) => json.filter(({ id }) => id === game.id).map((twin) => [game, twin]));
  console.log(`games in both forms: ${pairs.length}`);
  expect(pairs.length).toBeGreaterThan(380);
  const facts = ({ moves, opening, result, players, timeControl, speed, rated }) => ({
    moves,
    opening,
    result,
    players,
    timeControl,
    speed,
    rated,
  });
  for (const [game, twin] of pairs) {
    expect(facts(game)).toEqual(facts(twin));
    const exact = moveSeconds(twin);
    // PGN rounds both clocks to whole seconds, and cannot tell how a draw came about.
    for (const [ply, seconds] of moveSeconds(game).entries()) {
      if (seconds !== null) expect(Math.abs(seconds - exact[ply])).toBeLessThanOrEqual(1.1);
      else if (exact[ply] !== null) expect([ply + 1, game.result]).toEqual([game.moves.length, 'draw']);
    }
  }
});

test.each(LICHESS_EXPORTS)('the three reports run on %s', async (file) => {
  for (const report of ['repertoire', 'suggest', 'timeprofile']) {
    const { status, stdout, stderr } = await tabiya([
      report,
      playerOf(file),
      '--file',
      dataPath('players', file),
      '--out',
      '.',
    ]);
    if (report === 'timeprofile' && WITHOUT_CLOCKS.includes(file)) {
      expect([status, stderr]).toEqual([1, expect.stringContaining('0 games with clock times')]);
      continue;
    }
    expect([status, stderr]).toEqual([0, expect.stringContaining('.png')]);
    expect(stdout).toMatch(/\d+ games used/);
    expect(stdout).not.toMatch(/NaN|undefined|null|Infinity/);
  }
});
