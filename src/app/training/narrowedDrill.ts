import { chapterNamesOf, positionsOfChapter } from '../../../db/bookChapters.js';
import { storedCards } from '../../../db/cards.js';
import { scheduleOf } from '../../../db/drills.js';
import { Failure } from '../../base/problem.js';
import { flatMapSteps } from '../../base/steps.js';
import {
  inOrderOfNeed,
  matchingSteps,
  type Narrowing,
  typedOpening,
} from '../../coach/training/narrowing.js';
import type { DrillStep } from '../../coach/training/question.js';
import { ROUND_MOVES } from '../../coach/training/round.js';
import { loadMember } from '../member.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { renewWholeDeck } from './deck.js';
import { drillOf, startRound } from './drill.js';

/** As they were typed. */
export interface NarrowingOptions extends Pick<Narrowing, 'colour' | 'depth'> {
  readonly opening?: string;
  readonly chapter?: string;
}

/** Those that have the typed text in them. */
export function chapterNames({ db }: Services, userId: string, typed: string): string[] {
  return chapterNamesOf(db, userId).filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
}

/** By its whole name, or by a part that no other has. */
function chapterCalled(services: Services, userId: string, typed: string): Narrowing['chapter'] {
  const { db } = services;
  const names = chapterNames(services, userId, typed);
  const name = names.length === 1 ? names[0] : names.find((each) => each === typed.trim());
  if (name === undefined)
    throw new Failure({ kind: 'unknownChapter', typed, hasChapters: chapterNamesOf(db, userId).length > 0 });
  return { name, positions: positionsOfChapter(db, userId, name) };
}

export async function startNarrowedDrill(
  services: Services,
  userId: string,
  options: NarrowingOptions,
): Promise<DrillStep> {
  const { db } = services;
  const opening = options.opening === undefined ? undefined : typedOpening(services.model(), options.opening);
  const member = await renewWholeDeck(services, loadMember(services, userId));
  const chapter =
    options.chapter === undefined ? undefined : chapterCalled(services, userId, options.chapter);
  const narrowing = { ...options, opening, chapter };
  const matching = new Set(await inSteps(matchingSteps(storedCards(db, userId), narrowing)));
  const cards = scheduleOf(db, userId, [...matching]).filter(({ position }) => matching.has(position));
  const wanted = inOrderOfNeed(cards, Date.now()).slice(0, ROUND_MOVES.usual);
  // A round whose cards all lacked an answer would fall back on the whole deck.
  const answered = await inSteps(flatMapSteps(wanted, (card) => drillOf(services, member, card) ?? []));
  return answered.length > 0 ? startRound(services, member, answered) : { kind: 'noMatch', narrowing };
}
