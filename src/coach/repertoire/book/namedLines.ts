import type { PositionKey } from '../../../chess/board.js';
import { keysAfter } from '../../../chess/fen.js';
import type { Move } from '../../../chess/move.js';
import type { Model } from '../../../model/model.js';

/** Looks up the commonest moves to a named opening, or to a position on the way to one. */
export function namedLineFinder(
  model: () => Pick<Model, 'theory'>,
): (position: PositionKey) => Move[] | undefined {
  let ways: Map<PositionKey, Move[]> | undefined;
  const findAll = (): Map<PositionKey, Move[]> => {
    // The most played come last, and so win.
    const lines = model().theory.lines.toReversed();
    const waysAlong = (moves: Move[]): [PositionKey, Move[]][] =>
      keysAfter(moves).map((position, i) => [position, moves.slice(0, i + 1)]);
    const along = lines.map(({ moves }) => waysAlong(moves));
    return new Map([...along.flat(), ...along.flatMap((each) => each.slice(-1))]);
  };
  return (position: PositionKey): Move[] | undefined => {
    ways ??= findAll();
    return ways.get(position);
  };
}
