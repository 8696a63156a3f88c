import type { Board, PositionKey } from '../chess/board.js';
import { type Colour, moverAt } from '../chess/colour.js';
import { boardAfter } from '../chess/fen.js';
import type { Move } from '../chess/move.js';
import { groupBy, rankBy } from '../stats/group.js';
import type { Played } from './sample.js';

export interface Choice {
  readonly move: Move;
  /** Newest first. */
  readonly played: readonly Played[];
}

/** A position in which the player is to move, however their games got there. */
export interface Turn {
  readonly colour: Colour;
  readonly board: Board;
  /** Their commonest move order into it, and how many games took that order. */
  readonly path: readonly Move[];
  readonly pathGames: number;
  readonly played: readonly Played[];
  /** The share of their games with this colour. */
  readonly reach: number;
  /** Commonest first. */
  readonly choices: readonly Choice[];
}

/** Club games have left theory by then. */
const LAST_PLY = 18;

interface Visit {
  readonly played: Played;
  readonly ply: number;
}

/** The positions that the player met with one colour in `minGames` games or more, earliest first. */
export function turnsOf(
  all: readonly Played[],
  colour: Colour,
  minGames: number,
  lastPly: number = LAST_PLY,
): Turn[] {
  const games = all.filter((played) => played.colour === colour);
  const visits = new Map<PositionKey, Visit[]>();
  const [start, board] = [boardAfter(), boardAfter()];
  for (const played of games) {
    board.copyFrom(start);
    const { moves } = played.game;
    for (let ply = 0; ply <= lastPly && ply < moves.length; ply++) {
      if (moverAt(ply) === colour) {
        const here = visits.get(board.key()) ?? [];
        // A repeated position counts once.
        if (here.at(-1)?.played !== played) here.push({ played, ply });
        visits.set(board.key(), here);
      }
      board.play(moves[ply]);
    }
  }
  const turns = [...visits.values()]
    .filter(({ length }) => length >= minGames)
    .map((here): Turn => {
      const pathOf = ({ played, ply }: Visit): Move[] => played.game.moves.slice(0, ply);
      const [usual] = rankBy(groupBy(here, (visit) => pathOf(visit).join()).values(), ({ length }) => length);
      const choices = Array.from(
        groupBy(here, ({ played, ply }) => played.game.moves[ply]),
        ([move, group]) => ({
          move,
          played: group.map(({ played }) => played),
        }),
      );
      return {
        colour,
        board: boardAfter(pathOf(usual[0])),
        path: pathOf(usual[0]),
        pathGames: usual.length,
        played: here.map(({ played }) => played),
        reach: here.length / games.length,
        choices: rankBy(choices, ({ played }) => played.length),
      };
    });
  return rankBy(turns, ({ path }) => -path.length);
}
