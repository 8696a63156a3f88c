import type { Solution } from '../../coach/exercises/solution.js';
import { exercisePrompt, exerciseWhy } from '../exerciseWords.js';
import { movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Reply, rich } from '../reply.js';
import { colourName } from '../words.js';

/** For the terminal: the questions, and then their answers. */
export function exercisesReply(solutions: readonly Solution[]): Reply {
  if (solutions.length === 0) return { text: rich`No exercise was found. Making them needs Stockfish.` };
  const questions = solutions.map((solution, i) => {
    const { line, answer } = solution;
    const colour = answer.before.colourToMove;
    return {
      title: `${i + 1}) ${colourName(colour)} to move`,
      paragraphs: [[movesSpan(line)], exercisePrompt(solution)],
      picture: boardPicture(`exercise-${i + 1}`, line, colour),
    };
  });
  return {
    embeds: [
      ...questions,
      { title: 'Answers', paragraphs: solutions.map((each, i) => rich`${i + 1}) ${exerciseWhy(each)}`) },
    ],
  };
}
