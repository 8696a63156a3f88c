import {
  askedDrill,
  deckSize,
  drillAt,
  drillWithId,
  foundTimes,
  markAsked,
  moveScheduler,
  postpone,
  roundOf,
  saveAnswer,
  saveRound,
  scheduleOf,
} from '../../../db/drills.js';
import { markPractice } from '../../../db/practice.js';
import { Failure } from '../../base/problem.js';
import { HOUR_MS } from '../../base/time.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { endOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { typedMove } from '../../chess/typedMove.js';
import { assignmentsOfKind, unlearntCards } from '../../coach/training/assignment.js';
import { answerTo, type Card, cardAfter } from '../../coach/training/cards.js';
import { type Drill, leastPractised, nextDueMs, type Scheduled } from '../../coach/training/deck.js';
import {
  type DrillStep,
  type Marked,
  mark,
  type Question,
  questionOn,
} from '../../coach/training/question.js';
import {
  afterMarking,
  afterMove,
  dueIn,
  NEW_ROUND,
  startOfLine,
  withoutPending,
} from '../../coach/training/round.js';
import { afterAnswer } from '../../coach/training/spacing.js';
import { presentTask } from '../../coach/training/week/tasks.js';
import { loadMember, type Member } from '../member.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { countDue, renewDeck, renewWholeDeck } from './deck.js';
import { noteDrillMiss } from './homeworkWork.js';

/** One asking of a card. */
interface QuestionId {
  readonly id: number;
  readonly answers: number;
}

const SKIPPED_MS = 20 * HOUR_MS;
/** Of cards that turn out to have no answer, or another schedule, before a drill gives up. */
const MAX_TRIES = 50;

/** With the schedule of the repertoire's move. Nothing if no move is known, and the card then waits. */
export function drillOf({ db }: Services, member: Member, { position }: Scheduled): Drill | undefined {
  const { userId } = member;
  const drill = drillAt(db, userId, position);
  const answer = drill && answerTo(member, cardAfter(drill.line));
  if (!drill || answer === drill.move) return drill;
  if (answer === undefined) return void postpone(db, userId, drill.id, Date.now() + SKIPPED_MS);
  moveScheduler(db, userId, Date.now())(position, answer);
  return drillAt(db, userId, position);
}

function ask({ db }: Services, member: Member, drill: Drill, due: number): Question {
  markAsked(db, member.userId, drill.id);
  return questionOn(member, drill, due);
}

/** The start of the line that is due soonest. With `isEager`, the least practised card, though none is due. */
export function nextQuestion(services: Services, member: Member, isEager: boolean = false): DrillStep {
  const { db } = services;
  const { userId } = member;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const round = roundOf(db, userId);
    const deck = scheduleOf(db, userId, round.pending);
    const due = dueIn(round, deck, Date.now());
    if (deck.length === 0) break;
    if (due.length === 0 && !isEager)
      return {
        kind: 'resting',
        positions: deckSize(db, userId),
        waitMs: nextDueMs(deck, Date.now()) - Date.now(),
      };
    const wanted = due.at(0) ?? leastPractised(deck, Date.now());
    const first = startOfLine(drillAt(db, userId, wanted.position)?.line ?? [], wanted, due);
    const drill = drillOf(services, member, first);
    if (drill?.id === first.id) return { kind: 'question', ...ask(services, member, drill, due.length) };
    if (!drill) saveRound(db, userId, withoutPending(round, first.position));
  }
  return { kind: 'empty' };
}

export function startRound(
  services: Services,
  member: Member,
  cards: readonly Pick<Card, 'position'>[],
): DrillStep {
  saveRound(services.db, member.userId, { ...NEW_ROUND, pending: cards.map(({ position }) => position) });
  return nextQuestion(services, member);
}

/** With `isGoalFirst`, the round keeps to the goal, if there is one. */
export async function startDrill(
  services: Services,
  userId: string,
  isGoalFirst: boolean,
): Promise<DrillStep> {
  const member = await renewWholeDeck(services, loadMember(services, userId));
  const goals = isGoalFirst ? assignmentsOfKind(member.assignments, 'goal') : [];
  return startRound(
    services,
    member,
    goals.flatMap(({ cards }) => cards),
  );
}

