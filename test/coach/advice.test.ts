import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/simulate.js';
import { boardAfter } from '../../src/chess/fen.js';
import { makeSans } from '../../src/chess/notation.js';
import { replay } from '../../src/chess/replay.js';
import { compare } from '../../src/coach/compare.js';
import { Guide } from '../../src/coach/guide.js';
import { resolveOpening, searchOpenings } from '../../src/coach/lookup.js';
import { openingReport } from '../../src/coach/opening.js';
import { repertoireReport } from '../../src/coach/repertoire.js';
import { sampleOf } from '../../src/coach/sample.js';
import { suggestReport } from '../../src/coach/suggest/suggest.js';
import { variationsOf } from '../../src/coach/variations.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { repertoirePgn, suggestionPgn } from '../../src/view/pgn.js';
import { account, defaultModel, gameFrom, problemOf, read } from '../support/games.js';

const model = defaultModel();

/** Each batch is [colour, moves, games, wins]; the rest are lost. Earlier batches are older. */
function player(batches, { name = 'RookLift', window = {}, hoursApart = 1 } = {}) {
  const games = batches.flatMap(([colour, moves, count, wins = count / 2]) => {
    const other = colour === 'white' ? 'black' : 'white';
    return range(count).map((i) => ({
      moves,
      winner: i < wins ? colour : other,
      players: { [colour]: account(name), [other]: account('Rival') },
    }));
  });
  return sampleOf(
    name,
    games.map((game, i) => gameFrom(game, i * hoursApart)),
    { maxGames: 300, ...window },
  );
}

const ITALIAN = ['white', 'e4 e5 Nf3 Nc6 Bc4 Bc5', 40];
const DAMIANO = 'e4 e5 Nf3 f6 Nxe5';

test('sections part what is chosen from what is faced, and merge transpositions', () => {
  const { sections } = repertoireReport(
    model,
    player([
      ITALIAN,
      ['white', 'e4 c5 c3 d5', 10],
      ['black', 'd4 Nf6 c4 e6 Nc3 Bb4', 12],
      ['black', 'd4 e6 c4 Nf6 Nc3 Bb4', 8],
      ['black', 'g3 e5', 2],
    ]),
  );
  expect(sections.map(({ name, games }) => [name, games])).toEqual([
    ['white', 50],
    ['against d4', 20],
    ['against the rest', 2],
  ]);
  expect(sections[0].faced).toEqual([
    { move: 'e5', games: 40 },
    { move: 'c5', games: 10 },
  ]);
  expect(sections[0].chosen.map(({ moves }) => moves.join(' '))).toEqual(['e4 e5 Nf3 Nc6 Bc4', 'e4 c5 c3']);
  expect(sections[1].chosen).toMatchObject([{ name: 'Nimzo-Indian Defense', games: 20, score: 0.5 }]);
});

test('a leak names the departing move, what stronger players do, and two losses', () => {
  const sample = player([ITALIAN, ['black', 'e4 e5 Nc3 Nf6', 30], ['black', DAMIANO, 40, 8]]);
  const { leaks } = repertoireReport(model, sample);
  expect(leaks).toMatchObject([
    {
      colour: 'black',
      games: 40,
      departure: { moves: ['e4', 'e5', 'Nf3', 'f6'] },
      losses: [{ id: 'game0109' }, { id: 'game0108' }],
    },
  ]);
  expect(leaks[0].departure.instead[0].move).toBe('Nc6');
  expect(suggestReport(model, sample).suggestions[0]).toMatchObject({
    colour: 'black',
    branchPly: 3,
    present: { move: 'f6' },
  });
});

test('ten lost games are no leak', () => {
  expect(repertoireReport(model, player([ITALIAN, ['black', DAMIANO, 10, 0]])).leaks).toEqual([]);
});

test('a gap is a reply that is answered differently every time', () => {
  const answers = ['exd5', 'e5', 'Nc3', 'f3'].map((move) => ['white', `e4 d5 ${move}`, 2]);
  expect(repertoireReport(model, player([ITALIAN, ...answers])).gaps).toMatchObject([
    { moves: ['e4', 'd5'], games: 8, advice: { move: 'exd5', isOwn: true } },
  ]);
});

test('a change since last month is told from a steady repertoire', () => {
  const change = (recent) =>
    repertoireReport(
      model,
      player(
        [
          ['white', 'e4 e5 Qh5', 30],
          ['white', recent, 30],
        ],
        { hoursApart: 24 },
      ),
    ).change;
  expect(change('e4 e5 Qh5')).toMatchObject({ recentGames: 30, earlierGames: 30, fitness: { by: 0 } });
  const { fitness, level } = change('d4 Nf6 c4 e6 g3 d5 Bg2 Be7 Nf3');
  expect([fitness.by > fitness.margin, level.by > level.margin]).toEqual([true, true]);
});

test('colour and period narrow the games', () => {
  const used = (window) =>
    player([ITALIAN, ['black', 'e4 c6', 20]], { window, hoursApart: 24 }).played.length;
  expect([used({ colour: 'black' }), used({ period: 'week' })]).toEqual([20, 7]);
});

test.each([
  'e4 e5 Nf3 f6',
  'f3',
  'e4 e5 Ke2',
  'd4 e5',
  'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5',
  'a3 h5 h4 a5',
])('%s is not sound', (line) => {
  const { moves } = replay(line.split(' '));
  expect(new Guide(model, { rating: 1500 }).isSound(boardAfter(moves.slice(0, -1)), moves.at(-1))).toBe(
    false,
  );
});

