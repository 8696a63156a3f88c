import {
  exerciseResults,
  hasExerciseAt,
  orderExercises,
  saveExercises,
  takeExerciseOrder,
  unansweredExercises,
} from '../../../db/exercises.js';
import { OWN_FINDINGS, storedFindings } from '../../../db/findings.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { DAY_MS } from '../../base/time.js';
import { boardAfter } from '../../chess/fen.js';
import { chooseExercises } from '../../coach/exercises/choose.js';
import { driftAfter, fittingRating } from '../../coach/exercises/difficulty.js';
import { mixFor, type StoredExercise } from '../../coach/exercises/exercise.js';
import type { Period, Skills } from '../../coach/findings/skills.js';
import { withDeliberateMovesOnly } from '../../coach/player/coachedPlayer.js';
import { MONTH_DAYS } from '../../coach/player/window.js';
import { chosenAt } from '../../coach/repertoire/chosenMoves.js';
import { RATINGS } from '../../coach/sparring/game.js';
import { clamp } from '../../stats/describe.js';
import { loadMember, type Member, onBehalfOf } from '../member.js';
import type { Services } from '../runtime/services.js';
import { makeExercises, startsOf } from './make.js';

/** Two days' worth are made at a time, and a little less is kept ready. */
const BATCH = 12;
const STOCK = 8;
/** One that is further from the fitting rating is given only for lack of others. */
const NEAR_RATING = 300;

/** As they were last measured. */
export function storedSkills({ db }: Services, userId: string): Skills | undefined {
  return storedFindings(db, userId, OWN_FINDINGS)?.skills;
}

export function practicePeriod({ db }: Services, userId: string): Period {
  const first = exerciseResults(db, userId).at(0);
  return {
    sinceMs: first?.answeredAtMs ?? Date.now() - MONTH_DAYS * DAY_MS,
    isPractice: first !== undefined,
  };
}

function stockOf({ db }: Services, member: Member): { offered: StoredExercise[]; rating: number } {
  const { userId, peerGroup, repertoire } = member;
  const isOpen = ({ moves }: StoredExercise): boolean => {
    const board = boardAfter(moves);
    return chosenAt(repertoire.chosen, board).length + repertoire.habitsAt(board).length === 0;
  };
  return {
    offered: unansweredExercises(
      db,
      userId,
      startsOf(member).map(({ moves }) => moves),
    ).filter(isOpen),
    rating: fittingRating(peerGroup.rating, exerciseResults(db, userId)),
  };
}

export function orderIfShort(services: Services, member: Member, taken: number = 0): void {
  const { offered, rating } = stockOf(services, member);
  const near = offered.filter((each) => Math.abs(each.rating - rating) <= NEAR_RATING);
  if (near.length - taken < STOCK) unlessDiskIsFull(() => orderExercises(services.db, member.userId));
}

/** From those that are ready, so it never waits. */
export function takeExercises(services: Services, member: Member, count: number): StoredExercise[] {
  const stock = stockOf(services, member);
  orderIfShort(services, member, count);
  const mix = mixFor(storedSkills(services, member.userId));
  return chooseExercises(stock.offered, count, { rating: stock.rating, mix, luck: Math.random });
}

async function restock(services: Services, userId: string): Promise<void> {
  const { db } = services;
  const member = loadMember(services, userId);
  const { rating } = member.peerGroup;
  // They are shared, so nothing of the member's book may show in them.
  const made = await makeExercises(services, withDeliberateMovesOnly(member), {
    count: BATCH,
    mix: mixFor(storedSkills(services, userId)),
    // Positions in which weaker or stronger players go wrong are easier or harder.
    rating: clamp(rating + driftAfter(rating, exerciseResults(db, userId)), RATINGS.least, RATINGS.most),
    random: Math.random,
    isUsed: (position) => hasExerciseAt(db, userId, position),
  });
  saveExercises(db, userId, made);
}

export async function makeOrderedExercises(services: Services, signal: AbortSignal): Promise<void> {
  while (services.evaluator.state === 'ready' && !signal.aborted) {
    const userId = takeExerciseOrder(services.db);
    if (userId === undefined) return;
    await onBehalfOf(services, userId, (own) => restock(own, userId));
  }
}
