import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { groupBy } from '../../stats/group.js';
import type { Sample } from '../player/sample.js';

/** All that the browser needs of one player's game. */
export interface ScoredGame {
  readonly moves: readonly Move[];
  readonly points: number;
}

/** The points are that player's, whoever is to move. */
export interface PointsScored {
  readonly games: number;
  readonly points: number;
}

/** A player's games through one position. */
export interface PositionRecord extends PointsScored {
  readonly byMove: ReadonlyMap<Move, PointsScored>;
}

export function scoredGames({ games }: Sample, colour: Colour): ScoredGame[] {
  return games
    .filter((each) => each.colour === colour)
    .map(({ game, points }) => ({ moves: game.moves, points }));
}

function scoreOf(games: readonly Pick<ScoredGame, 'points'>[]): PointsScored {
  return { games: games.length, points: sum(games.map(({ points }) => points)) };
}

/** By any move order, at any depth. Replaying is quicker than a graph of whole games, and holds no memory. */
export function recordAt(games: readonly ScoredGame[], wanted: Board): PositionRecord {
  const [start, board, key] = [boardAfter(), boardAfter(), wanted.key()];
  const visits = games.flatMap(({ moves, points }) => {
    board.copyFrom(start);
    for (let ply = 0; board.key() !== key; ply++) {
      if (ply === moves.length || board.pieceCount < wanted.pieceCount) return [];
      board.play(moves[ply]);
      if (board.key() === key) return [{ next: moves.at(ply + 1), points }];
    }
    return [{ next: moves.at(0), points }];
  });
  const byMove = new Map<Move, PointsScored>();
  for (const [move, group] of groupBy(visits, ({ next }) => next))
    if (move !== undefined) byMove.set(move, scoreOf(group));
  return { ...scoreOf(visits), byMove };
}
