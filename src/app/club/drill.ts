import { type Drill, deckOf, markAsked, replaceDeck, saveAnswer } from '../../../db/drills.js';
import { goalOf } from '../../../db/goals.js';
import { linksOf } from '../../../db/links.js';
import type { Move } from '../../chess/move.js';
import { exercisesFor } from '../../coach/drill/exercises.js';
import { mark, optionsFor } from '../../coach/drill/question.js';
import { afterAnswer } from '../../coach/drill/spacing.js';
import { footingOf } from '../../coach/footing.js';
import { Guide } from '../../coach/guide.js';
import type { Played } from '../../coach/sample.js';
import { DEFAULT_WINDOW } from '../../coach/window.js';
import { answerReply, emptyDeckReply, questionReply, restingReply } from '../../view/replies/drill.js';
import type { Reply } from '../../view/reply.js';
import type { Services } from '../services.js';
import { storedSample } from '../siteSample.js';

function storedGames({ db }: Services, userId: string): readonly Played[] {
  const links = linksOf(db, userId);
  return links.length > 0 ? storedSample(db, links, { maxGames: DEFAULT_WINDOW }).played : [];
}

function guideFor(services: Services, userId: string): Guide {
  const model = services.model();
  return new Guide(model, footingOf(model, storedGames(services, userId)));
}

function dueIn(deck: readonly Drill[]): number {
  return deck.filter(({ dueAtMs }) => dueAtMs <= Date.now()).length;
}

/** Brings the deck in line with the player's goal and stored games. */
export function renewDeck(services: Services, userId: string): void {
  const { db, model } = services;
  replaceDeck(
    db,
    userId,
    exercisesFor(model(), storedGames(services, userId), goalOf(db, userId)),
    Date.now(),
  );
}

/** The question that is due soonest. With `isEager`, the least practised one, though none is due. */
export function nextQuestion(services: Services, userId: string, isEager: boolean): Reply {
  const deck = deckOf(services.db, userId);
  const due = dueIn(deck);
  if (deck.length === 0) return emptyDeckReply();
  if (due === 0 && !isEager) return restingReply(deck.length, deck[0].dueAtMs - Date.now());
  const drill =
    due > 0 ? deck[0] : deck.reduce((least, each) => (each.answers < least.answers ? each : least));
  markAsked(services.db, userId, drill.id);
  return questionReply(drill, optionsFor(guideFor(services, userId), drill.exercise), due);
}

export function answerQuestion(services: Services, userId: string, drill: Drill, move: Move): Reply {
  const marking = mark(guideFor(services, userId), drill.exercise, move);
  const memory = afterAnswer(drill, marking.isPassed, Date.now());
  saveAnswer(services.db, drill.id, memory);
  return answerReply(
    drill.exercise,
    marking,
    memory.dueAtMs - Date.now(),
    dueIn(deckOf(services.db, userId)),
  );
}
