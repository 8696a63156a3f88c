import { opposite } from '../../chess/colour.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { wholeLine } from '../../chess/path.js';
import type { BrowserView } from '../../coach/explorer/browser.js';
import { hasPlans, type PlanCard } from '../../coach/plans/planCard.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Course } from '../../coach/training/course/course.js';
import type { Lesson } from '../../coach/training/lesson.js';
import { asRow, type Button, type Reply } from '../reply.js';
import { colourName } from '../words.js';
import { browserReply } from './browser.js';
import { placeButton } from './browserButtons.js';
import { courseButtons, courseReply } from './course.js';
import { lessonEndReply, lessonReply } from './lesson.js';
import { lineButtons } from './lineButtons.js';
import { planEmbed } from './planCard.js';
import { lessonRoundButtons, openingRoundButtons, roomGameButtons, sharedButtons } from './roomButtons.js';

const OWN_COPY = 'My own copy';

function inRows(...rows: readonly Button[][]): Button[] {
  return rows.flatMap(asRow);
}

function stepButtons(kind: 'lesson' | 'course', subject: LineToLearn, at: number, count: number): Button[] {
  const next = at + 1 < count ? sharedButtons('Next', 'turn', { kind, subject, step: at + 1 }) : [];
  return [
    ...next.map((button) => ({ ...button, isMain: true })),
    ...(at > 0 ? sharedButtons('Back', 'turn', { kind, subject, step: at - 1 }) : []),
  ];
}

/** `card` is for the step after the last move. */
export function sharedLessonReply(lesson: Lesson, at: number, card: PlanCard | undefined): Reply {
  const { subject, steps } = lesson;
  return {
    embeds: (card ? lessonEndReply(lesson, card) : lessonReply(lesson, at)).embeds,
    buttons: inRows(
      [
        ...stepButtons('lesson', subject, at, steps.length + 1),
        ...lineButtons(OWN_COPY, 'lesson', subject, { detail: String(at) }),
      ],
      card ? [...lessonRoundButtons(subject), ...roomGameButtons(subject.colour, card.path.plies)] : [],
    ),
  };
}

export function sharedCourseReply(subject: LineToLearn, course: Course, at: number): Reply {
  const { replies, isEnd, line } = course.stepAt(at);
  return {
    embeds: courseReply(course, at, true).embeds,
    buttons: inRows(
      [
        ...stepButtons('course', subject, at, course.stepCount),
        ...courseButtons(subject).map((button) => ({ ...button, label: OWN_COPY })),
      ],
      replies.flatMap(({ ply, step }) =>
        sharedButtons(numberedMove(ply), 'turn', { kind: 'course', subject, step }, 'r'),
      ),
      isEnd
        ? [...openingRoundButtons(subject.colour, subject.line), ...roomGameButtons(subject.colour, line)]
        : [],
    ),
  };
}

export function sharedPlanReply(card: PlanCard): Reply {
  const place = { path: card.path, colour: card.colour };
  const line = wholeLine(card.path) ?? [];
  return {
    embeds: [planEmbed(card)],
    buttons: inRows(
      [...sharedButtons('Moves', 'turn', { kind: 'browser', place }), placeButton(OWN_COPY, 'plan', place)],
      [...openingRoundButtons(card.colour, line), ...roomGameButtons(card.colour, line)],
    ),
  };
}

export function sharedBrowserReply(view: BrowserView): Reply {
  const { place, board, rows } = view;
  const { path, colour } = place;
  const line = wholeLine(path) ?? [];
  const turnTo = (label: string, plies: readonly Ply[], side = colour): Button[] =>
    sharedButtons(label, 'turn', { kind: 'browser', place: { path: { ...path, plies }, colour: side } });
  return {
    embeds: browserReply(view).embeds,
    buttons: inRows(
      rows.flatMap(({ ply }) => turnTo(ply.san, [...path.plies, ply])),
      [
        ...(path.plies.length > 0 ? turnTo('Back', path.plies.slice(0, -1)) : []),
        ...(hasLegalMove(board) ? sharedButtons('Type a move', 'type', { kind: 'browser', place }) : []),
        ...turnTo(`As ${colourName(opposite(colour))}`, path.plies, opposite(colour)),
        ...(hasPlans(board) ? sharedButtons('Plans', 'turn', { kind: 'plan', place }) : []),
      ],
      [
        placeButton(OWN_COPY, 'go', place),
        ...openingRoundButtons(colour, line),
        ...roomGameButtons(colour, line),
      ],
    ),
  };
}
