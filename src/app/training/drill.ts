import { bookOf } from '../../../db/books.js';
import { replaceCards } from '../../../db/cards.js';
import {
  askedDrill,
  deckOf,
  deckSize,
  drillWithId,
  markAsked,
  markFound,
  postpone,
  saveAnswer,
  scheduleOf,
} from '../../../db/drills.js';
import { markPractice } from '../../../db/practice.js';
import { roundOf, saveRound } from '../../../db/rounds.js';
import type { PositionKey } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import { makeSan } from '../../chess/notation.js';
import { movesTyped } from '../../chess/typedMove.js';
import { mistakesSteps } from '../../coach/findings/findings.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { cardsFor } from '../../coach/training/cards.js';
import {
  type Card,
  type CardSource,
  type Drill,
  dueAmong,
  leastPractised,
  nextDueMs,
  type Scheduled,
} from '../../coach/training/deck.js';
import { type DrillStep, mark, optionsFor, type Question } from '../../coach/training/question.js';
import { afterMove, dueIn, isOver, NEW_ROUND, sequelTo, startOfLine } from '../../coach/training/round.js';
import { afterAnswer } from '../../coach/training/spacing.js';
import { Failure } from '../../problem.js';
import { HOUR_MS } from '../../time.js';
import { catchUp } from '../book/book.js';
import { judged } from '../reports/analysis.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { dealHomework } from './assignments.js';
import { coachMember, presentGoal } from './goal.js';

/** One asking of a card. */
export interface QuestionId {
  readonly id: number;
  readonly answers: number;
}

const SKIPPED_MS = 20 * HOUR_MS;

function drillOf({ db }: Services, userId: string, { id }: Scheduled): Drill {
  const drill = drillWithId(db, userId, id);
  if (!drill) throw new Error('a scheduled position has no card');
  return drill;
}

function ask(
  services: Services,
  userId: string,
  player: CoachedPlayer,
  card: Scheduled,
  due: number,
): Question {
  const drill = drillOf(services, userId, card);
  markAsked(services.db, userId, drill.id);
  return { drill, options: optionsFor(player, drill), due };
}

/** The start of the line that is due soonest. With `isEager`, the least practised card, though none is due. */
export function nextQuestion(services: Services, userId: string, isEager: boolean): DrillStep {
  const round = roundOf(services.db, userId);
  const deck = scheduleOf(services.db, userId, round.pending);
  const due = dueIn(round, deck, Date.now());
  if (deck.length === 0) return { kind: 'empty' };
  if (due.length === 0 && !isEager)
    return {
      kind: 'resting',
      positions: deckSize(services.db, userId),
      waitMs: nextDueMs(deck, Date.now()) - Date.now(),
    };
  const wanted = due.at(0) ?? leastPractised(deck, Date.now());
  const first = startOfLine(drillOf(services, userId, wanted).line, wanted, due);
  return { kind: 'question', ...ask(services, userId, coachMember(services, userId), first, due.length) };
}

/** Brings the deck in line with the member's books, goal, homework and stored games. */
export async function renewDeck(services: Services, userId: string, player: CoachedPlayer): Promise<void> {
  const { db } = services;
  await catchUp(services, userId, player);
  const { bySource } = await judged(services, async () => {
    const hasReport = player.sample.played.length >= MIN_REPORT_GAMES;
    const mistakes = hasReport ? await inSteps(mistakesSteps(player, undefined)) : undefined;
    return cardsFor(player, presentGoal(services, userId, player), deckOf(db, userId), mistakes);
  });
  replaceCards(db, userId, bySource, Date.now());
  dealHomework(services, userId);
}

/** With `first`, that source's cards are asked before the rest. */
export async function startDrill(services: Services, userId: string, first?: CardSource): Promise<DrillStep> {
  await renewDeck(services, userId, coachMember(services, userId));
  const cards = first ? deckOf(services.db, userId).filter(({ source }) => source === first) : [];
  return drillPositions(
    services,
    userId,
    cards.map(({ answer }) => answer.before.key()),
  );
}

/** A new round, in which these of the deck's positions are asked first. */
export function drillPositions(
  services: Services,
  userId: string,
  pending: readonly PositionKey[],
): DrillStep {
  saveRound(services.db, userId, { ...NEW_ROUND, pending });
  return nextQuestion(services, userId, false);
}

