import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { capturedRole, movedRole, pawnValue } from '../../chess/material.js';
import { type Move, origin, target } from '../../chess/move.js';
import { EMPTY, otherSide, PAWN, sideOf } from '../../chess/piece.js';
import { sum } from '../../stats/describe.js';
import { scramble } from '../../stats/random.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

/** What says how likely a player is to make a move. */
export const FEATURES = [
  'allGames',
  'lastVisits',
  'peers',
  'peersIfNew',
  'sameSetUp',
  'sameSetUpIfNew',
  'anyPosition',
  'anyPositionIfNew',
  'captures',
  'escapes',
  'canBeTaken',
] as const;

export interface Featured {
  readonly move: Move;
  /** In the order of `FEATURES`. */
  readonly values: readonly number[];
}

/** Eight moves each. */
export const PREDICTED_PLIES = 16;

const HALF_LIFE = { all: 400, visits: 3, setUp: 100 };
/** Added to a share before its logarithm is taken. */
const FLOOR = { peers: 0.004, setUp: 0.02, anyPosition: 0.004 };

/** Weighted counts of moves. */
type Counts = Map<Move, number>;

function add(counts: Counts, move: Move, weight: number): Counts {
  return counts.set(move, (counts.get(move) ?? 0) + weight);
}

/** Where the mover's own pieces stand, whatever the other side has done. Many players have a system. */
function setUpOf({ squares, turn }: Board): number {
  let key = 0;
  for (let square = 0; square < 64; square++)
    if (squares[square] !== EMPTY && sideOf(squares[square]) === turn)
      key ^= scramble(64 * squares[square] + square);
  return key;
}

/** For one player's games with one colour. */
export function featuresOf({ graphs, popular }: CoachedPlayer, colour: Colour): (board: Board) => Featured[] {
  const games = graphs[colour].sources;
  const ages = new Map(games.map((game, age) => [game, age]));
  const bySetUp = new Map<number, Counts>();
  const anywhere: Counts = new Map();
  const weights = games.map((_, age) => 0.5 ** (age / HALF_LIFE.setUp));
  for (const [age, { game }] of games.entries()) {
    const board = boardAfter();
    for (const [ply, move] of game.moves.slice(0, PREDICTED_PLIES).entries()) {
      if (moverAt(ply) === colour) {
        bySetUp.set(setUpOf(board), add(bySetUp.get(setUpOf(board)) ?? new Map(), move, weights[age]));
        add(anywhere, move, weights[age]);
      }
      board.play(move);
    }
  }
  const allWeight = sum(weights) + 1;

  return (board: Board): Featured[] => {
    const position = graphs[colour].at(board);
    const visits = new Map(position?.sources.map((game, visit) => [game, visit]));
    const novelty = 1 / (1 + visits.size);
    const ofPeers = popular.peers(board)?.moves;
    const inSetUp = bySetUp.get(setUpOf(board));
    const setUpWeight = sum(inSetUp?.values() ?? []) + 1;
    const enemy = otherSide(board.turn);
    return legalMoves(board).map((move) => {
      const made = position?.choices.find((choice) => choice.move === move)?.sources ?? [];
      const decayed = (ageOf: typeof ages, halfLife: number): number =>
        sum(made.map((game) => 0.5 ** ((ageOf.get(game) ?? 0) / halfLife)));
      const peers = Math.log((ofPeers?.find((each) => each.move === move)?.share ?? 0) + FLOOR.peers);
      const setUp = Math.log((inSetUp?.get(move) ?? 0) / setUpWeight + FLOOR.setUp);
      const anyPosition = Math.log((anywhere.get(move) ?? 0) / allWeight + FLOOR.anyPosition);
      const isPiece = movedRole(board, move) !== PAWN;
      const taken = pawnValue(capturedRole(board, move) ?? EMPTY);
      const isExposed =
        isPiece && taken < pawnValue(movedRole(board, move)) && board.isAttacked(target(move), enemy);
      // The tables already show what the board calls for.
      const ofBoard = ofPeers ? 0 : 1;
      const values = [
        Math.log1p(4 * decayed(ages, HALF_LIFE.all)),
        decayed(visits, HALF_LIFE.visits),
        peers,
        peers * novelty,
        setUp,
        setUp * novelty,
        anyPosition,
        anyPosition * novelty,
        ofBoard * Math.sqrt(taken),
        ofBoard * Number(isPiece && board.isAttacked(origin(move), enemy)),
        ofBoard * Number(isExposed),
      ];
      return { move, values };
    });
  };
}
