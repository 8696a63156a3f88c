import { moverAt } from '../../chess/colour.js';
import { makeFen } from '../../chess/fen.js';
import { endOf, type Line, lineOf, nextPly, type Ply, pliesFrom } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { PuzzleAnswer, PuzzleStanding, Puzzles } from '../../coach/club/leaderboard/highlights.js';
import { plainSan } from '../../coach/findings/finding.js';
import { asOptions } from '../../coach/training/question.js';
import { meritMarks } from '../explain/claimMarks.js';
import { whyOf } from '../explain/why.js';
import { joined, moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import type { Mark } from '../pictures/marks.js';
import { type Button, type Embed, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName } from '../words.js';
import { leaderboardButton, namingButton } from './leaderboard.js';
import { answerText } from './quiz.js';

export const POSITION_BUTTON: Button = leaderboardButton('Position of the week', 'position');

/** Without the moves, by which the game and its player could be looked up. */
function puzzlePicture(name: string, line: Line, marks: readonly Mark[] = []): Picture {
  const board = endOf(line);
  return {
    ...boardPicture(name, line, board.colourToMove, marks),
    description: `The position ${makeFen(board)}`,
  };
}

function solutionPlies({ puzzle: { moves, solution } }: PuzzleStanding): Ply[] {
  return pliesFrom(endOf(lineOf(moves)), moves.length, solution);
}

/** It gives no move away. */
function solvedWords({ answers, solution: { votes } }: PuzzleStanding): string {
  const right = votes.find(({ verdict }) => verdict === 'answer')?.votes ?? 0;
  return `${right} of ${answers} on the leaderboard found it`;
}

function tallyParagraphs(standing: PuzzleStanding): RichText[] {
  const moves = standing.solution.votes.map(({ ply, votes }) => rich`${moveSpan(ply)} ×${votes}`);
  const list = moves.length > 0 ? rich`: ${joined(moves, ', ')}` : '';
  return standing.answers > 0 ? [rich`${solvedWords(standing)}${list}.`] : [];
}

function answerEmbed(name: string, lead: string, standing: PuzzleStanding, more: readonly RichText[]): Embed {
  const { puzzle, solution } = standing;
  const plies = solutionPlies(standing);
  const [answer] = plies;
  const isTold =
    plies.length === 1 ||
    solution.merits.slice(0, 1).some((merit) => 'won' in merit && merit.proof.length > 2);
  return {
    title: `${lead}: ${numberedMove(answer)}`,
    paragraphs: [
      rich`${answerText(answer, solution)}${isTold ? '' : rich` Stockfish's line: ${movesSpan(plies)}.`}`,
      ...more,
    ],
    picture: puzzlePicture(name, lineOf(puzzle.moves), meritMarks(answer, solution.merits)),
  };
}

function questionEmbed(standing: PuzzleStanding): Embed {
  const { puzzle, name, answers } = standing;
  const line = lineOf(puzzle.moves);
  return {
    title: `Position of the week: ${colourName(moverAt(line.length))} to move`,
    paragraphs: [
      rich`${name ? strong(name) : 'One of us'} found the best move here. Can you? Only you see your answer.`,
      ...(answers > 0 ? [rich`So far, ${solvedWords(standing)}.`] : []),
    ],
    picture: puzzlePicture('position', line),
  };
}

/** Without the marks of check and mate, which would give it away. */
function puzzleButtons({ week, puzzle: { moves, solution, others } }: PuzzleStanding): Button[] {
  return asOptions(lineOf(moves), [solution[0], ...others]).map((ply) =>
    leaderboardButton(plainSan(ply), 'puzzle', String(week), String(ply.move)),
  );
}

/** The question comes last, beside its buttons. */
export function puzzlesReply({ present, last }: Puzzles): Reply {
  return {
    embeds: [
      ...(last ? [answerEmbed('answer', "The last position's answer", last, tallyParagraphs(last))] : []),
      ...(present ? [questionEmbed(present)] : []),
    ],
    buttons: present ? puzzleButtons(present) : [],
  };
}

export function puzzleAnswerReply(answer: PuzzleAnswer): Reply {
  const { puzzle, given, mistake, isCounted, isOwn, name } = answer;
  const isRight = given === puzzle.solution[0];
  const objection = mistake?.explanation().faults.length
    ? whyOf(mistake).reason
    : rich`${moveSpan(nextPly(lineOf(puzzle.moves), given))} is clearly weaker.`;
  const more = [
    ...(isRight ? [] : [objection]),
    ...tallyParagraphs(answer),
    ...(isRight && isCounted ? [rich`The next post says that you solved it.`] : []),
    ...(isOwn ? [rich`This is from your own game${name ? '' : ', and nobody else is told so'}.`] : []),
    ...(name && !isOwn ? [rich`${strong(name)} found it in a game.`] : []),
  ];
  return {
    isPrivate: true,
    embeds: [answerEmbed('position', isRight ? 'Right' : 'The move was', answer, more)],
    buttons: isOwn ? [namingButton(name !== undefined)] : [],
  };
}
