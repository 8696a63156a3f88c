import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { replay } from '../../chess/replay.js';
import { rankBy } from '../../stats/group.js';
import type { Guide } from '../guide.js';
import type { Turn } from '../turns.js';
import { type Candidate, distinct, lineFrom } from './candidates.js';

const FIRST_DECISIONS: readonly [Colour, string[]][] = [
  ['white', []],
  ['black', ['e4']],
  ['black', ['d4']],
];
const MORE_MOVES = 2;

/** A line for White, one against 1. e4 and one against 1. d4, keeping the player's own first moves where they are sound. */
export function starterLines(guide: Guide, turns: readonly Turn[]): Candidate[] {
  const options = FIRST_DECISIONS.flatMap(([colour, sans]) => {
    const { moves: path } = replay(sans);
    const board = boardAfter(path);
    const unmet: Turn = { colour, board, path, pathGames: 0, played: [], reach: 0, choices: [] };
    const turn = turns.find((each) => each.colour === colour && each.board.key() === board.key()) ?? unmet;
    return (
      rankBy(
        guide.soundMoves(board),
        ({ move }) => turn.choices.find((choice) => choice.move === move)?.played.length ?? 0,
      )
        // A shorter line has another name, for when the longer one's family is taken.
        .flatMap((branch) =>
          [MORE_MOVES, 1].flatMap((moves) => lineFrom(guide, turn, branch, moves, 0) ?? []),
        )
    );
  });
  return distinct(options, FIRST_DECISIONS.length);
}
