import { expect, test } from 'vitest';
import { COLOURS } from '../../src/chess/colour.js';
import { timeProfile } from '../../src/coach/clock/timeProfile.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { readGameFile } from '../../src/games/files.js';
import { makeTimeControl } from '../../src/games/timeControl.js';
import { isTimed } from '../../src/model/clock/playerClock.js';
import { bandOf } from '../../src/model/players/bands.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { rushedMiddlegame, slowOpening, withHabit } from '../support/clocks.js';
import { collect } from '../support/games.js';
import { coached } from '../support/players.js';
import { DAY_FILES, dataPath } from './data.js';

const [day, analysed] = await Promise.all(
  [DAY_FILES[0], dataPath('lichess-day-evals.pgn.zst')].map((file) => collect(readGameFile(file))),
);

/** Players made of random sides of real games, in one time control and rating band. */
function assemble(games, control, rating, players, gamesEach) {
  const seats = games
    .filter((game) => isTimed(game) && makeTimeControl(game.timeControl) === control)
    .flatMap((game) =>
      COLOURS.filter((colour) => bandOf(game.players[colour].rating) === bandOf(rating)).map((colour) => ({
        game,
        colour,
      })),
    );
  const random = seededRandom(rating);
  return range(players).map(() => {
    const picked = new Map();
    while (picked.size < gamesEach) {
      const { game, colour } = seats[Math.floor(random() * seats.length)];
      picked.set(game, {
        ...game,
        players: { ...game.players, [colour]: { ...game.players[colour], name: 'Assembled' } },
      });
    }
    return sampleOf('Assembled', [...picked.values()], { maxGames: 300 });
  });
}

const players = [
  ...assemble(day, '180+0', 1500, 40, 300),
  ...assemble(day, '60+0', 1900, 40, 100),
  ...assemble(day, '600+0', 1200, 40, 40),
  ...assemble(day, '300+3', 1500, 40, 100),
  ...assemble(analysed, '180+0', 1800, 40, 200),
];

const kindsOf = (sample) => timeProfile(coached(sample)).findings.map(({ kind }) => kind);

test("a player assembled from their peers' games gets a finding at most one time in ten", () => {
  const rate = mean(players.map((sample) => Number(kindsOf(sample).length > 0)));
  console.log(`findings for ${players.length} assembled players: ${rate}`);
  expect(rate).toBeLessThanOrEqual(0.1);
});

test.each([
  ['slowOpening', slowOpening],
  ['rushedMiddlegame', rushedMiddlegame],
])('%s, planted on real games, is found', (kind, retime) => {
  const rate = mean(
    players.map((sample) =>
      Number(
        kindsOf({ ...sample, games: sample.games.map((each) => withHabit(each, retime)) }).includes(kind),
      ),
    ),
  );
  console.log(`${kind} found: ${rate}`);
  expect(rate).toBeGreaterThanOrEqual(0.95);
});

test('both habits, planted together, are both found', () => {
  const both = (seconds, move) => rushedMiddlegame(slowOpening(seconds, move), move);
  const found = players.map((sample) =>
    kindsOf({ ...sample, games: sample.games.map((each) => withHabit(each, both)) }),
  );
  const rate = mean(
    found.map((kinds) => Number(kinds.includes('slowOpening') && kinds.includes('rushedMiddlegame'))),
  );
  console.log(`both found: ${rate}`);
  expect(rate).toBeGreaterThanOrEqual(0.95);
});
