import type { Board } from '../../chess/board.js';
import { type Opening, openingAt } from '../../chess/book.js';
import { COLOURS } from '../../chess/colour.js';
import type { Move } from '../../chess/move.js';
import { nodeOf } from '../../model/node.js';
import { repertoireOf } from '../../model/outing.js';
import { type Popular, popularAmong, STRONG_CELLS } from '../../model/tree/peers.js';
import { branchesAt, type MoveTree } from '../../model/tree/tree.js';
import type { Played } from '../sample.js';
import { type Turn, turnsOf } from '../turns.js';

/** A move that the player has not tried, in a position that they reach. */
export interface Candidate {
  readonly turn: Turn;
  readonly branch: Popular;
  /** From the first move, through the new one, to where the opening has its name. */
  readonly line: readonly Move[];
  readonly opening: Opening;
}

const MIN_REACH = 0.03;
/** A move is respectable if strong players choose it this often. */
const MIN_STRONG_SHARE = 0.03;
const MIN_STRONG_GAMES = 10;
/** The line goes on past the new move only while the opponent's reply is this predictable. */
const FORCING_SHARE = 0.5;
const MAX_EXTRA_PLIES = 4;

export function respectableMoves(tree: MoveTree, board: Board): Popular[] {
  const branches = branchesAt(tree, board);
  return popularAmong(branches, STRONG_CELLS).filter(
    ({ share, games }) => share >= MIN_STRONG_SHARE && games >= MIN_STRONG_GAMES,
  );
}

/** The named positions on the main line from the new move. */
function namedLines(tree: MoveTree, turn: Turn, move: Move): Pick<Candidate, 'line' | 'opening'>[] {
  const named: Pick<Candidate, 'line' | 'opening'>[] = [];
  const line = [...turn.path, move];
  const board = turn.board.after(move);
  for (let extra = 0; extra <= MAX_EXTRA_PLIES; extra++) {
    const opening = openingAt(board);
    if (opening) named.push({ line: [...line], opening });
    const next = respectableMoves(tree, board).at(0);
    if (!next || (board.turn !== turn.board.turn && next.share < FORCING_SHARE)) break;
    line.push(next.move);
    board.play(next.move);
  }
  return named;
}

export function candidatesFor(tree: MoveTree, played: readonly Played[]): Candidate[] {
  const repertoire = repertoireOf(played);
  const names = new Set(played.map(({ colour, game }) => `${colour} ${game.opening.name}`));
  return COLOURS.flatMap((colour) => turnsOf(played, colour, 2))
    .filter((turn) => (turn.reach * turn.pathGames) / turn.played.length >= MIN_REACH)
    .flatMap((turn) =>
      respectableMoves(tree, turn.board)
        .filter(({ move }) => !turn.choices.some((choice) => choice.move === move))
        .flatMap((branch): Candidate | [] => {
          const lines = namedLines(tree, turn, branch.move).filter(
            ({ opening }) => !names.has(`${turn.colour} ${opening.name}`),
          );
          const best =
            lines.find(({ opening }) => !repertoire.has(nodeOf(opening.eco, turn.colour))) ?? lines.at(0);
          return best ? { turn, branch, ...best } : [];
        }),
    );
}
