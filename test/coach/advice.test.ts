import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { parseLine } from '../../src/chess/line.js';
import { resolveOpening, searchOpenings } from '../../src/coach/explorer/lookup.js';
import { openingReport } from '../../src/coach/explorer/opening.js';
import { ofKind } from '../../src/coach/findings/finding.js';
import { variationsOf } from '../../src/coach/openings/variations.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { compare } from '../../src/coach/prep/compare.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { repertoirePgn, suggestionPgn } from '../../src/view/pgn.js';
import { plainEmbed } from '../../src/view/plain.js';
import { compareReply } from '../../src/view/replies/compare.js';
import { defaultModel, makeSans, modelWithoutMoves, problemOf, read } from '../support/games.js';
import { contradictions } from '../support/namedMoves.js';
import { coached, lastPly, player, sansOf } from '../support/players.js';
import { cardsOf, mistakesOf, repertoireOf, scouted, suggestedTo } from '../support/reports.js';

const model = defaultModel();

const ITALIAN = ['white', 'e4 e5 Nf3 Nc6 Bc4 Bc5', 40];
const DAMIANO = 'e4 e5 Nf3 f6 Nxe5';

test('sections part what is chosen from what is faced, and merge transpositions', () => {
  const { sections } = repertoireOf(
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
  expect(sections[0].faced).toMatchObject([
    { ply: { san: 'e5' }, games: 40 },
    { ply: { san: 'c5' }, games: 10 },
  ]);
  expect(sections[0].chosen.map(({ line }) => sansOf(line))).toEqual(['e4 e5 Nf3 Nc6 Bc4', 'e4 c5 c3']);
  expect(sections[1].chosen).toMatchObject([{ name: 'Nimzo-Indian Defense', games: 20, score: 0.5 }]);
});

test('a leak names the departing move, what to play instead, and two losses', () => {
  const sample = player([ITALIAN, ['black', 'e4 e5 Nc3 Nf6', 30], ['black', DAMIANO, 40, 8]]);
  const { leaks } = repertoireOf(sample);
  expect(leaks).toMatchObject([
    {
      colour: 'black',
      games: 40,
      correction: { played: { san: 'f6', index: 3 }, judgement: { verdict: 'mistake' } },
      losses: [{ id: 'game0109' }, { id: 'game0108' }],
    },
  ]);
  expect(leaks[0].correction.better.san).toBe('Nc6');
  expect(suggestedTo(sample).suggestions[0]).toMatchObject({
    colour: 'black',
    branchPly: 3,
    present: { ply: { san: 'f6' }, isWorking: false },
    line: expect.arrayContaining([expect.objectContaining({ san: 'Nc6', index: 3 })]),
  });
});

test('ten lost games are no leak', () => {
  expect(repertoireOf(player([ITALIAN, ['black', DAMIANO, 10, 0]])).leaks).toEqual([]);
});

test('a gap is a reply that is answered differently every time', () => {
  const answers = ['exd5', 'e5', 'Nc3', 'f3'].map((move) => ['white', `e4 d5 ${move}`, 2]);
  expect(repertoireOf(player([ITALIAN, ...answers])).gaps).toMatchObject([
    {
      line: [{ san: 'e4' }, { san: 'd5' }],
      times: 8,
      subject: { line: [{}, {}, { san: 'exd5' }] },
      tried: expect.arrayContaining([{ move: lastPly('e4 d5 exd5').move, games: 2 }]),
    },
  ]);
});

test('a change since last month is told from a steady repertoire', () => {
  const change = (recent) =>
    repertoireOf(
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
    player([ITALIAN, ['black', 'e4 c6', 20]], { window, hoursApart: 24 }).sample.games.length;
  expect([used({ colour: 'black' }), used({ period: 'week' })]).toEqual([20, 7]);
});

const simulated = range(8).map((i) => {
  const name = `Persona_${i}`;
  return coached(
    sampleOf(name, simulateGames(modelWithoutMoves(), { name, rating: 1000 + 150 * i }, 150), {
      maxGames: 300,
    }),
  );
});

test('suggestions differ in family, come with answers, and export as PGN', async () => {
  for (const sample of simulated) {
    const { suggestions } = suggestedTo(sample);
    expect(new Set(suggestions.map(({ name }) => name.split(':')[0])).size).toBe(suggestions.length);
    for (const suggestion of suggestions) {
      const [{ ply, answer, sequel }] = suggestion.replies.likely;
      const chess = new Chess();
      chess.loadPgn(suggestionPgn('RookLift', suggestion));
      expect(chess.history().join(' ')).toBe(
        sansOf([...suggestion.line, ply, ...(sequel ? [answer, sequel] : [])]),
      );
      // Either of these makes a Lichess study face the player.
      const tag = suggestion.colour === 'white' ? 'White' : 'Black';
      expect([chess.turn(), chess.getHeaders()[tag]]).toEqual([suggestion.colour[0], 'RookLift']);
    }
  }
});

test('a stretch is more specialised than a familiar choice', () => {
  const stepUp = (style) =>
    mean(simulated.flatMap((sample) => suggestedTo(sample, style).suggestions.map((each) => each.stepUp)));
  expect(stepUp('stretch')).toBeGreaterThan(stepUp('familiar') + 0.3);
});

test('ten games get a starter repertoire that keeps their sound first moves', () => {
  const { starter, suggestions } = suggestedTo(
    player([
      ['white', 'd4 d5', 5],
      ['black', 'e4 c6', 5],
    ]),
  );
  expect(
    starter.map(({ kind, line, branchPly }) => [kind, ...sansOf(line.slice(0, branchPly + 1)).split(' ')]),
  ).toEqual([
    ['starter', 'd4'],
    ['starter', 'e4', 'c6'],
    ['starter', 'd4', expect.any(String)],
  ]);
  expect(suggestions).toEqual(starter.slice(0, 2));
});

test('the repertoire as PGN has its variations, and a name stays inside its tag', async () => {
  const { graphs } = player([ITALIAN, ['white', 'e4 c5 c3', 10]]);
  const text = repertoirePgn('a"]\n[Result "1-0', 'white', variationsOf(graphs, 'white'));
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
    expect(resolveOpening(model, name).moves, name).toEqual(moves);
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
  const report = openingReport(model, resolveOpening(model, 'e4'), player([ITALIAN]).sample);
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
  const { preparation, shared } = compare(first, scouted(second));
  expect(preparation.white.meetings).toMatchObject([{ chance: expect.closeTo(0.88, 2), warning: undefined }]);
  expect(sansOf(preparation.white.meetings[0].line)).toBe('e4 e5 Nf3 f6 Nxe5');
  expect(sansOf(preparation.black.meetings[0].line)).toBe('d4 f5 Bg5');
  expect(preparation.white.targets).toMatchObject([{ isLeak: true, novelty: undefined, games: 40 }]);
  expect(shared).toMatchObject([{ colour: 'white', games: [20, 4] }]);
});

test("a comparison warns of the asker's own mistake on its main line", () => {
  const comparison = compare(
    player([['black', DAMIANO, 20]]),
    scouted(player([['white', DAMIANO, 20]], { name: 'Second' })),
  );
  expect(plainEmbed(compareReply(comparison).embeds[2])).toMatch(
    /Careful: your 2…f6 is a mistake.*Play 2…Nc6/,
  );
});

test('no two screens name different moves for a simulated player', () => {
  for (const [i, each] of simulated.entries()) {
    const reports = {
      repertoire: repertoireOf(each),
      suggestions: [undefined, 'familiar', 'stretch'].map((style) => suggestedTo(each, style)),
      mistakes: mistakesOf(each),
      cards: cardsOf(each),
      comparison: compare(each, scouted(simulated.at(i - 1))),
    };
    expect(contradictions(reports)).toEqual([]);
  }
});

test('no suggestion builds on a move that a leak replaces', () => {
  const damiano = player([ITALIAN, ['black', 'e4 e5 Nf3 f6 Bc4 h6', 40, 8]]);
  const asBlack = suggestedTo(damiano).suggestions.filter(({ colour }) => colour === 'black');
  expect(asBlack.map(({ line, branchPly }) => sansOf(line.slice(0, branchPly + 1)))).toEqual([
    'e4 e5 Nf3 Nc6',
  ]);
});

test('a report on one colour or period gives the answer that the whole report gives', () => {
  const batches = [
    ['black', 'e4 c6', 30],
    ['black', 'e4 e6', 5],
  ];
  const answers = [{}, { period: 'week' }].map(
    (window) => player(batches, { window, hoursApart: 24 }).repertoire.plyAfter(parseLine('e4')).san,
  );
  expect(answers).toEqual(['c6', 'c6']);
});

const repeatedMistakes = (coached) =>
  ofKind(mistakesOf(coached).findings, 'position').map(({ mistakes }) => mistakes[0]);

test('a repair comes before any second weapon, and a chosen gambit is no repair', () => {
  const playing = (moves) =>
    player([ITALIAN, ['white', 'e4 c5 Nf3 d6 d4', 60], ['black', 'e4 e5 Nc3 Nf6', 60], ['black', moves, 4]]);
  expect(suggestedTo(playing(DAMIANO)).suggestions[0]).toMatchObject({
    isSecondWeapon: false,
    present: { ply: { san: 'f6' } },
  });
  const broken = (coached) => repeatedMistakes(coached).map(({ played }) => played.san);
  expect([DAMIANO, 'e4 e5 Nf3 f5'].map(playing).map(broken)).toEqual([['f6'], []]);
});

test('with a style too, no second weapon comes first without the repair above it', () => {
  const reports = simulated
    .map((coached) => ({ coached, ...suggestedTo(coached, 'stretch') }))
    .filter(({ suggestions }) => suggestions[0].isSecondWeapon)
    .filter(({ coached }) =>
      repeatedMistakes(coached).some(({ judgement, times }) => times >= 3 && judgement.verdict === 'mistake'),
    );
  expect(reports.length).toBeGreaterThan(0);
  expect(reports.filter(({ repair }) => !repair)).toHaveLength(0);
});
