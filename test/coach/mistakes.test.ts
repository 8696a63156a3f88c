import { afterAll, beforeAll, expect, test } from 'vitest';
import { MISTAKES, runReport } from '../../src/app/reports/reports.js';
import { keysAfter } from '../../src/chess/fen.js';
import { movesOf, parseLine } from '../../src/chess/line.js';
import { ofKind } from '../../src/coach/findings/finding.js';
import { accuracyOf } from '../../src/coach/player/accuracy.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { findEngine } from '../../src/engine/find.js';
import { storeInMemory } from '../../src/engine/store.js';
import { Engine } from '../../src/engine/uci.js';
import { mistakesJson } from '../../src/view/json/mistakes.js';
import { defaultModel } from '../support/games.js';
import { namedMoves } from '../support/namedMoves.js';
import { player, sansOf } from '../support/players.js';
import { faultInReason } from '../support/reasons.js';
import { cardsOf, mistakesOf, repertoireOf, suggestedTo } from '../support/reports.js';

const DAMIANO = 'e4 e5 Nf3 f6';
const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';

const evaluator = new Evaluator([new Engine(findEngine('npm'), 100_000)], storeInMemory(), (failure) =>
  expect.fail(failure),
);
let report = null;

beforeAll(async () => {
  const { sample } = player([
    ['white', `${ITALIAN} c3`, 4],
    ['white', `${ITALIAN} Ng5`, 3],
    ['white', 'e4 e5 f4 exf4', 4],
    ...['Bc5 h3', 'Bc5 a3', 'Bc5 a4', 'h6 a3', 'a6 h3'].map((moves) => ['white', `e4 e5 Nf3 ${moves}`, 1]),
  ]);
  report = mistakesJson(
    await runReport(MISTAKES, { model: defaultModel, evaluator }, sample, {}, { onWork: () => {} }),
  );
}, 120_000);

afterAll(() => evaluator.close());

test("a repeated mistake has its counts, its reason and the player's own sound move", () => {
  expect(report.positions).toMatchObject([
    {
      colour: 'white',
      moves: ITALIAN.split(' '),
      played: 'Ng5',
      better: 'c3',
      times: 3,
      reached: 7,
      reason: { kind: 'losesMaterial', won: ['knight'] },
    },
  ]);
  expect(faultInReason(report.positions[0])).toBeUndefined();
});

test('a move that is missed in several positions is a theme, and one that opponents keep offering is unpunished', () => {
  expect(report.themes).toMatchObject([
    { colour: 'white', moves: ['e4', 'e5'], better: 'Nxe5', times: 5, shape: 'freeCapture' },
  ]);
  expect(report.unpunished).toMatchObject([{ offer: 'Bc5', better: 'Nxe5', times: 3, offeredTimes: 3 }]);
  // They are mostly the same games, so the player is told once.
  expect(
    [report.themes[0].id, report.unpunished[0].id].filter((id) => report.order.includes(id)),
  ).toHaveLength(1);
});

test('a chosen gambit stands apart, and last', () => {
  expect(report.gambits).toMatchObject([
    { name: "King's Gambit", played: 'f4', verdict: 'dubious', times: 4, score: 0.5 },
  ]);
  expect(report.order.at(-1)).toBe(report.gambits[0].id);
});

const positionsOf = (batches, options) =>
  ofKind(mistakesOf(player(batches, options)).findings, 'position').map(({ mistakes: [mistake] }) =>
    sansOf([...mistake.line, mistake.played]),
  );

test('a habit is found, and a costlier joke that was dropped is not', () => {
  expect(
    positionsOf([
      ['white', 'e4 e5 Ke2', 6],
      ['white', 'e4 e5 Nf3', 60],
      ['black', DAMIANO, 4],
    ]),
  ).toEqual([DAMIANO]);
});

test("an opponent's gambit is not the player's, and a gambit is named once", () => {
  const gambits = (batches) => ofKind(mistakesOf(player(batches)).findings, 'gambit').map(({ name }) => name);
  expect(
    gambits([
      ['black', 'e4 e5 f4 exf4 Nf3 g5', 9],
      ['white', 'd4 d5 c4', 9],
    ]),
  ).toEqual([]);
  expect(gambits([['white', 'e4 c5 d4 cxd4 c3 dxc3 Nxc3', 9]])).toEqual(['Smith-Morra Gambit']);
});

test('a move that is played on purpose is corrected on no screen', () => {
  const batches = [
    ['white', ITALIAN, 40],
    ['black', 'e4 e5 Nc3 Nf6', 30],
    ['black', DAMIANO, 40, 8],
  ];
  const namedThere = (options) => {
    const coached = player(batches, options);
    return namedMoves({
      repertoire: repertoireOf(coached),
      suggestions: [suggestedTo(coached)],
      cards: cardsOf(coached),
      mistakes: mistakesOf(coached),
      comparison: { preparation: {} },
    }).filter(({ ply }) => ply.before.key() === played.before.key());
  };
  const [{ played }] = mistakesOf(player(batches)).findings[0].mistakes;
  expect(namedThere({}).map(({ screen }) => screen)).toEqual(
    expect.arrayContaining(['leaks', 'suggest', 'drill', 'mistakes']),
  );
  expect(namedThere({ chosen: { deliberate: new Map([[played.before.key(), played.move]]) } })).toEqual([]);
});

/** Simulated: every position is level, but for the last of these lines, which has White's score. */
function scanEvals(scores) {
  const byKey = new Map(
    Object.entries(scores).map(([sans, score]) => [keysAfter(movesOf(parseLine(sans))).at(-1), score]),
  );
  return (key) => ({ centipawns: byKey.get(key) ?? 0, bestLine: [] });
}

test("accuracy is the loss a move, beside the opponents', and its change is since last month", () => {
  const accuracy = accuracyOf(
    player(
      [
        ['black', DAMIANO, 30],
        ['black', 'e4 e5 Nf3 Nc6', 30],
      ],
      { hoursApart: 24, scanEvals: scanEvals({ [DAMIANO]: 110 }) },
    ),
  );
  // 110 centipawns are 0.0998 of the winning chances, given up on one move of two.
  expect(accuracy).toMatchObject({
    games: 60,
    loss: { value: 0.025 },
    peerLoss: { value: 0 },
    change: { by: -0.0499, margin: 0 },
  });
});

test('once the games are scanned, a leak rests on the position and not on the results', () => {
  const batches = [
    ['white', ITALIAN, 40, 4],
    ['black', 'e4 e5 Nc3 Nf6', 30],
    ['black', DAMIANO, 20, 16],
  ];
  const leaks = (options) =>
    repertoireOf(player(batches, options)).leaks.map(({ colour, basis }) => [colour, basis]);
  expect(leaks({})).toEqual([['white', 'results']]);
  expect(leaks({ scanEvals: scanEvals({ [DAMIANO]: 200, [ITALIAN]: 35, 'e4 e5 Nc3 Nf6': 30 }) })).toEqual([
    ['black', 'position'],
  ]);
});
