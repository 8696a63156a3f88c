import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { EMPTY, sideOf } from '../../chess/piece.js';
import { sum } from '../../stats/describe.js';
import { scramble } from '../../stats/random.js';
import { movesAtLevel } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

/** What says how likely a player is to make a move. */
export const FEATURES = [
  'allGames',
  'lastVisits',
  'peers',
  'peersIfNew',
  'peersIfRare',
  'sameSetUp',
  'sameSetUpIfNew',
  'anyPosition',
  'anyPositionIfNew',
  'anyPositionIfRare',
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
const FLOOR = { peers: 0.001, setUp: 0.02, anyPosition: 0.004 };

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
export function featuresOf(player: CoachedPlayer, colour: Colour): (board: Board) => Featured[] {
  const { graphs, popular } = player;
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
    const isRare = Number(!popular.peers(board));
    const inSetUp = bySetUp.get(setUpOf(board));
    const setUpWeight = sum(inSetUp?.values() ?? []) + 1;
    return movesAtLevel(player, board).map(({ move, share }) => {
      const made = position?.choices.find((choice) => choice.move === move)?.sources ?? [];
      const decayed = (ageOf: typeof ages, halfLife: number): number =>
        sum(made.map((game) => 0.5 ** ((ageOf.get(game) ?? 0) / halfLife)));
      const peers = Math.log(share + FLOOR.peers);
      const setUp = Math.log((inSetUp?.get(move) ?? 0) / setUpWeight + FLOOR.setUp);
      const anyPosition = Math.log((anywhere.get(move) ?? 0) / allWeight + FLOOR.anyPosition);
      const values = [
        Math.log1p(4 * decayed(ages, HALF_LIFE.all)),
        decayed(visits, HALF_LIFE.visits),
        peers,
        peers * novelty,
        peers * isRare,
        setUp,
        setUp * novelty,
        anyPosition,
        anyPosition * novelty,
        anyPosition * isRare,
      ];
      return { move, values };
    });
  };
}
