import { readFileSync } from 'node:fs';
import { decompress } from 'zstd-napi';
import { JUDGING_DEPTH, SCAN_DEPTH, scoreFor } from '../../src/chess/evaluation.js';
import { parseFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { lineOf, makePly } from '../../src/chess/line.js';
import { makeUci } from '../../src/chess/move.js';
import { LIMITS, lossOf } from '../../src/coach/judge.js';
import { readGameFile } from '../../src/games/files.js';
import { rankBy } from '../../src/stats/group.js';
import { hashText } from '../../src/stats/random.js';
import { dataPath } from './data.js';

export const PUZZLE_TAGS = [
  'fork',
  'pin',
  'skewer',
  'discoveredAttack',
  'trappedPiece',
  'hangingPiece',
  'intermezzo',
  'attraction',
  'deflection',
  'capturingDefender',
];

/** Moves 3 to 12. */
const PLIES = { from: 4, to: 24 };

/** The rules were tuned on the `tuning` half, so the figures are of the `test` half. */
function drawn(items, half, count) {
  return items
    .filter(({ id }) => hashText(id, 1) % 2 === (half === 'test' ? 0 : 1))
    .sort((a, b) => hashText(a.id) - hashText(b.id))
    .slice(0, count);
}

/** Each with its mistake as its one ply. */
export function allPuzzles(half, count, isWanted = () => true) {
  const rows = String(decompress(readFileSync(dataPath('opening-puzzles.csv.zst'))))
    .trim()
    .split('\n')
    .map((row) => row.split(','))
    .map(([id, fen, moves, rating, themes]) => ({
      id,
      fen,
      moves: moves.split(' '),
      rating: Number(rating),
      tags: themes.split(' '),
    }))
    .filter((row) => row.rating > 0 && isWanted(row));
  return drawn(rows, half, count).map((row) => {
    const board = parseFen(row.fen);
    const index = 2 * (Number(row.fen.split(' ')[5]) - 1) + Number(board.colourToMove === 'black');
    const move = legalMoves(board).find((each) => makeUci(each) === row.moves[0]);
    return { ...row, plies: [makePly(board, index, move)] };
  });
}

/** Those that are no mate and have one of the tags. */
export function puzzles(half, count) {
  return allPuzzles(
    half,
    count,
    ({ tags }) => !tags.includes('mate') && tags.some((tag) => PUZZLE_TAGS.includes(tag)),
  );
}

/** One ply of each game, out of those that `isWanted`. */
async function movesIn(file, half, count, isWanted) {
  const found = [];
  for await (const games of readGameFile(dataPath(file))) {
    for (const game of games) {
      const id = game.moves.slice(0, 40).join();
      const wanted = [...game.moves.slice(0, PLIES.to).keys()].filter(
        (i) => i >= PLIES.from && isWanted(game, i),
      );
      const index = wanted[hashText(id, 2) % wanted.length];
      const rating = game.players[index % 2 === 0 ? 'white' : 'black'].rating;
      if (wanted.length > 0) found.push({ id, rating, moves: game.moves.slice(0, index + 1) });
    }
  }
  return drawn(found, half, count).map((each) => ({ ...each, plies: lineOf(each.moves) }));
}

/** By Lichess's own evals. */
export function amateurMistakes(half, count) {
  return movesIn('lichess-rapid-evals.ndjson.zst', half, count, ({ evals = [] }, index) => {
    const scores = evals.slice(index - 1, index + 1).filter((each) => each !== null);
    const [before, after] = scores.map((each) => scoreFor(index % 2 === 0 ? 'white' : 'black', each));
    return scores.length === 2 && lossOf({ before, after }) >= LIMITS.mistake;
  });
}

export function mastersMoves(half, count) {
  return movesIn('masters.pgn.zst', half, count, () => true);
}

const TRIED_SUBSTITUTES = 2;

/** A sound move other than the better one, if a quick search of every move finds one. */
export async function soundSubstitute(analysis, judge, played, better) {
  const { before, index } = played;
  const scored = [];
  for (const move of legalMoves(before).filter((each) => each !== played.move && each !== better)) {
    const { centipawns } = await analysis.evalOf(before.after(move), SCAN_DEPTH);
    scored.push({ ply: makePly(before, index, move), score: scoreFor(before.colourToMove, centipawns) });
  }
  for (const { ply } of rankBy(scored, ({ score }) => score).slice(0, TRIED_SUBSTITUTES)) {
    await analysis.evalOf(ply.after, JUDGING_DEPTH);
    if (judge.isSound(ply)) return ply;
  }
  return undefined;
}
