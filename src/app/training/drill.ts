import { deckOf, markAsked, replaceCards, saveAnswer } from '../../../db/drills.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import { parseTypedMove } from '../../chess/typedMove.js';
import { cardsFor } from '../../coach/training/cards.js';
import { type Drill, dueAmong, leastPractised } from '../../coach/training/deck.js';
import { type DrillStep, mark, optionsFor } from '../../coach/training/question.js';
import { afterAnswer } from '../../coach/training/spacing.js';
import { Failure } from '../../problem.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { coachMember, presentGoal } from './goal.js';

/** One asking of a card, and the move that was given. */
export interface PressedAnswer {
  readonly id: number;
  readonly answers: number;
  readonly move: number;
}

/** The question that is due soonest. With `isEager`, the least practised one, though none is due. */
export function nextQuestion(services: Services, userId: string, isEager: boolean): DrillStep {
  const deck = deckOf(services.db, userId);
  const due = dueAmong(deck, Date.now());
  if (deck.length === 0) return { kind: 'empty' };
  if (due.length === 0 && !isEager)
    return { kind: 'resting', positions: deck.length, waitMs: deck[0].dueAtMs - Date.now() };
  const drill = due.at(0) ?? leastPractised(deck);
  markAsked(services.db, userId, drill.id);
  return {
    kind: 'question',
    drill,
    options: optionsFor(coachMember(services, userId), drill),
    due: due.length,
  };
}

/** Brings the deck in line with the member's goal and stored games first. */
export async function startDrill(services: Services, userId: string): Promise<DrillStep> {
  const { db } = services;
  const player = coachMember(services, userId);
  const { bySource } = await judged(services, () =>
    cardsFor(player, presentGoal(services, userId, player), deckOf(db, userId)),
  );
  replaceCards(db, userId, bySource, Date.now());
  return nextQuestion(services, userId, false);
}

function closedQuestion(services: Services, userId: string): DrillStep {
  return { ...nextQuestion(services, userId, false), followsClosed: true };
}

async function answer(services: Services, userId: string, drill: Drill, move: Move): Promise<DrillStep> {
  const player = coachMember(services, userId);
  const marking = await judged(services, () => mark(player, drill, move));
  const memory = afterAnswer(drill, marking.isPassed, Date.now());
  if (!saveAnswer(services.db, drill, memory)) return closedQuestion(services, userId);
  const due = dueAmong(deckOf(services.db, userId), Date.now()).length;
  return { kind: 'marked', drill, marking, waitMs: memory.dueAtMs - Date.now(), due };
}

export async function answerPressed(
  services: Services,
  userId: string,
  pressed: PressedAnswer,
): Promise<DrillStep> {
  const drill = deckOf(services.db, userId).find(
    ({ id, answers }) => id === pressed.id && answers === pressed.answers,
  );
  const move = drill && legalMoves(drill.answer.before).find((each) => each === pressed.move);
  return drill && move !== undefined
    ? answer(services, userId, drill, move)
    : closedQuestion(services, userId);
}

/** Nothing if no question is on the member's screen. */
export async function answerTyped(
  services: Services,
  userId: string,
  typed: string,
): Promise<DrillStep | undefined> {
  const drill = deckOf(services.db, userId).find(({ isAsked }) => isAsked);
  if (!drill) return undefined;
  const move = parseTypedMove(drill.answer.before, typed);
  if (move === undefined) throw new Failure({ kind: 'illegalMove', typed });
  return answer(services, userId, drill, move);
}
