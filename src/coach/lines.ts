import type { Colour } from '../chess/colour.js';
import { boardAfter } from '../chess/fen.js';
import type { Move } from '../chess/move.js';
import { makeSans } from '../chess/notation.js';
import { classify } from '../chess/replay.js';
import type { Expectation } from '../model/expectation.js';
import { groupBy, rankBy } from '../stats/group.js';
import { type Results, resultsOf } from './results.js';
import type { Played } from './sample.js';
import type { Turn } from './turns.js';

/** A position, and all of the player's games that reached it with one colour. */
export interface Passage {
  readonly colour: Colour;
  /** The commonest way there. */
  readonly moves: readonly Move[];
  readonly played: readonly Played[];
}

export interface LineResults extends Results {
  readonly colour: Colour;
  readonly moves: readonly string[];
  readonly name: string;
}

export function lineResults(expectation: Expectation, { colour, moves, played }: Passage): LineResults {
  return {
    colour,
    moves: makeSans(moves),
    name: classify(moves)?.name ?? '',
    ...resultsOf(expectation, played),
  };
}

/** The positions after the player's own moves. Two moves that transpose make one passage. */
export function chosenPassages(turns: readonly Turn[]): Passage[] {
  const steps = turns.flatMap(({ colour, board, path, choices }) =>
    choices.map(({ move, played }) => ({
      key: board.after(move).key(),
      colour,
      moves: [...path, move],
      played,
    })),
  );
  return Array.from(groupBy(steps, ({ key }) => key).values(), (same) => {
    const [{ colour, moves }] = rankBy(same, ({ played }) => played.length);
    return { colour, moves, played: [...new Set(same.flatMap(({ played }) => played))] };
  });
}

/** The positions after the opponent's moves. */
export function facedPassages(turns: readonly Turn[]): Passage[] {
  return turns
    .filter(({ path }) => path.length > 0)
    .map(({ colour, path, played }) => ({ colour, moves: path, played }));
}

export function sharedGames(a: Passage, b: Passage): number {
  const games = new Set(a.played);
  return b.played.filter((played) => games.has(played)).length;
}

/** A transposition can take a few moves longer. */
const DETOUR_PLIES = 6;

/** The games that reach the line's last position, by any move order. */
export function gamesThrough(played: readonly Played[], line: readonly Move[]): Played[] {
  const key = boardAfter(line).key();
  return played.filter(({ game }) => {
    const board = boardAfter();
    for (const move of game.moves.slice(0, line.length + DETOUR_PLIES)) {
      if (board.key() === key) break;
      board.play(move);
    }
    return board.key() === key;
  });
}
