import { drawn, drawPuzzles, hasNamedTactic, isMistakeAt, moveIn } from '../../src/app/score/samples.js';
import { JUDGING_DEPTH, SCAN_DEPTH, scoreFor } from '../../src/chess/evaluation.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { lineOf, makePly } from '../../src/chess/line.js';
import { readGameFile } from '../../src/games/files.js';
import { rankBy } from '../../src/stats/group.js';
import { dataPath } from './data.js';

export function allPuzzles(half, count, isWanted = () => true) {
  return drawPuzzles(dataPath('opening-puzzles.csv.zst'), half, count, isWanted);
}

export function puzzles(half, count) {
  return allPuzzles(half, count, hasNamedTactic);
}

/** One ply of each game, out of those that `isWanted`. */
async function movesIn(file, half, count, isWanted) {
  const found = [];
  for await (const games of readGameFile(dataPath(file)))
    found.push(...games.flatMap((game) => moveIn(game, isWanted)));
  return drawn(found, half, count).map((each) => ({ ...each, plies: lineOf(each.moves) }));
}

export function amateurMistakes(half, count) {
  return movesIn('lichess-rapid-evals.ndjson.zst', half, count, isMistakeAt);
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