/** A round of what is still to learn of it, or else of all of it again. */
export function drillAssignment(services: Services, userId: string, id: number): DrillStep {
  const member = loadMember(services, userId);
  const stored = member.assignments.find((each) => each.id === id);
  const assignment = stored?.kind === 'task' ? presentTask(member, stored) : stored;
  if (!assignment) throw new Failure({ kind: 'homeworkGone' });
  renewDeck(services, member);
  const open = unlearntCards(assignment, {
    foundAtMs: foundTimes(services.db, userId),
    answerTo: (card) => answerTo(member, card),
  });
  return startRound(services, member, open.length > 0 ? open : assignment.cards);
}

function openDrill({ db }: Services, userId: string, { id, answers }: QuestionId): Drill | undefined {
  const drill = drillWithId(db, userId, id);
  return drill?.answers === answers ? drill : undefined;
}

function closedQuestion(services: Services, member: Member): DrillStep {
  return { ...nextQuestion(services, member), followsClosed: true };
}

/** Marks the move, and schedules the card. Nothing if the question has been closed meanwhile. */
export async function answerCard(
  services: Services,
  member: Member,
  asked: Drill,
  move: Move,
): Promise<Marked | undefined> {
  const { db } = services;
  const { userId } = member;
  const marking = await judged(services, member, () => mark(member, asked.line, move));
  // A second press may have answered it meanwhile.
  const drill = marking && openDrill(services, userId, asked) && drillOf(services, member, asked);
  if (!drill) return undefined;
  const nowMs = Date.now();
  const memory = afterAnswer(drill, marking.isPassed, nowMs);
  saveAnswer(db, drill, memory, nowMs, marking.isRight);
  markPractice(db, userId, nowMs);
  if (!marking.isRight) noteDrillMiss(services, member, [...drill.line, marking.answer.ply], move);
  return { line: drill.line, marking, waitMs: memory.dueAtMs - nowMs };
}

async function answer(services: Services, member: Member, asked: Drill, move: Move): Promise<DrillStep> {
  const { db } = services;
  const { userId } = member;
  const marked = await answerCard(services, member, asked, move);
  if (!marked) return closedQuestion(services, member);
  const { marking } = marked;
  const nowMs = Date.now();
  const previous = roundOf(db, userId);
  const round = afterMove(previous, marking.answer.ply, marking.isPassed);
  const outcome = {
    found: marking.isRight ? marking.given.ply : undefined,
    nowMs,
    luck: Math.random(),
    pliesTo: ({ position }: Scheduled): number => drillAt(db, userId, position)?.line.length ?? 0,
  };
  const { due, next, isEnded } = afterMarking(
    member,
    [previous, round],
    scheduleOf(db, userId, round.pending),
    outcome,
  );
  saveRound(db, userId, isEnded ? { ...NEW_ROUND, pending: round.pending } : round);
  const following = next && drillOf(services, member, next.card);
  return following
    ? { kind: 'nextInLine', marked, reply: next.reply, ...ask(services, member, following, due) }
    : { kind: 'pause', marked, due, endedRound: isEnded ? round : undefined };
}

export async function answerPressed(
  services: Services,
  member: Member,
  question: QuestionId,
  pressed: number,
): Promise<DrillStep> {
  const drill = openDrill(services, member.userId, question);
  const move = drill && legalMoves(endOf(drill.line)).find((each) => each === pressed);
  return drill && move !== undefined
    ? answer(services, member, drill, move)
    : closedQuestion(services, member);
}

/** Without `question`, to the one on the member's screen, and nothing if there is none. */
export async function answerTyped(
  services: Services,
  member: Member,
  typed: string,
  question?: QuestionId,
): Promise<DrillStep | undefined> {
  const drill = question
    ? openDrill(services, member.userId, question)
    : askedDrill(services.db, member.userId);
  if (!drill) return question && closedQuestion(services, member);
  return answer(services, member, drill, typedMove(endOf(drill.line), typed));
}

/** The card waits until tomorrow, and counts neither as right nor as wrong. */
export function skip(services: Services, member: Member, question: QuestionId): DrillStep {
  const { db } = services;
  const { userId } = member;
  const drill = openDrill(services, userId, question);
  if (!drill) return nextQuestion(services, member);
  postpone(db, userId, drill.id, Date.now() + SKIPPED_MS);
  const previous = roundOf(db, userId);
  const round = withoutPending(previous, drill.position);
  const isEnded = previous.pending.length > 0 && round.pending.length === 0;
  saveRound(db, userId, isEnded ? NEW_ROUND : round);
  return isEnded
    ? { kind: 'pause', due: countDue(services, userId), endedRound: round }
    : nextQuestion(services, member);
}
