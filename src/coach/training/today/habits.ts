import type { PositionKey } from '../../../chess/board.js';
import { lineOf, movesOf, pliesBy } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { decisionsIn, OPENING_PLIES } from '../../player/graphs.js';
import { type Activity, gamesSince } from '../assignment.js';

const ALWAYS = { games: 5, share: 0.9 };

/** Where the player always makes their repertoire's move, and no coach has asked for it. */
export function wellKnownPositions({ graphs, judge, repertoire }: CoachedPlayer): Set<PositionKey> {
  const known = decisionsIn(graphs, ALWAYS.games).filter(
    ({ board, sources, choices: [usual] }) =>
      usual.sources.length >= ALWAYS.share * sources.length &&
      !repertoire.chosen.homework?.has(board.key()) &&
      judge.tentatively(() => repertoire.moveAt(board)) === usual.move,
  );
  return new Set(known.map(({ board }) => board.key()));
}

/** The latest game since then with a move that they had drilled before it, and that was not their habit: as far as that move. */
export function practisedMoveIn(
  { sample, graphs }: CoachedPlayer,
  foundAtMs: Activity['foundAtMs'],
  sinceMs: number,
): Move[] | undefined {
  for (const { colour, game } of gamesSince(sample.games, sinceMs)) {
    const line = lineOf(game.moves.slice(0, OPENING_PLIES));
    const ply = pliesBy(colour, line).findLast(({ before, move }) => {
      const drilledAtMs = foundAtMs(before.key(), move);
      const position = graphs[colour].at(before);
      const times = position?.choices.find((each) => each.move === move)?.sources.length ?? 0;
      const wasHabit = 2 * (times - 1) > (position?.sources.length ?? 0) - 1;
      return drilledAtMs > 0 && drilledAtMs < (game.playedAtMs ?? 0) && !wasHabit;
    });
    if (ply) return movesOf(line.slice(0, ply.index + 1));
  }
  return undefined;
}
