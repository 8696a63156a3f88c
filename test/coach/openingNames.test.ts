import { expect, test } from 'vitest';
import { makeFen } from '../../src/chess/fen.js';
import { endOf, lineOf, movesOf, parseLine } from '../../src/chess/line.js';
import { classify } from '../../src/chess/replay.js';
import { browserView } from '../../src/coach/explorer/browser.js';
import { resolveOpening } from '../../src/coach/explorer/lookup.js';
import { OTHER_NAMES } from '../../src/coach/explorer/otherNames.js';
import { placeTyped } from '../../src/coach/explorer/place.js';
import { coachedPlayer } from '../../src/coach/player/coachedPlayer.js';
import { NO_GAMES } from '../../src/coach/player/sample.js';
import { briefText } from '../../src/view/briefWords.js';
import { plainText } from '../../src/view/plain.js';
import { browserReply } from '../../src/view/replies/browser.js';
import { taskReason } from '../../src/view/taskWords.js';
import { defaultModel } from '../support/games.js';
import { sansOf } from '../support/players.js';

const resolved = (typed) => resolveOpening(defaultModel(), typed);
const nameFor = (typed) => classify(resolved(typed).moves).name;

test('each of 80 other names or more opens its opening', () => {
  const pairs = Object.entries(OTHER_NAMES).flatMap(([name, others]) => others.map((other) => [other, name]));
  expect(pairs.length).toBeGreaterThanOrEqual(80);
  expect(pairs.map(([other]) => [other, nameFor(other)])).toEqual(pairs);
});

test('every full name opens itself', () => {
  const others = Object.values(OTHER_NAMES).flat();
  const names = defaultModel()
    .theory.lines.slice(0, 400)
    .map(({ name }) => name);
  expect(names.filter((name) => !others.includes(name) && nameFor(name) !== name)).toEqual([]);
});

test.each([
  ['the Spanish Game', 'Ruy Lopez'],
  ['Russian Defence', "Petrov's Defense"],
  ["Petroff's Defence", "Petrov's Defense"],
  ["Alekhine's Defence", 'Alekhine Defense'],
  ['Fried Liver Attack', 'Italian Game: Two Knights Defense, Fried Liver Attack'],
  ['Anti-Fried Liver', 'Italian Game: Anti-Fried Liver Defense'],
  ['QGD exchange', "Queen's Gambit Declined: Exchange Variation"],
  ['KID Saemisch', "King's Indian Defense: Sämisch Variation"],
  ['Spanish Berlin', 'Ruy Lopez: Berlin Defense'],
  ['Four Knights Spanish', 'Four Knights Game: Spanish Variation'],
  ['Open Sicilian', 'Sicilian Defense: Open'],
  ['Dragon', 'Sicilian Defense: Dragon Variation'],
  ['Accelerated Dragon', 'Sicilian Defense: Accelerated Dragon'],
  ['Slav', 'Slav Defense'],
  ['Meran', 'Semi-Slav Defense: Meran Variation'],
  ['Benoni', 'Benoni Defense'],
  ['Advance Caro', 'Caro-Kann Defense: Advance Variation'],
  ['Stonewall Attack', "Queen's Pawn Game: Stonewall Attack"],
  ['Grand Prix', 'Sicilian Defense: Grand Prix Attack'],
  ['Winawer', 'French Defense: Winawer Variation'],
  ['Danish', 'Danish Gambit'],
  ["King's Indian Mar del Plata", "King's Indian Defense: Orthodox Variation, Aronin-Taimanov Defense"],
  ['Marshall Defence', "Queen's Gambit Declined: Marshall Defense"],
  ['Marshall Attack', 'Ruy Lopez: Marshall Attack'],
])('"%s" is the %s', (typed, name) => {
  expect(nameFor(typed)).toBe(name);
});

test.each([
  ['Tarrasch', 'French Defense: Tarrasch Variation'],
  ['Stonewall', "Queen's Pawn Game: Stonewall Attack"],
  ["King's Indian", "King's Indian Attack"],
  ['Najdorf', undefined],
  ['QGD', undefined],
  ['Vienna Gambit', undefined],
  ['Ruy Lopez', undefined],
])('"%s" also offers %s', (typed, other) => {
  expect(resolved(typed).other?.name).toBe(other);
});

test.each([
  ['the Open Game', 'e4 e5'],
  ['Closed Game', 'd4 d5'],
  ['rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2', 'e4 e5'],
])('"%s" is %s', (typed, sans) => {
  expect(sansOf(lineOf(resolved(typed).moves))).toBe(sans);
});

test.each(['e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6', 'e4 e5 Nf3 Nc6 Bb5 a6 Rg1'])(
  'the FEN after %s finds that position',
  (sans) => {
    const fen = makeFen(endOf(parseLine(sans)));
    expect(makeFen(endOf(lineOf(resolved(fen).moves)))).toBe(fen);
  },
);

test.each(['8/8/8/4k3/8/8/8/4K2R w - - 0 1', 'rnbqkbnr/pppppppp/8/8/8/8 w'])('%s is no opening', (fen) => {
  expect(() => resolved(fen)).toThrow('unknownPosition');
});

test.each([
  ['Leningrad Dutch', 'black'],
  ["King's Indian", 'black'],
  ['Najdorf', 'black'],
  ['Alapin Sicilian', 'white'],
  ['Modern London', 'white'],
  ['1. d4 Nf6 2. c4 g6 3. Nc3', 'white'],
])('the lesson of "%s" is for %s', (typed, colour) => {
  const { place } = placeTyped(defaultModel(), typed);
  const { buttons } = browserReply(browserView(coachedPlayer(defaultModel(), NO_GAMES), place));
  expect(buttons.find(({ label }) => label === 'Show me').state[1]).toBe(colour[0]);
});

test('a position is named after neither the move played there nor the better one', () => {
  const after = (sans) => movesOf(parseLine(sans));
  const finding = { kind: 'position', colour: 'black', moves: after('e4 Nc6 d4 e6'), times: 3, cost: 1 };
  const task = { kind: 'task', moves: after('e4 Nc6 d4 e5'), reached: 4, finding };
  expect(plainText(taskReason(task, 0))).toMatch(/^Nimzowitsch Defense: you played 2…e6/);
  expect(plainText(briefText({ ...finding, moves: task.moves }))).toBe('2…e5 in the Nimzowitsch Defense');
});
