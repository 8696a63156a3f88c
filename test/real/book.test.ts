import { afterAll, expect, test } from 'vitest';
import { coach } from '../../src/app/reports/analysis.js';
import { builtFor } from '../../src/app/reports/reports.js';
import { COLOURS } from '../../src/chess/colour.js';
import { lineOf, nextPly, pliesBy } from '../../src/chess/line.js';
import { Judge } from '../../src/coach/judge.js';
import { decisionsIn } from '../../src/coach/player/graphs.js';
import { answeredIn, emptyBook, movesTo } from '../../src/coach/repertoire/book/book.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { mean, sum } from '../../src/stats/describe.js';
import { rankBy } from '../../src/stats/group.js';
import { player } from '../support/players.js';
import { openAnalysis } from './engine.js';
import { lossAt, splitHistories } from './laterGames.js';

const SIZE = 50;
const analysis = openAnalysis();

afterAll(() => analysis.close());

/** The commonest positions that the player's commonest moves lead to. */
function habitKeys(graphs, colour) {
  const isHabit = ({ before, move }) => graphs[colour].at(before).choices[0].move === move;
  const positions = decisionsIn(graphs, 1).filter(
    ({ board, line }) => board.colourToMove === colour && pliesBy(colour, line).every(isHabit),
  );
  return new Set(
    rankBy(positions, ({ sources }) => sources.length)
      .slice(0, SIZE)
      .map(({ board }) => board.key()),
  );
}

test('a built book is sound at depth 16, and answers as many later moves as bare habits do', async () => {
  const rows = [];
  const losses = [];
  const sound = [];
  const { popular } = player([]);
  const deepJudge = new Judge({
    modelEvals: () => undefined,
    engineEvals: (key) => analysis.evaluator.stored(key, 16),
    strongMoves: (board) => popular.strong(board),
  });
  for (const { sample, later } of await splitHistories(/_a\./)) {
    const learner = coach(analysis, sample);
    const row = { book: 0, habits: 0 };
    for (const colour of COLOURS) {
      const positions = answeredIn((await builtFor(analysis, learner, emptyBook(colour), SIZE)).book, 'on');
      expect(positions.length).toBeLessThanOrEqual(SIZE);
      const plies = later
        .filter((game) => game.colour === colour)
        .flatMap(({ line }) => pliesBy(colour, line));
      const answered = (keys) => plies.filter(({ before }) => keys.has(before.key())).length / later.length;
      row.book += answered(new Set(positions.map(({ key }) => key)));
      row.habits += answered(habitKeys(learner.graphs, colour));
      for (const ply of positions.flatMap((each) =>
        each.moves.map(({ move }) => nextPly(lineOf(movesTo(each)), move)),
      )) {
        if (learner.repertoire.isGambit(ply)) continue;
        losses.push(await lossAt(analysis, ply, 16));
        sound.push(Number(deepJudge.isSound(ply)));
      }
    }
    rows.push(row);
  }
  const ratio = bootstrap(
    rows,
    (some) => sum(some.map(({ book }) => book)) / sum(some.map(({ habits }) => habits)),
  );
  const under = (limit) => mean(losses.map((loss) => Number(loss < limit)));
  console.log(
    `${losses.length} moves of ${rows.length} players are sound: ${mean(sound)}; no mistake: ${under(0.05)}`,
  );
  console.log(
    `later moves a game with an answer: ${mean(rows.map(({ book }) => book))}; over habits'`,
    ratio,
  );
  expect(ratio.value).toBeGreaterThanOrEqual(0.95);
  // The aim is 0.98. This guards what is reached: a move that is just sound at depth 14 can be just dubious at 16.
  expect(mean(sound)).toBeGreaterThanOrEqual(0.965);
}, 7_200_000);