const simulated = range(8).map((i) => {
  const name = `Persona_${i}`;
  return sampleOf(name, simulateGames(model, { name, rating: 1000 + 150 * i }, 150), { maxGames: 300 });
});

test('suggestions differ in family, come with answers, and export as PGN', async () => {
  for (const sample of simulated) {
    const { suggestions } = suggestReport(model, sample);
    expect(new Set(suggestions.map(({ name }) => name.split(':')[0])).size).toBe(suggestions.length);
    for (const suggestion of suggestions) {
      const [{ move, answer }] = suggestion.replies.lines;
      const chess = new Chess();
      chess.loadPgn(suggestionPgn(suggestion));
      expect(chess.history()).toEqual([...suggestion.moves, move, answer]);
    }
  }
});

test('a stretch is more specialised than a familiar choice', () => {
  const stepUp = (style) =>
    mean(
      simulated.flatMap((sample) =>
        suggestReport(model, sample, style).suggestions.map((each) => each.stepUp),
      ),
    );
  expect(stepUp('stretch')).toBeGreaterThan(stepUp('familiar') + 0.3);
});

test('ten games get a starter repertoire that keeps their sound first moves', () => {
  const { starter, suggestions } = suggestReport(
    model,
    player([
      ['white', 'd4 d5', 5],
      ['black', 'e4 c6', 5],
    ]),
  );
  expect(starter.map(({ kind, moves, branchPly }) => [kind, ...moves.slice(0, branchPly + 1)])).toEqual([
    ['starter', 'd4'],
    ['starter', 'e4', 'c6'],
    ['starter', 'd4', expect.any(String)],
  ]);
  expect(suggestions).toEqual(starter.slice(0, 2));
});

test('the repertoire as PGN has its variations, and a name stays inside its tag', async () => {
  const { played } = player([ITALIAN, ['white', 'e4 c5 c3', 10]]);
  const text = repertoirePgn('a"]\n[Result "1-0', 'white', variationsOf(played, 'white'));
  expect(text.replaceAll('\n', ' ')).toContain('( 1... c5 { 10 games, you score 50% } 2. c3 )');
  const games = await read(text);
  expect(games.map(({ moves, result }) => [makeSans(moves).join(' '), result])).toEqual([
    [ITALIAN[1], undefined],
  ]);
});

test.each([
  ['gruenfeld defence', 'Grünfeld Defense'],
  ['GRUNFELD', 'Grünfeld Defense'],
  ['kings indian', "King's Indian Defense"],
  ['caro kann', 'Caro-Kann Defense'],
  ['najd', 'Sicilian Defense: Najdorf Variation'],
  ['b90', 'Sicilian Defense: Najdorf Variation'],
  ['1. e4 c5 2.c3', 'Sicilian Defense: Alapin Variation'],
  ['e4 e6', 'French Defense'],
  ["Queen's Gambit", "Queen's Gambit"],
])('"%s" finds the %s', (typed, name) => {
  expect(openingReport(model, resolveOpening(model, typed), undefined).name).toBe(name);
});

test('every name that autocomplete offers leads back to itself', () => {
  for (const { name, moves } of searchOpenings(model, '').filter((_, i) => i % 25 === 0))
    expect(resolveOpening(model, name), name).toEqual(moves);
});

test.each([
  ['1. e4 e5 2. Ke3', '2. Ke3 cannot be played'],
  ['zzz', undefined],
  ['?!', undefined],
])('"%s" is no opening', async (typed, detail) => {
  expect(await problemOf(() => resolveOpening(model, typed))).toEqual({
    kind: 'unknownOpening',
    typed,
    detail,
  });
});

test("an opening's page counts legal lines, real ones, and the caller's games", () => {
  const report = openingReport(model, resolveOpening(model, 'e4'), player([ITALIAN]));
  // The published perft(5) count for 1. e4.
  expect(report.narrowness.legal).toBe(405_385);
  expect(report.narrowness.common).toBeLessThan(report.narrowness.legal / 50);
  expect(report.own.results).toMatchObject([{ colour: 'white', games: 40 }]);
  expect(report.groups[0].share).toBeGreaterThan(report.groups.at(-1).share);
});

test('a comparison follows both habits, and finds where the opponent is weak', () => {
  const first = player([
    ['white', 'e4 e5 Nf3 Nc6', 20],
    ['black', 'd4 f5', 20],
  ]);
  const second = player(
    [
      ['black', DAMIANO, 40, 6],
      ['white', 'd4 f5 Bg5', 20],
      ['white', 'e4 e5 Nf3 Nc6', 4],
    ],
    { name: 'Second' },
  );
  const { preparation, shared } = compare(model, first, second);
  expect(preparation.white.meetings).toMatchObject([{ moves: ['e4', 'e5', 'Nf3', 'f6'], chance: 1 }]);
  expect(preparation.black.meetings[0].moves).toEqual(['d4', 'f5', 'Bg5']);
  expect(preparation.white.targets).toMatchObject([{ isLeak: true, newPly: undefined, games: 40 }]);
  expect(shared).toMatchObject([{ colour: 'white', games: [20, 4] }]);
});