/** These cards take the place of that source's, and are asked first. */
export function drillCards(
  services: Services,
  userId: string,
  source: 'lesson' | 'prep',
  cards: readonly Card[],
): DrillStep {
  replaceCards(services.db, userId, { [source]: cards }, Date.now());
  return drillPositions(
    services,
    userId,
    cards.map(({ answer }) => answer.before.key()),
  );
}

export function countDue({ db }: Services, userId: string): number {
  return dueAmong(scheduleOf(db, userId), Date.now()).length;
}

function closedQuestion(services: Services, userId: string): DrillStep {
  return { ...nextQuestion(services, userId, false), followsClosed: true };
}

async function answer(services: Services, userId: string, drill: Drill, move: Move): Promise<DrillStep> {
  const { db } = services;
  const { before } = drill.answer;
  const player = coachMember(services, userId);
  const inBook = bookOf(db, userId, before.colourToMove).moves.get(before.key());
  const marking = await judged(services, () => mark(player, drill, move, inBook));
  const memory = afterAnswer(drill, marking.isPassed, Date.now());
  if (!saveAnswer(db, drill, memory, Date.now())) return closedQuestion(services, userId);
  markPractice(db, userId, Date.now());
  if (marking.isRight) markFound(db, drill, Date.now());

  const marked = { drill, marking, waitMs: memory.dueAtMs - Date.now() };
  const previous = roundOf(db, userId);
  const round = afterMove(previous, drill.answer, marking.isPassed);
  const deck = scheduleOf(db, userId, round.pending);
  const due = dueIn(round, deck, Date.now());
  // A round on a lesson or a preparation keeps to its positions, and ends with the last.
  const isConfined = previous.pending.length > 0;
  const isDone = due.length === 0 || (isConfined && round.pending.length === 0);
  const goesOn = marking.isRight && !isOver(round, true) && !(isConfined && isDone);
  const cards = { deck: isConfined ? due : deck, due };
  const sequel = goesOn ? sequelTo(player, marking.given.ply, cards, Math.random()) : undefined;
  const isEnded = !sequel && (isOver(round, false) || isDone);
  saveRound(db, userId, isEnded ? { ...NEW_ROUND, pending: round.pending } : round);
  return sequel
    ? {
        kind: 'sequel',
        marked,
        reply: sequel.reply,
        ...ask(services, userId, player, sequel.card, due.length),
      }
    : { kind: 'marked', ...marked, due: due.length, endedRound: isEnded ? round : undefined };
}

function openDrill({ db }: Services, userId: string, { id, answers }: QuestionId): Drill | undefined {
  const drill = drillWithId(db, userId, id);
  return drill?.answers === answers ? drill : undefined;
}

export async function answerPressed(
  services: Services,
  userId: string,
  asking: QuestionId,
  pressed: number,
): Promise<DrillStep> {
  const drill = openDrill(services, userId, asking);
  const move = drill && legalMoves(drill.answer.before).find((each) => each === pressed);
  return drill && move !== undefined
    ? answer(services, userId, drill, move)
    : closedQuestion(services, userId);
}

/** Without `asking`, to the question on the member's screen, and nothing if there is none. */
export async function answerTyped(
  services: Services,
  userId: string,
  typed: string,
  asking?: QuestionId,
): Promise<DrillStep | undefined> {
  const drill = asking ? openDrill(services, userId, asking) : askedDrill(services.db, userId);
  if (!drill) return asking && closedQuestion(services, userId);
  const { before } = drill.answer;
  const moves = movesTyped(before, typed);
  if (moves.length !== 1)
    throw new Failure({ kind: 'illegalMove', typed, meanings: moves.map((move) => makeSan(before, move)) });
  return answer(services, userId, drill, moves[0]);
}

/** The card waits until tomorrow, and counts neither as right nor as wrong. */
export function skip(services: Services, userId: string, asking: QuestionId): DrillStep {
  if (openDrill(services, userId, asking)) postpone(services.db, userId, asking.id, Date.now() + SKIPPED_MS);
  return nextQuestion(services, userId, false);
}
