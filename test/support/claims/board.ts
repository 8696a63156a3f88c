import { Chess, SQUARES } from 'chess.js';

export const LETTERS = { pawn: 'p', knight: 'n', bishop: 'b', rook: 'r', queen: 'q', king: 'k' };
export const VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 100 };
export const CENTRE = ['d4', 'e4', 'd5', 'e5'];

export class Untrue extends Error {}

export function need(holds, otherwise) {
  if (!holds) throw new Untrue(otherwise);
}

export const board = (fen) => new Chess(fen, { skipValidation: true });
export const other = (side) => (side === 'w' ? 'b' : 'w');
export const turn = (fen) => fen.split(' ')[1];
export const isSamePosition = (a, b) => `${a.split(' ', 3)}` === `${b.split(' ', 3)}`;
export const isSameMove = (a, b) => a.color === b.color && a.lan === b.lan;
export const file = (square) => square.charCodeAt(0) - 97;
export const rank = (square, side = 'w') => (side === 'w' ? Number(square[1]) : 9 - Number(square[1]));
export const offCentre = (square) => Math.abs(file(square) - 3.5) - 0.5;
/** White's square, or its mirror for Black. */
export const own = (square, side) => `${square[0]}${rank(square, side)}`;
export const worth = ({ role }) => VALUES[LETTERS[role]];
export const taken = (move) => VALUES[move?.captured] ?? 0;
export const isCheck = (move) => /[+#]/.test(move.san);
export const isMate = (move) => move.san.endsWith('#');
export const isCastling = (move) => move.san.startsWith('O-O');
export const isPush = (move) => move.piece === 'p' && !move.captured;
export const retakes = (first, second) =>
  Boolean(first?.captured && second?.captured && first.to === second.to);
export const attackers = (fen, square, side) => board(fen).attackers(square, side);
export const mayCastle = (fen, side) => Object.values(board(fen).getCastlingRights(side)).includes(true);
export const pieces = (fen, color, type) => board(fen).findPiece({ color, type });
export const kingOf = (fen, side) => pieces(fen, side, 'k')[0];
export const pawnsOn = (fen, side, square) => pieces(fen, side, 'p').filter((each) => each[0] === square[0]);
export const movesOf = (fen, square) => board(fen).moves({ square, verbose: true });

export function play(fen, sans) {
  const chess = board(fen);
  return sans.map((san) => {
    try {
      return chess.move(san, { strict: true });
    } catch {
      throw new Untrue(`${san} is illegal`);
    }
  });
}

/** Nothing if it is illegal. */
export function attempt(fen, move) {
  try {
    return board(fen).move(
      typeof move === 'string' ? move : { from: move.from, to: move.to, promotion: 'q' },
    );
  } catch {
    return undefined;
  }
}

export function withTurn(fen, side) {
  const [placement, , castling] = fen.split(' ');
  return turn(fen) === side ? fen : `${placement} ${side} ${castling} - 0 1`;
}

export function without(fen, square) {
  const chess = board(fen);
  chess.remove(square);
  return chess.fen();
}

export function stands(fen, { role, square }, side) {
  const piece = board(fen).get(square);
  return piece !== undefined && piece.type === LETTERS[role] && piece.color === side;
}

export function hits(fen, from, to) {
  const piece = board(fen).get(from);
  return piece !== undefined && attackers(fen, to, piece.color).includes(from);
}

/** The attackers, with those lined up behind them. */
export function battery(fen, square, side) {
  const front = attackers(fen, square, side);
  return front.length > 0 ? [...front, ...battery(front.reduce(without, fen), square, side)] : [];
}

export const reach = (fen, from) => SQUARES.filter((to) => !board(fen).get(to) && hits(fen, from, to));

/** What the move nets if both sides then take on its square for as long as that pays. */
export const profit = (move) =>
  taken(move) + (VALUES[move.promotion] ?? 1) - 1 - loot(move.after, move.to, other(move.color));

/** What that side would net by taking on the square. */
export function loot(fen, square, side) {
  const chess = board(fen);
  if (chess.get(square)?.color !== other(side)) return 0;
  if (chess.get(square).type === 'k') return chess.isAttacked(square, side) ? VALUES.k : 0;
  const passed = fen.split(' ')[3];
  const isPassing = turn(fen) === side && passed === `${square[0]}${rank(square) + (side === 'w' ? 1 : -1)}`;
  const captures = [square, ...(isPassing ? [passed] : [])].flatMap((to) =>
    chess.attackers(to, side).map((from) => attempt(withTurn(fen, side), { from, to })),
  );
  return Math.max(0, ...captures.filter((move) => move?.captured).map(profit));
}

/** Whether only `front` keeps `slider` from `behind`. */
export const shields = (fen, slider, front, behind) =>
  !hits(fen, slider, behind) && hits(without(fen, front), slider, behind);

export function lead(fen, side) {
  const men = board(fen).board().flat().filter(Boolean);
  return men.reduce((sum, { type, color }) => sum + VALUES[type] * (color === side ? 1 : -1), 0);
}

export function atHome(fen, side) {
  const homes = { b1: 'knight', g1: 'knight', c1: 'bishop', f1: 'bishop' };
  return Object.entries(homes)
    .filter(([square, role]) => stands(fen, { role, square: own(square, side) }, side))
    .map(([square]) => own(square, side));
}

export const develops = ({ before, from, color }) => atHome(before, color).includes(from);
export const hasPair = (fen, side) => pieces(fen, side, 'b').length > 1;

export const isBeside = (a, b) => Math.max(Math.abs(file(a) - file(b)), Math.abs(rank(a) - rank(b))) === 1;

/** Those that the side could give if it were to move. */
export function mates(fen, side) {
  const position = withTurn(fen, side);
  return board(position)
    .moves()
    .filter((san) => san.endsWith('#'))
    .map((san) => attempt(position, san));
}
