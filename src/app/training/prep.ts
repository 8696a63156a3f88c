import { bookOf } from '../../../db/books.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { prepOf, savePrep } from '../../../db/preps.js';
import type { Colour } from '../../chess/colour.js';
import { NO_GAMES, type Sample } from '../../coach/player/sample.js';
import type { Window } from '../../coach/player/window.js';
import { cardsOfPlan, type KeptPlan, type Plan, PREP_GAMES, toKeep } from '../../coach/prep/prep.js';
import type { DrillStep } from '../../coach/training/question.js';
import { Failure } from '../../problem.js';
import { memberSample } from '../member.js';
import type { Accounts } from '../player/accounts.js';
import { storedSampleSteps } from '../player/siteSample.js';
import { fetchOlderGames } from '../player/upkeep.js';
import { draftPlan, prepare, scoutOpponent } from '../reports/prep.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { drillCards } from './drill.js';

export interface PrepRequest {
  readonly userId: string;
  /** By which buttons find the plan. */
  readonly id: string;
  readonly colour: Colour;
  readonly speed: Window['speed'];
  /** Gets the opponent's first games, and tells `onStored` of those at hand if they are slow to come. */
  readonly opponent: (
    onStored: (sample: Sample) => unknown,
  ) => Promise<Sample & { readonly accounts?: Accounts }>;
  readonly onDraft: (draft: Plan) => void;
}

/** For the older games. The rest of the command's time is the engine's. */
const DOWNLOAD_MS = 4 * 60_000;

/** The caller's side is what is stored of them, so that only the opponent's games are waited for. */
export async function prepareMember(services: Services, request: PrepRequest): Promise<Plan> {
  const { db } = services;
  const { userId, id, colour, speed } = request;
  const caller = memberSample(services, userId) ?? NO_GAMES;
  const book = bookOf(db, userId, colour);
  const showDraft = async (sample: Sample): Promise<void> =>
    request.onDraft(await draftPlan(services, caller, book, sample));
  const first = await request.opponent(showDraft);
  await showDraft(first);

  const { accounts = [] } = first;
  const endMs = performance.now() + DOWNLOAD_MS;
  const isInTime = (): boolean => performance.now() < endMs;
  await Promise.all(accounts.map((account) => fetchOlderGames(services, account, PREP_GAMES, isInTime)));
  await yieldToEventLoop();
  const whole =
    accounts.length > 0
      ? await inSteps(storedSampleSteps(db, accounts, { maxGames: PREP_GAMES, speed }))
      : first;
  const scouted = await scoutOpponent(services, { ...whole, shortfall: first.shortfall });
  await yieldToEventLoop();
  const plan = await prepare(services, caller, book, scouted, () => {});
  unlessDiskIsFull(() => savePrep(db, userId, id, toKeep(plan), Date.now()));
  return plan;
}

export function keptPlan({ db }: Services, userId: string, id: string): KeptPlan {
  const plan = prepOf(db, userId, id);
  if (!plan) throw new Failure({ kind: 'prepExpired' });
  return plan;
}

export function drillPlan(services: Services, userId: string, plan: KeptPlan): DrillStep {
  return drillCards(services, userId, 'prep', cardsOfPlan(plan, bookOf(services.db, userId, plan.colour)));
}
