import { moverAt } from '../../chess/colour.js';
import { endOf, type Line, lineOf, openingNameOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { familyOf } from '../../chess/openingNames.js';
import type { MarkedAnswer, Solution } from '../../coach/exercises/solution.js';
import type { Feedback, TodayScreen } from '../../coach/training/today/screen.js';
import { isGameDay, type StepResult, streakOn, type Today } from '../../coach/training/today/today.js';
import { byFrequency } from '../../stats/group.js';
import { commentParagraphs } from '../bookWords.js';
import { SHAPE_WORDS } from '../briefWords.js';
import { exerciseHint, exercisePrompt, exerciseWhy, offeredMove, safetyText } from '../exerciseWords.js';
import { meritMarks, mistakeMarks } from '../explain/claimMarks.js';
import { faultWords } from '../explain/faultWords.js';
import { itText, whyOf, whyText } from '../explain/why.js';
import { answerSpan, joined, moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { moveMark } from '../pictures/marks.js';
import { type Button, type Embed, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted } from '../words.js';
import { playOutButtons } from './attempt.js';
import { cardPrompt, drillButton, markedEmbed } from './drill.js';
import { lessonButtons } from './lineButtons.js';
import { moveMenus } from './moveMenus.js';
import { playButtons } from './sparringButtons.js';

/** The first word of these buttons of `/week`. Old messages keep their buttons, so these never change. */
export const TODAY_ACTIONS = {
  open: 'today',
  more: 'todayMore',
  answer: 'todayAnswer',
  type: 'todayType',
  skills: 'skills',
} as const;

const NAMED_MOVES = 3;
/** The move has been avoided, so a short reason against it will do. */
const BRIEF_WHY_WORDS = 35;

function todayButton(label: string, action: keyof typeof TODAY_ACTIONS, ...words: string[]): Button {
  return { label, command: 'week', state: [TODAY_ACTIONS[action], ...words], isInPlace: true };
}

function rightText(feedback: Feedback): RichText {
  if (feedback.kind === 'card') {
    const { isRight, given, answer } = feedback.marking;
    const comment = commentParagraphs(answer.comment).at(0);
    if (!isRight) return rich`✅ ${moveSpan(given.ply)} passes, but keep ${answerSpan(answer.ply)}.`;
    return rich`✅ ${answerSpan(answer.ply)}.${comment ? rich` ${comment}` : itText(answer.merits)}`;
  }
  const { given, merits, solution } = feedback;
  const { answer, trick, exercise } = solution;
  // Where the point was to avoid a move, the reason against it is the idea.
  if (trick && (exercise.kind === 'safety' || exercise.kind === 'defend'))
    return rich`✅ ${answerSpan(given)}. You avoided a trap. ${whyOf(trick, BRIEF_WHY_WORDS).reason}`;
  return rich`✅ ${answerSpan(given)}.${itText(merits)}${given === answer ? safetyText(solution) : rich` Best was ${answerSpan(answer)}.`}`;
}

function familyName(line: Line): string {
  return familyOf(openingNameOf(line));
}

function questionReply(
  { version, today }: TodayScreen,
  line: Line,
  paragraphs: readonly RichText[],
  solution?: Solution,
): Reply {
  const colour = moverAt(line.length);
  const { results, steps } = today;
  const isOffered = solution?.exercise.kind === 'safety' || solution?.exercise.kind === 'natural';
  const offered = isOffered ? [moveMark(offeredMove(solution), 'wrong')] : [];
  const opening = familyName(line);
  return {
    embeds: [
      {
        title: `${colourName(colour)} to move${opening ? `: ${opening}` : ''}`,
        paragraphs,
        picture: boardPicture('today', line, colour, offered),
        footer: `${results.length + 1}/${results.length + steps.length}`,
      },
    ],
    menus: moveMenus(endOf(line), todayButton('', 'answer', String(version))),
    buttons: [todayButton('Type a move', 'type', String(version))],
  };
}

function missedExerciseEmbed({ solution, given, objection }: Extract<Feedback, { kind: 'exercise' }>): Embed {
  const { exercise, line, answer, merits, trick } = solution;
  const mistake = objection?.explanation().faults.length ? objection : trick;
  const isAside = mistake?.played.move === given.move && given.move !== exercise.tempting;
  return {
    title: `The move is ${numberedMove(answer)}`,
    paragraphs: [
      ...(isAside && trick && exercise.kind === 'safety' ? [whyOf(trick, BRIEF_WHY_WORDS).reason] : []),
      isAside ? whyText(mistake) : exerciseWhy(solution),
    ],
    picture: boardPicture(
      'today',
      line,
      answer.before.colourToMove,
      mistake ? mistakeMarks(mistake) : meritMarks(answer, merits),
    ),
  };
}

function missReply(feedback: Feedback): Reply {
  const mistake =
    feedback.kind === 'card' ? feedback.marking.mistake : (feedback.objection ?? feedback.solution.trick);
  return {
    embeds: [
      feedback.kind === 'card'
        ? { ...markedEmbed(feedback), footer: undefined }
        : missedExerciseEmbed(feedback),
    ],
    buttons: [{ ...todayButton('Next', 'open'), isMain: true }, ...(mistake ? playOutButtons(mistake) : [])],
  };
}

function lastOf({ moves }: Pick<StepResult, 'moves'>): Line[number] {
  return lineOf(moves)[moves.length - 1];
}

function learntText(result: StepResult): RichText {
  const opening = familyName(lineOf(result.moves));
  return rich`${moveSpan(lastOf(result))}${opening ? ` (${opening})` : ''}`;
}

function endParagraphs({ results, streak, day, praised }: Today): RichText[] {
  const missed = results.filter(({ isRight }) => !isRight);
  const learnt = [...missed, ...results.filter(({ isRight, isNew }) => isRight && isNew)].slice(
    0,
    NAMED_MOVES,
  );
  const skill = byFrequency(missed.flatMap((each) => each.skill ?? [])).at(0);
  const days = streakOn(day, streak);
  return [
    ...(learnt.length > 0 ? [rich`To remember: ${joined(learnt.map(learntText), ', ')}.`] : []),
    ...(skill ? [rich`${strong('Take with you:')} ${SHAPE_WORDS[skill].habit}`] : []),
    ...(praised
      ? [
          rich`🎉 You drilled ${answerSpan(lastOf({ moves: praised }))}, and then played it in a game: ${movesSpan(lineOf(praised))}.`,
        ]
      : []),
    ...(days > 1 ? [rich`🔥 A streak of ${counted(days, 'day')}.`] : []),
  ];
}

function endReply({ today, right, due, isEngineOff }: Extract<TodayScreen, { kind: 'end' }>): Reply {
  const { results, day } = today;
  const lesson = results
    .filter(({ kind, isRight }) => kind === 'card' && !isRight)
    .slice(0, 1)
    .flatMap((each) => lessonButtons(lineOf(each.moves), lastOf(each)));
  const game = playButtons('Play a short game', moverAt(day), []);
  const [main, ...others] =
    isGameDay(day) || lesson.length === 0 ? [...game, ...lesson] : [...lesson, ...game];
  const waiting = isEngineOff
    ? 'Nothing is due, so play a short game.'
    : 'Your exercises are being made. Play a short game meanwhile.';
  return {
    embeds: [
      {
        title:
          results.length > 0
            ? `Done for today: ${results.filter(({ isRight }) => isRight).length} of ${results.length} right`
            : 'Today',
        paragraphs: [
          ...(right ? [rightText(right)] : []),
          ...(results.length > 0 ? [] : [[waiting]]),
          ...endParagraphs(today),
        ],
      },
    ],
    buttons: [
      { ...main, isMain: true },
      ...others,
      todayButton('More', 'more'),
      ...(due > 0 ? [drillButton(`Drill (${due} due)`, 'start')] : []),
      { ...todayButton('My skills', 'skills'), isInPlace: false },
    ],
  };
}

/** The hint is about the tempting move and the answer, so another move that loses material needs a word of its own. */
function missText({ given, objection }: MarkedAnswer, { exercise }: Solution): RichText {
  const fault = given.move === exercise.tempting ? undefined : objection?.explanation().faults.at(0);
  const isLoss = fault && 'won' in fault && fault.ply.index > given.index;
  return rich`Not ${moveSpan(given)}${isLoss ? `, which ${faultWords(fault)}` : ''}.`;
}

function screenReply(screen: TodayScreen): Reply {
  switch (screen.kind) {
    case 'card': {
      const { drill, options } = screen.question;
      const reply = questionReply(screen, drill.line, [
        ...(drill.line.length > 0 ? [[movesSpan(drill.line)]] : []),
        [cardPrompt(screen.question)],
      ]);
      const choices = options.map(({ san, move }) =>
        todayButton(san, 'answer', String(screen.version), String(move)),
      );
      return options.length > 0
        ? { ...reply, menus: [], buttons: [...choices, ...(reply.buttons ?? [])] }
        : reply;
    }
    case 'exercise': {
      const { solution } = screen;
      const origin = solution.exercise.isFromGame ? 'From your game. ' : '';
      return questionReply(screen, solution.line, [rich`${origin}${exercisePrompt(solution)}`], solution);
    }
    case 'hint': {
      const { solution, missed } = screen;
      const first = missed ? missText(missed, solution) : exercisePrompt(solution);
      return questionReply(screen, solution.line, [rich`${first} ${exerciseHint(solution)}`]);
    }
    case 'miss':
      return missReply(screen.feedback);
    case 'end':
      return endReply(screen);
  }
}

export function todayReply(screen: TodayScreen): Reply {
  // Above the next position's title, so that it is not read as being about that.
  const right = screen.kind === 'card' || screen.kind === 'exercise' ? screen.right : undefined;
  return { ...screenReply(screen), text: right && rightText(right), isPrivate: true };
}
