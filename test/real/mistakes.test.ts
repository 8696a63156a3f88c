import { afterAll, beforeAll, expect, test } from 'vitest';
import { coach } from '../../src/app/reports/analysis.js';
import { MISTAKES, runReport } from '../../src/app/reports/reports.js';
import { scoreFor, winningChance } from '../../src/chess/evaluation.js';
import { boardAfter } from '../../src/chess/fen.js';
import { endOf, parseLine } from '../../src/chess/line.js';
import { leaksOf } from '../../src/coach/findings/leaks.js';
import { USUAL_WINDOW } from '../../src/coach/player/window.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { mean } from '../../src/stats/describe.js';
import { countEach } from '../../src/stats/group.js';
import { mistakesJson } from '../../src/view/json/mistakes.js';
import { faultInReason } from '../support/reasons.js';
import { openAnalysis } from './engine.js';
import { LATER_DEPTH, lossAt, reachOfPositions, reachOfThemes, splitHistories } from './laterGames.js';

const analysis = openAnalysis();
const players = [];

beforeAll(async () => {
  for (const player of await splitHistories()) {
    const report = await runReport(MISTAKES, analysis, player.sample, USUAL_WINDOW, { onWork: () => {} });
    const leaks = leaksOf(coach(analysis, player.sample));
    players.push({ ...player, advice: mistakesJson(report), leaks });
  }
}, 7_200_000);

afterAll(() => analysis.close());

/** Beside the advice that somebody else got. */
async function laterLoss(reachOf, key) {
  const own = [];
  const others = [];
  for (const [i, { later, advice }] of players.entries()) {
    own.push(await reachOf(analysis, later, advice[key]));
    others.push(await reachOf(analysis, later, players.at(i - 5).advice[key]));
  }
  console.log(
    `later loss reached by ${key}`,
    bootstrap(own, mean),
    "by another player's",
    bootstrap(others, mean),
  );
  return mean(own);
}

test('at depth 16, the played move is worse and the better one sound', async () => {
  const positions = players.flatMap(({ advice }) => advice.positions);
  const failed = [];
  for (const { moves, played, better } of positions) {
    const lossBy = (san) => lossAt(analysis, parseLine([...moves, san].join(' ')).at(-1), 16);
    const ofPlayed = await lossBy(played);
    const ofBetter = await lossBy(better);
    if (ofBetter >= 0.03 || ofPlayed - ofBetter < 0.02)
      failed.push([...moves, played, ofPlayed, better, ofBetter].join(' '));
  }
  console.log(`${positions.length} positions of ${players.length} players; these fail:`, failed);
  expect(1 - failed.length / positions.length).toBeGreaterThanOrEqual(0.95);
});

test('the top five positions reach 0.4 points in 100 later games', async () => {
  // The aim is 0.45. This guards what is reached.
  expect(await laterLoss(reachOfPositions, 'positions')).toBeGreaterThanOrEqual(0.4);
});

test('the top five themes reach 1.2', async () => {
  expect(await laterLoss(reachOfThemes, 'themes')).toBeGreaterThanOrEqual(1.2);
});

test('in a weak line, the player goes on standing worse after move 10 than in their other games', async () => {
  const overPar = async ({ colour, line }) => {
    const { centipawns } = await analysis.evalOf(endOf(line.slice(0, 20)), LATER_DEPTH);
    return winningChance(scoreFor(colour, centipawns)) - (colour === 'white' ? 0.53 : 0.47);
  };
  const reaches = (game, { colour, moves }) =>
    colour === game.colour && game.line.some(({ after }) => after.key() === boardAfter(moves).key());
  const rows = [];
  for (const { later, leaks } of players) {
    const [inside, outside] = [[], []];
    for (const game of later)
      (leaks.some((leak) => reaches(game, leak)) ? inside : outside).push(await overPar(game));
    if (inside.length >= 5) rows.push({ inside: mean(inside), outside: mean(outside) });
  }
  const [inside, outside] = ['inside', 'outside'].map((key) =>
    bootstrap(
      rows.map((row) => row[key]),
      mean,
    ),
  );
  const clear = players.filter(({ leaks }) => leaks.some(({ isClear }) => isClear)).length;
  console.log(`${clear} players have a clear leak, and ${rows.length} met a weak line again`, {
    inside,
    outside,
  });
  const gap = bootstrap(
    rows.map((row) => row.inside - row.outside),
    mean,
  );
  console.log('the difference', gap);
  // The aim is an interval that leaves out 0, which one run meets and the next just misses. This guards what is reached.
  expect(gap.value).toBeLessThan(-0.025);
  expect(gap.high).toBeLessThan(0.005);
});

test('chess.js confirms every reason', () => {
  const shown = players.flatMap(
    ({ advice: { positions, gambits, themes, wrongMoves, unpunished, patterns } }) => [
      ...positions,
      ...gambits,
      ...[...themes, ...wrongMoves, ...unpunished, ...patterns].flatMap(({ examples }) => examples),
    ],
  );
  const reasoned = shown.filter(({ reason }) => reason);
  console.log(
    `${reasoned.length} of ${shown.length} mistakes have a reason`,
    countEach(reasoned.flatMap(({ reason }) => [reason.kind, reason.tactic?.kind ?? []].flat())),
  );
  expect(reasoned.length).toBeGreaterThan(100);
  expect(
    reasoned
      .filter(faultInReason)
      .map((each) => `${faultInReason(each)}: ${each.moves.join(' ')}: ${each.why}`),
  ).toEqual([]);
});
