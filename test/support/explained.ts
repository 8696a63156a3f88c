import { expect } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { explainMistake, explainMove } from '../../src/coach/explain/explain.js';
import { explainedJson } from '../../src/view/json/explain.js';
import { mistakeJson } from '../../src/view/json/mistakes.js';
import { faultsInExplained } from './claims/index.js';
import { faultInReason } from './reasons.js';

export function pliesAfter(moves, sans) {
  const all = `${moves} ${sans}`;
  expect(parseLine(all)).toHaveLength(all.split(' ').length);
  return parseLine(all).slice(moves.split(' ').length);
}

/** As if the engine had given these two lines, and scored the first that many centipawns lower. */
export function mistakeAfter(moves, playedLine, betterLine, centipawns) {
  const line = parseLine(moves);
  const [played, better] = [playedLine, betterLine].map((sans) => pliesAfter(moves, sans));
  const engineLines = { previous: line.at(-1), played, better };
  const judgement = { verdict: 'mistake', before: 0, after: -centipawns };
  const explanation = () => explainMistake(engineLines, judgement);
  return { line, played: played[0], better: better[0], judgement, engineLines, explanation };
}

export function explained(...lines) {
  const mistake = mistakeAfter(...lines);
  const { played: ply, judgement } = mistake;
  return { ...mistakeJson(mistake), ...explainedJson({ ply, judgement, mistake, merits: [] }) };
}

/** The first move of a good line. */
export function praised(moves, sans, score) {
  const line = pliesAfter(moves, sans);
  const merits = explainMove(parseLine(moves).at(-1), line, score);
  return explainedJson({ ply: line[0], judgement: { verdict: 'sound' }, merits });
}

export function expectConfirmed(json) {
  expect(faultsInExplained(json)).toEqual([]);
  if (json.reason) expect(faultInReason(json)).toBeUndefined();
}

export function expectTold(words, json) {
  expect(json.why).toContain(words);
  expectConfirmed(json);
}

export const kindsOf = (claims) => claims.map(({ kind }) => kind);

export const HANGING_KNIGHT = ['e4 e5 Nf3 Nc6 Bc4 Bc5', 'Ng5 Qxg5 O-O d6', 'c3 Nf6 d3 d6', 450];
export const SCHOLARS_MATE = ['e4 e5 Bc4 Nc6 Qh5', 'Nf6 Qxf7#', 'g6 Qf3 Nf6', 9999];
export const LOOSE_PAWN = ['e4 e5 Nf3', 'Bc5 Nxe5 d6 Nf3', 'Nc6 Bb5 a6', 130];
export const QUEEN_FORK = ['d4 c6 Bg5 d6', 'e3 Qa5+ Nc3 Qxg5 Nf3 Qa5', 'e4 Nf6 Nc3', 450];
export const PINNED_QUEEN = ['e4 d5 exd5 Qxd5 Nc3', 'Qc6 Bb5 Bd7 Bxc6 Nxc6 d4 e6', 'Qa5 d4 Nf6', 700];
export const ELEPHANT_TRAP = [
  'd4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5',
  'Nxd5 Nxd5 Bxd8 Bb4+ Qd2 Bxd2+ Kxd2 Kxd8 e4 Ne7',
  'e3 c6 Bd3 Be7',
  350,
];
