import { afterAll, beforeAll, expect, it } from 'vitest';
import { moverAt, opposite } from '../../src/chess/colour.js';
import { DEEPER_DEPTH, JUDGING_DEPTH } from '../../src/chess/evaluation.js';
import { boardAfter } from '../../src/chess/fen.js';
import { endOf, lineOf } from '../../src/chess/line.js';
import { origin, target } from '../../src/chess/move.js';
import { numberedMove } from '../../src/chess/notation.js';
import { KING, PAWN, PIECE_LETTERS, roleOf } from '../../src/chess/piece.js';
import { makeSquare } from '../../src/chess/square.js';
import { LIMITS } from '../../src/coach/judge.js';
import { mirroredText } from '../../src/coach/plans/guide/mirror.js';
import { noteOn, openingNotes } from '../../src/coach/plans/guide/openings.js';
import { structureDefinitions, structureOf } from '../../src/coach/plans/guide/structures.js';
import { readGameFile } from '../../src/games/files.js';
import { DAY_FILES, dataPath } from './data.js';
import { openAnalysis } from './engine.js';
import { lossAt } from './laterGames.js';

/** A plan's move is really played if masters make it later in this share of the games, and in this many. */
const PLAYED = { share: 0.05, games: 3 };
const AFTER_MOVE_8 = 16;
/** Where a master's game is asked for its structure. */
const STRUCTURE_PLIES = [12, 16, 20, 24];

let analysis = null;
beforeAll(() => {
  analysis = openAnalysis();
});
afterAll(() => analysis.close());

const partsOf = (note, kind) => note.parts.filter((part) => part.kind === kind);

/** As a plan names it: no check, and no origin or capture sign for a piece. */
function planSan(board, move) {
  const [from, to] = [origin(move), target(move)].map(makeSquare);
  const role = roleOf(board.squares[origin(move)]);
  if (role === KING && Math.abs(origin(move) - target(move)) === 2) return to[0] === 'g' ? 'O-O' : 'O-O-O';
  if (role !== PAWN) return PIECE_LETTERS[role] + to;
  return from[0] === to[0] ? to : `${from[0]}x${to}`;
}

it('calls a move sound or a mistake only where the engine agrees', async () => {
  const plies = new Map();
  for (const note of openingNotes().values())
    for (const ply of partsOf(note, 'line').flatMap((part) => part.plies))
      plies.set(`${ply.before.key()} ${ply.move} ${ply.isMistake}`, { name: note.name, ply });
  const refuted = [];
  for (const { name, ply } of plies.values()) {
    const lossBy = (depth) => (ply.san.endsWith('#') ? 0 : lossAt(analysis, ply, depth));
    const agrees = (loss) => loss >= LIMITS.mistake === ply.isMistake;
    if (agrees(await lossBy(JUDGING_DEPTH))) continue;
    const loss = await lossBy(DEEPER_DEPTH);
    if (!agrees(loss)) refuted.push(`${name}: ${numberedMove(ply)} loses ${loss.toFixed(3)}`);
  }
  const mistakes = [...plies.values()].filter(({ ply }) => ply.isMistake).length;
  console.log(`${plies.size} moves in lines, of which ${mistakes} are called mistakes`);
  expect(refuted).toEqual([]);
});

it('names as plans only moves that masters play from that opening, or in that structure', async () => {
  const notes = [
    ...openingNotes().values(),
    ...structureDefinitions()
      .map(({ structure }) => structure)
      .filter(({ isMirrored }) => !isMirrored)
      .map(({ note }) => note),
  ];
  const tallies = new Map(
    notes.map((note) => [
      note.name,
      { games: 0, plans: partsOf(note, 'plan').map((plan) => ({ ...plan, made: 0 })) },
    ]),
  );
  for await (const games of readGameFile(dataPath('masters.pgn.zst'))) {
    for (const { moves } of games) {
      const board = boardAfter();
      const reached = new Map();
      const lastMade = { white: new Map(), black: new Map() };
      for (const [index, move] of moves.entries()) {
        lastMade[moverAt(index)].set(planSan(board, move), index);
        board.play(move);
        const structure = STRUCTURE_PLIES.includes(index + 1) ? structureOf(board) : undefined;
        for (const found of [openingNotes().get(board.key()), structure])
          if (found && !reached.has(found.name))
            reached.set(found.name, { index, isMirrored: found.isMirrored });
      }
      for (const [name, { index, isMirrored }] of reached) {
        const tally = tallies.get(name);
        tally.games++;
        for (const plan of tally.plans) {
          const san = plan.san.replace(/^([KQRBN])x/, '$1');
          const made = isMirrored
            ? lastMade[opposite(plan.colour)].get(mirroredText(san))
            : lastMade[plan.colour].get(san);
          if (made > index) plan.made++;
        }
      }
    }
  }
  const plans = [...tallies].flatMap(([name, { games, plans: own }]) =>
    own.map((plan) => ({ ...plan, name, games })),
  );
  const shares = plans.map(({ made, games }) => made / games).sort((a, b) => a - b);
  console.log(
    `${plans.length} plan moves; the median is made in ${shares[shares.length >> 1].toFixed(2)} of games`,
  );
  const unplayed = plans.filter(({ made, games }) => made < Math.max(PLAYED.games, PLAYED.share * games));
  expect(
    unplayed.map(({ name, colour, san, made, games }) => `${name}: ${colour} ${san}, ${made} of ${games}`),
  ).toEqual([]);
});

it("covers amateurs' games, in a file that played no part in choosing the entries", async () => {
  const counts = { games: 0, exact: 0, positions: 0, noted: 0, pastMove2: 0, structured: 0 };
  for await (const games of readGameFile(DAY_FILES[3])) {
    for (const { moves } of games) {
      const line = lineOf(moves.slice(0, AFTER_MOVE_8));
      const note = noteOn(line);
      counts.games++;
      if (note?.index > 0) counts.exact++;
      if (note?.index > 3) counts.pastMove2++;
      if (line.length < AFTER_MOVE_8) continue;
      counts.positions++;
      if (note) counts.noted++;
      if (structureOf(endOf(line))) counts.structured++;
    }
  }
  console.log(counts);
  expect(counts.exact / counts.games).toBeGreaterThanOrEqual(0.95);
  expect(counts.noted / counts.positions).toBeGreaterThanOrEqual(0.9);
  expect(counts.structured / counts.positions).toBeGreaterThanOrEqual(0.75);
});
