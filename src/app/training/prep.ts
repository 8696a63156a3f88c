import { accountOf } from '../../../db/accounts.js';
import { saveAssignment } from '../../../db/assignments.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { Failure } from '../../base/problem.js';
import type { Colour } from '../../chess/colour.js';
import type { Sample } from '../../coach/player/sample.js';
import type { Window } from '../../coach/player/window.js';
import {
  type KeptPreparation,
  PREP_GAMES,
  type Preparation,
  preparationCards,
  preparationFor,
  preparedLines,
} from '../../coach/prep/prep.js';
import { assignmentsOfKind } from '../../coach/training/assignment.js';
import type { DrillStep } from '../../coach/training/question.js';
import { rememberOpponent } from '../explorer/opponentGames.js';
import { loadMember, type Member } from '../member.js';
import type { Accounts } from '../player/accounts.js';
import { storedSampleSteps } from '../player/siteSample.js';
import { fetchOlderGames } from '../player/upkeep.js';
import { prepare, scoutOpponent } from '../reports/prep.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { takeOn } from './assignments.js';
import { drillAssignment } from './drill.js';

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
  readonly onDraft: (draft: Preparation) => void;
}

/** For the older games. The rest of the command's time is the engine's. */
const DOWNLOAD_MS = 4 * 60_000;

/** With as many of their stored games as a preparation reads. A file's are as they were. */
export async function withOlderGames(
  { db }: Services,
  latest: Sample & { readonly accounts?: Accounts },
  speed?: Window['speed'],
): Promise<Sample> {
  const { accounts, shortfall } = latest;
  return accounts
    ? { ...(await inSteps(storedSampleSteps(db, accounts, { maxGames: PREP_GAMES, speed }))), shortfall }
    : latest;
}

/** The caller's side is what is stored of them, so that only the opponent's games are waited for. */
export async function prepareMember(services: Services, request: PrepRequest): Promise<Preparation> {
  const { userId, id: key, colour, speed } = request;
  const caller = loadMember(services, userId);
  const showDraft = async (sample: Sample): Promise<void> => {
    const drafted = loadMember(services, userId, caller.sample);
    const scouted = await scoutOpponent(services, drafted, sample);
    await yieldToEventLoop();
    request.onDraft(preparationFor(drafted, colour, scouted, 'working'));
  };
  const first = await request.opponent(showDraft);
  await showDraft(first);
  const endMs = performance.now() + DOWNLOAD_MS;
  const isInTime = (): boolean => performance.now() < endMs;
  await Promise.all(
    (first.accounts ?? []).map((account) => fetchOlderGames(services, account, PREP_GAMES, isInTime)),
  );
  await yieldToEventLoop();
  const scouted = await scoutOpponent(services, caller, await withOlderGames(services, first, speed));
  await yieldToEventLoop();
  const preparation = await prepare(services, caller, colour, scouted, () => {});
  const kept = {
    kind: 'prep',
    key,
    setAtMs: Date.now(),
    moves: [],
    cards: [],
    chosen: [],
    source: first.accounts && {
      accounts: first.accounts.map(({ site, name }) => accountOf(site, name)),
      speed,
    },
    level: { rating: scouted.recent.peerGroup.rating, speed: scouted.recent.peerGroup.speedGroup },
    ...preparedLines(preparation),
  } as const;
  const isSame = (other: KeptPreparation): boolean =>
    other.colour === colour && other.opponent === kept.opponent;
  unlessDiskIsFull(() => takeOn<KeptPreparation>(services, userId, kept, isSame));
  rememberOpponent(services, kept, scouted.player.sample);
  return preparation;
}

export function keptPreparation(member: Member, key: string): KeptPreparation {
  const kept = assignmentsOfKind(member.assignments, 'prep').find((each) => each.key === key);
  if (!kept) throw new Failure({ kind: 'prepExpired' });
  return kept;
}

export function drillPreparation(services: Services, member: Member, kept: KeptPreparation): DrillStep {
  const cards = preparationCards(member, kept);
  return drillAssignment(
    services,
    member.userId,
    saveAssignment(services.db, member.userId, { ...kept, cards }),
  );
}
