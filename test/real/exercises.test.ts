import { readdirSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { makeExercises, solved } from '../../src/app/exercises/make.js';
import { fileSample } from '../../src/app/player/fileSample.js';
import { coach, scanOpenings } from '../../src/app/reports/analysis.js';
import { atOnce } from '../../src/base/steps.js';
import { moverAt } from '../../src/chess/colour.js';
import { boardAfter, keysAfter } from '../../src/chess/fen.js';
import { USUAL_MIX } from '../../src/coach/exercises/exercise.js';
import { historySteps } from '../../src/coach/findings/history.js';
import { skillIn, skillSteps } from '../../src/coach/findings/skills.js';
import { structureOf } from '../../src/coach/plans/guide/structures.js';
import { structureIn } from '../../src/coach/plans/reachedStructures.js';
import { mean, sum } from '../../src/stats/describe.js';
import { byFrequency, countEach } from '../../src/stats/group.js';
import { meanWithMargin } from '../../src/stats/margin.js';
import { seededRandom } from '../../src/stats/random.js';
import { dataPath, playerOf } from './data.js';
import { openAnalysis } from './engine.js';
import { lossAt } from './laterGames.js';

/** The rules were tuned on Lichess_1300_a, and Lichess_1880_a is the same person as another file. */
const FILES = readdirSync(dataPath('histories')).filter((file) => !/_1300_|_1880_/.test(file));
const EXERCISED = /_780_|_1120_|_1390_|_1580_|_1810_|_1980_/;
const GAMES = 120;

const analysis = openAnalysis();
afterAll(() => analysis.close());

const sampleIn = (file, maxGames) => fileSample([dataPath('histories', file)], playerOf(file), { maxGames });
const ownTwo = (colour, moves) =>
  `${colour} ${moves.slice(0, 4).filter((_, ply) => moverAt(ply) === colour)}`;

test("exercises hold at depth 16, are new, varied, and in the player's own openings", async () => {
  const [holds, fails, isOwn, isNew, answers, kinds] = [[], [], [], [], [], []];
  for (const file of FILES.filter((each) => EXERCISED.test(each))) {
    const whole = await sampleIn(file, 3000);
    const player = coach(analysis, await sampleIn(file, 300));
    const request = { count: 20, mix: USUAL_MIX, rating: player.peerGroup.rating, random: seededRandom(1) };
    const made = (await makeExercises(analysis, player, request)).map((each) => solved(analysis, each));
    const met = new Set(whole.games.flatMap(({ game }) => keysAfter(game.moves.slice(0, 30))));
    const openings = new Set(player.sample.games.map(({ colour, game }) => ownTwo(colour, game.moves)));
    expect(made).toHaveLength(20);
    answers.push(new Set(made.map(({ answer }) => answer.san)).size);
    for (const { exercise, answer, trick } of made) {
      holds.push(Number((await lossAt(analysis, answer, 16)) < 0.03));
      if (trick) fails.push(Number((await lossAt(analysis, trick.played, 16)) >= 0.05));
      isOwn.push(Number(openings.has(ownTwo(answer.before.colourToMove, exercise.moves))));
      isNew.push(Number(!met.has(answer.before.key())));
      kinds.push(exercise.kind);
    }
  }
  const figures = { holds: mean(holds), fails: mean(fails), isOwn: mean(isOwn), isNew: mean(isNew) };
  console.log(figures, `${holds.length} exercises, ${fails.length} with a trick`, answers, countEach(kinds));
  expect(figures.holds).toBeGreaterThanOrEqual(0.97);
  expect(figures.fails).toBeGreaterThanOrEqual(0.9);
  expect(figures.isOwn).toBeGreaterThanOrEqual(0.9);
  expect(figures.isNew).toBeGreaterThanOrEqual(0.7);
  expect(Math.min(...answers)).toBeGreaterThanOrEqual(12);
});

test("a player's top three skills and structures hold more of their later loss than chance would give", async () => {
  const players = [];
  for (const file of FILES) {
    const whole = await sampleIn(file, 2 * GAMES);
    const [later, earlier] = [whole.games.slice(0, GAMES), whole.games.slice(GAMES)].map((games) =>
      coach(analysis, { ...whole, games, earlier: [] }),
    );
    await scanOpenings(analysis, later, whole.games, () => {});
    const { measures } = atOnce(skillSteps(atOnce(historySteps(earlier))));
    const structures = earlier.sample.games.flatMap((game) => structureIn(game)?.name ?? []);
    players.push({
      skill: measures.slice(0, 3).map(({ skill }) => skill),
      structure: byFrequency(structures).slice(0, 3),
      losses: atOnce(historySteps(later)).own.map((suspect) => ({
        loss: suspect.loss,
        skill: skillIn(suspect),
        structure: structureOf(boardAfter(suspect.line.map(({ move }) => move)))?.name,
      })),
    });
  }
  for (const key of ['skill', 'structure']) {
    const shareIn = ({ losses }, given) =>
      sum(losses.map((each) => (given.includes(each[key]) ? each.loss : 0))) /
      sum(losses.map(({ loss }) => loss));
    const othersOf = (player) => players.filter((each) => each !== player);
    const own = players.map((player) => shareIn(player, player[key]));
    const another = players.map((player) =>
      mean(othersOf(player).map((other) => shareIn(player, other[key]))),
    );
    const common = players.map((player) =>
      shareIn(player, byFrequency(othersOf(player).flatMap((other) => other[key])).slice(0, 3)),
    );
    const lead = (baseline) =>
      meanWithMargin(
        own.map((share, i) => share - baseline[i]),
        3,
      );
    console.log(key, players.length, {
      own: meanWithMargin(own, 3),
      another: mean(another),
      overAnother: lead(another),
      common: mean(common),
      overCommon: lead(common),
    });
    // Three of ten skills, or of 35 structures, picked blindly.
    const named = mean(
      players.map((player) =>
        shareIn(
          player,
          player.losses.flatMap((each) => each[key] ?? []),
        ),
      ),
    );
    expect(mean(own)).toBeGreaterThan((named * 3) / (key === 'skill' ? 10 : 35));
  }
});
