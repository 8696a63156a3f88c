import { moverAt } from '../../chess/colour.js';
import { makeSans, numberedMove } from '../../chess/notation.js';
import { classify } from '../../chess/replay.js';
import type { Exercise } from '../../coach/drill/exercises.js';
import type { Marking, MoveFacts, Option } from '../../coach/drill/question.js';
import { briefName, movesSpan } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, code, type Line, line, link, type Reply, strong } from '../reply.js';
import { colourName, counted, duration, percent } from '../words.js';

const PROMPTS: Record<Exercise['source'], string> = {
  goal: 'From your goal. Which move are you learning here?',
  leak: 'From a line in which you score under expectation. What do strong players do here?',
  gap: 'You have no settled answer here. Which move will be yours?',
};

/** Less is within the engine's noise. */
const NOTABLE_CENTIPAWNS = 30;

export function drillButton(label: string, ...state: string[]): Button {
  return { label, command: 'drill', state, isInPlace: true };
}

export function emptyDeckReply(): Reply {
  return {
    text: line`There is nothing to practise yet. Press ${strong('Make it my goal')} under ${code('/suggest')}, or ${code('/link')} your account so that your weak lines can be found.`,
  };
}

export function restingReply(positions: number, waitMs: number): Reply {
  return {
    isPrivate: true,
    text: line`Nothing is due. The first of your ${counted(positions, 'position')} comes back in ${duration(waitMs)}.`,
    buttons: [drillButton('Practise anyway', 'extra')],
  };
}

/** `answers` ties the buttons to this asking, so that a second press cannot count again. */
export function questionReply(
  { id, answers, exercise: { source, path } }: { id: number; answers: number; exercise: Exercise },
  options: readonly Option[],
  due: number,
): Reply {
  const [sans, colour, opening] = [makeSans(path), moverAt(path.length), classify(path)];
  return {
    isPrivate: true,
    cards: [
      {
        title: `${colourName(colour)} to move${opening ? `: ${briefName(opening.name)}` : ''}`,
        lines: [...(sans.length > 0 ? [[movesSpan(sans)]] : []), [PROMPTS[source]]],
        picture: boardPicture('drill', sans, colour, sans.length - 1),
        footer: `${due > 0 ? `${due} due` : 'Extra practice'}. Press a move, or type one with /drill move.`,
      },
    ],
    buttons: options.map(({ move, san }) =>
      drillButton(san, 'answer', String(id), String(answers), String(move)),
    ),
  };
}

function shareWords({ share }: MoveFacts): string {
  return share < 0.01 ? 'hardly ever' : `in ${percent(share)}`;
}

function reasonLines({ path, habit }: Exercise, { mark, given, answer, strongerGames }: Marking): Line[] {
  const numbered = ({ san }: MoveFacts): string => numberedMove(san, path.length);
  const chosen =
    strongerGames > 0 && answer.share >= 0.01
      ? `, and stronger players choose it in ${percent(answer.share)} of ${counted(strongerGames, 'game')}`
      : '';
  const reason = line`Stockfish finds ${strong(numbered(answer))} sound${chosen}.`;
  if (mark === 'right') return [reason];
  const loss =
    given.verdict === undefined || answer.verdict === undefined ? 0 : answer.verdict - given.verdict;
  const facts = [
    ...(strongerGames > 0 ? [`stronger players choose it ${shareWords(given)}`] : []),
    ...(loss >= NOTABLE_CENTIPAWNS ? [`Stockfish rates it ${(loss / 100).toFixed(1)} pawns worse`] : []),
  ];
  const whose = given.move === habit ? 'Your usual' : 'Your';
  return facts.length > 0
    ? [reason, line`${whose} ${code(numbered(given))}: ${facts.join(', and ')}.`]
    : [reason];
}

export function answerReply(exercise: Exercise, marking: Marking, waitMs: number, due: number): Reply {
  const { path, answer } = exercise;
  const [sans, colour] = [makeSans([...path, answer]), moverAt(path.length)];
  const [right, given] = [marking.answer, marking.given].map(({ san }) => numberedMove(san, path.length));
  const titles = {
    right: `Right: ${right}`,
    sound: marking.isPassed
      ? `${given} is sound too; the main move is ${right}`
      : `${given} is sound, but you are learning ${right}`,
    wrong: `The move is ${right}`,
  };
  return {
    isPrivate: true,
    cards: [
      {
        title: titles[marking.mark],
        lines: [...reasonLines(exercise, marking), [link('Open on Lichess', analysisUrl(sans, colour))]],
        picture: boardPicture('drill', sans, colour, path.length),
        footer: `This position comes back in ${duration(waitMs)}.${due > 0 ? '' : ' That is all for now.'}`,
      },
    ],
    buttons: [due > 0 ? drillButton(`Next (${due} due)`, 'next') : drillButton('Practise more', 'extra')],
  };
}
