import type { Board, PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { makeSan } from '../../chess/notation.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { PopularMoves } from '../player/popularMoves.js';

/** Moves that strong players make soon after a position, in whatever order. */
export interface Plans {
  readonly games: number;
  /** The model drops rare lines, so a share is rough, and mostly too low. */
  readonly moves: readonly { readonly san: string; readonly share: number }[];
}

export const PLAN_MOVES = 5;
const MIN_GAMES = 50;
const MIN_SHARE = 0.25;
const LEAST_FOLLOWED = 0.002;
const SHOWN = 3;

export function plansAt(popular: PopularMoves, start: Board, colour: Colour): Plans | undefined {
  const games = sum(popular.strong(start).map((each) => each.games));
  if (games < MIN_GAMES) return undefined;
  const shares = new Map<string, number>();
  const follow = (
    board: Board,
    share: number,
    made: readonly string[],
    seen: readonly PositionKey[],
  ): void => {
    if (made.length === PLAN_MOVES || share < LEAST_FOLLOWED || seen.includes(board.key())) return;
    for (const each of popular.strong(board)) {
      const san = board.colourToMove === colour ? makeSan(board, each.move).replace(/[+#]/, '') : undefined;
      // Taking back is no plan.
      if (san && !san.includes('x') && !made.includes(san))
        shares.set(san, (shares.get(san) ?? 0) + share * each.share);
      follow(board.after(each.move), share * each.share, san ? [...made, san] : made, [...seen, board.key()]);
    }
  };
  follow(start, 1, [], []);
  const moves = rankBy(shares, ([, share]) => share)
    .filter(([, share]) => share >= MIN_SHARE)
    .slice(0, SHOWN)
    .map(([san, share]) => ({ san, share }));
  return moves.length > 0 ? { games, moves } : undefined;
}
