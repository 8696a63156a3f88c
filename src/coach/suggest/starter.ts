import { endOf, type Line, parseLine } from '../../chess/line.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerPosition } from '../player/graphs.js';
import { type Candidate, type Continuation, candidateAt, movesWorthLearning } from './candidates.js';

const FIRST_DECISIONS: readonly Line[] = [[], parseLine('e4'), parseLine('d4')];
const MAIN_LINE: Continuation = { moves: 2, minReplyShare: 0 };

/** A line for White, one against 1. e4 and one against 1. d4, each starting with the judge's answer. */
export function starterLines(player: CoachedPlayer): Candidate[] {
  const { graphs, judge } = player;
  return FIRST_DECISIONS.flatMap((line) => {
    const board = endOf(line);
    if (judge.hasDeliberateMove(board)) return [];
    const unmet: PlayerPosition = { board, line, lineCount: 0, sources: [], choices: [] };
    const position = graphs[board.colourToMove].at(board) ?? unmet;
    const answer = judge.answerAt(board);
    const worthLearning = movesWorthLearning(judge, board);
    // A sound habit that is off the main lines stays, and gets one of them beside it.
    const branch = worthLearning.find(({ move }) => move === answer) ?? worthLearning.at(0);
    return (branch && candidateAt(player, position, branch, MAIN_LINE)) ?? [];
  });
}
