import { remembered } from '../base/remember.js';
import type { Board } from './board.js';
import { boardAfter } from './fen.js';
import { legalMoves } from './legalMoves.js';
import type { Ply } from './line.js';
import type { Move } from './move.js';
import { type Path, plyAfter, wholeLine } from './path.js';
import { makeBoardCode, parseBoardCode } from './positionCode.js';

/** In an order that no change to the move generator can alter, since old buttons rest on it. */
function orderedMoves(board: Board): Move[] {
  return legalMoves(board).sort((a, b) => a - b);
}

/** Remembered, since the buttons of one message share nearly all of their plies. */
const digitOf: (ply: Ply) => { digit: bigint; base: bigint } = remembered(({ before, move }: Ply) => {
  const moves = orderedMoves(before);
  return { digit: BigInt(moves.indexOf(move) + 1), base: BigInt(moves.length + 1) };
});

/** One number, with a digit for each move: its place among the legal ones, from 1. That is about five bits. */
function movesCode(plies: readonly Ply[]): string {
  const number = plies.map(digitOf).reduceRight((later, { digit, base }) => later * base + digit, 0n);
  const hex = number.toString(16);
  return Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex').toString('base64url');
}

/** Of a path that is too long for `maxLength` characters, it holds as many of the last moves as fit. */
export function makePathCode(path: Path, maxLength: number): string {
  const { from, index, plies } = path;
  const code = movesCode(plies) + (wholeLine(path) ? '' : `.${makeBoardCode(from, index)}`);
  if (code.length <= maxLength || plies.length === 0) return code;
  // A ply takes under a character, so at least this many have to go.
  const dropped = Math.min(plies.length, code.length - maxLength);
  return makePathCode(
    { from: plies[dropped - 1].after, index: index + dropped, plies: plies.slice(dropped) },
    maxLength,
  );
}

/** Nothing unless the position and its moves are legal. */
export function parsePathCode(code: string): Path | undefined {
  const [ofMoves, ofBoard] = code.split('.');
  const start = ofBoard === undefined ? { board: boardAfter(), index: 0 } : parseBoardCode(ofBoard);
  if (!start) return undefined;
  const plies: Ply[] = [];
  const path = { from: start.board, index: start.index, plies };
  for (let number = BigInt(`0x0${Buffer.from(ofMoves, 'base64url').toString('hex')}`); number > 0n; ) {
    const moves = orderedMoves(plies.at(-1)?.after ?? start.board);
    const base = BigInt(moves.length + 1);
    const digit = Number(number % base);
    if (digit === 0) return undefined;
    plies.push(plyAfter(path, moves[digit - 1]));
    number /= base;
  }
  return path;
}
