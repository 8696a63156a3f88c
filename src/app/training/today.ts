import { drillAt, foundTimes, scheduleOf } from '../../../db/drills.js';
import { exerciseWithId, saveExerciseAnswer } from '../../../db/exercises.js';
import { markPractice } from '../../../db/practice.js';
import { saveToday, todayOf } from '../../../db/todays.js';
import { dayIn } from '../../base/calendar.js';
import { boardAfter } from '../../chess/fen.js';
import { endOf, movesOf } from '../../chess/line.js';
import { givenMove } from '../../chess/typedMove.js';
import type { Exercise } from '../../coach/exercises/exercise.js';
import { markAnswer } from '../../coach/exercises/solution.js';
import { type Drill, dueAmong, type Scheduled } from '../../coach/training/deck.js';
import { questionOn } from '../../coach/training/question.js';
import { practisedMoveIn, wellKnownPositions } from '../../coach/training/today/habits.js';
import type { Feedback, TodayScreen } from '../../coach/training/today/screen.js';
import {
  afterStep,
  isGameDay,
  type KeptToday,
  mixed,
  STEPS,
  TAPS,
  type Today,
  type TodayStep,
} from '../../coach/training/today/today.js';
import { rankBy } from '../../stats/group.js';
import { solved } from '../exercises/make.js';
import { takeExercises } from '../exercises/stock.js';
import { loadMember, type Member } from '../member.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { renewDeck } from './deck.js';
import { answerCard, drillOf } from './drill.js';
import { noteExerciseMiss } from './homeworkWork.js';
import { timeZoneOf, type WeekRequest } from './week.js';

function dueCards({ db }: Services, member: Member): Scheduled[] {
  const known = wellKnownPositions(member);
  return dueAmong(
    scheduleOf(db, member.userId).filter(({ position }) => !known.has(position)),
    Date.now(),
  );
}

function newToday(services: Services, member: Member, day: number, last: Today | undefined): Today {
  const { db } = services;
  renewDeck(services, member);
  const size = isGameDay(day) ? STEPS.beforeGame : STEPS.all;
  const due = dueCards(services, member);
  const exercises = takeExercises(services, member, size - Math.min(due.length, STEPS.mostCards));
  const drills = due
    .slice(0, size - exercises.length)
    .flatMap((card) => drillOf(services, member, card) ?? []);
  return {
    day,
    madeAtMs: Date.now(),
    steps: mixed(
      rankBy(drills, ({ line }) => -line.length).map(({ position }) => ({ kind: 'card', position })),
      rankBy(exercises, ({ rating }) => -rating).map(({ id }) => ({ kind: 'exercise', id })),
    ),
    results: [],
    isHinted: false,
    taps: 1,
    streak: last?.streak ?? { days: 0, lastDay: 0 },
    praised: last && practisedMoveIn(member, foundTimes(db, member.userId), last.madeAtMs),
  };
}

/** Nothing if it has gone since the day was made. */
function subjectOf(services: Services, member: Member, step: TodayStep): Drill | Exercise | undefined {
  if (step.kind === 'exercise') return exerciseWithId(services.db, step.id);
  const drill = drillAt(services.db, member.userId, step.position);
  return drill && drillOf(services, member, drill);
}

/** It waits for no search: an exercise's evals were stored when it was made. */
function screenOf(services: Services, member: Member, kept: KeptToday, right?: Feedback): TodayScreen {
  const { today } = kept;
  if (today.steps.length === 0)
    return {
      ...kept,
      kind: 'end',
      right,
      due: dueCards(services, member).length,
      isEngineOff: services.evaluator.state === 'absent',
    };
  const subject = subjectOf(services, member, today.steps[0]);
  if (!subject)
    return screenOf(
      services,
      member,
      saveToday(services.db, member.userId, afterStep(today, undefined, 0)),
      right,
    );
  if ('line' in subject) return { ...kept, kind: 'card', question: questionOn(member, subject, 0), right };
  const solution = solved(services, subject);
  return today.isHinted
    ? { ...kept, kind: 'hint', solution }
    : { ...kept, kind: 'exercise', solution, right };
}

/** Where the member left it. With `wantsMore`, or if it had nothing, a finished day gets another set. */
export function openToday(services: Services, request: WeekRequest, wantsMore: boolean = false): TodayScreen {
  const { db } = services;
  const member = loadMember(services, request.userId);
  const day = dayIn(timeZoneOf(services, request), Date.now());
  const kept = todayOf(db, member.userId);
  const { steps = [], results = [] } = kept?.today.day === day ? kept.today : {};
  if (kept && (steps.length > 0 || (results.length > 0 && !wantsMore)))
    return screenOf(services, member, kept);
  return screenOf(
    services,
    member,
    saveToday(db, member.userId, newToday(services, member, day, kept?.today)),
  );
}

async function feedbackOn(
  services: Services,
  member: Member,
  subject: Drill | Exercise,
  given: number | string,
): Promise<Feedback | undefined> {
  const move = givenMove('line' in subject ? endOf(subject.line) : boardAfter(subject.moves), given);
  if (move === undefined) return undefined;
  if ('line' in subject) {
    const marked = await answerCard(services, member, subject, move);
    return marked && { kind: 'card', ...marked };
  }
  const solution = solved(services, subject);
  return {
    kind: 'exercise',
    solution,
    ...(await judged(services, member, () => markAnswer(member.judge, solution, move))),
  };
}

function afterFeedback(
  services: Services,
  member: Member,
  today: Today,
  subject: Drill | Exercise,
  feedback: Feedback,
): TodayScreen {
  const { db } = services;
  const { userId } = member;
  const isPassed = feedback.kind === 'card' ? feedback.marking.isPassed : feedback.isPassed;
  if (feedback.kind === 'exercise') {
    const { solution, given } = feedback;
    if (!isPassed && !today.isHinted)
      noteExerciseMiss(services, member, [...solution.line, solution.answer], given.move);
    saveExerciseAnswer(db, userId, solution.exercise, isPassed, Date.now());
    markPractice(db, userId, Date.now());
    if (!isPassed && !today.isHinted)
      return {
        ...saveToday(db, userId, { ...today, isHinted: true, taps: today.taps + TAPS.aMove }),
        kind: 'hint',
        solution,
        missed: feedback,
      };
  }
  const { line, answer } =
    feedback.kind === 'card'
      ? { line: feedback.line, answer: feedback.marking.answer.ply }
      : feedback.solution;
  const result = {
    kind: feedback.kind,
    moves: movesOf([...line, answer]),
    isRight: isPassed && !today.isHinted,
    ...('line' in subject ? { isNew: subject.answers === 0 } : { isNew: true, skill: subject.skill }),
  };
  const kept = saveToday(db, userId, afterStep(today, result, TAPS.aMove + Number(!isPassed)));
  return isPassed ? screenOf(services, member, kept, feedback) : { ...kept, kind: 'miss', feedback };
}

/** `version` is that of the member's screen. If the day has gone on since, they get it as it is now. */
export async function answerToday(
  services: Services,
  request: WeekRequest,
  version: number,
  given: number | string,
): Promise<TodayScreen> {
  const { db } = services;
  const { userId } = request;
  const member = loadMember(services, userId);
  const kept = todayOf(db, userId);
  const step = kept?.version === version ? kept.today.steps.at(0) : undefined;
  const subject = step && subjectOf(services, member, step);
  const feedback = subject && (await feedbackOn(services, member, subject, given));
  return kept && subject && feedback && todayOf(db, userId)?.version === version
    ? afterFeedback(services, member, kept.today, subject, feedback)
    : openToday(services, request);
}
