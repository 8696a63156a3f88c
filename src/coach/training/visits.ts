import { moverAt } from '../../chess/colour.js';
import { boardAfter, keysAfter } from '../../chess/fen.js';
import { DETOUR_PLIES } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import type { StoredCard } from './deck.js';

/** In how many games a move was called for, and in how many of those it was played. */
export interface Visits {
  readonly came: number;
  readonly played: number;
}

/** Each game says, for every time that the move was called for, whether it was played. */
export function visitsIn(games: readonly (readonly boolean[])[]): Visits {
  const came = games.filter(({ length }) => length > 0);
  return { came: came.length, played: came.filter((answers) => answers.every(Boolean)).length };
}

/** By any move order. The cards are for one colour. */
export function visitsTo(cards: readonly StoredCard[], games: readonly SampledGame[]): Visits {
  const answers = new Map(cards.map(({ position, answer }) => [position, answer]));
  const plies = Math.max(...cards.map(({ moves }) => moves.length)) + 1 + DETOUR_PLIES;
  const start = boardAfter().key();
  return visitsIn(
    games
      .filter(({ colour }) => colour === moverAt(cards[0].moves.length))
      .map(({ game }) => {
        const moves = game.moves.slice(0, plies);
        const before = [start, ...keysAfter(moves)];
        return moves.flatMap((move, ply) =>
          answers.has(before[ply]) ? answers.get(before[ply]) === move : [],
        );
      }),
  );
}
