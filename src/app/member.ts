import { homeworkFor, ownAssignments } from '../../db/assignments.js';
import { bookOf } from '../../db/books.js';
import { deliberateMovesOf, type UserOnPlayer } from '../../db/deliberateMoves.js';
import { linkOn, linksOf } from '../../db/links.js';
import { untilCancelled } from '../../db/open.js';
import { withTimeLimit } from '../base/abort.js';
import { Failure, isFailure, problemOf } from '../base/problem.js';
import { byColour } from '../chess/colour.js';
import type { CoachedPlayer } from '../coach/player/coachedPlayer.js';
import { NO_GAMES, type Sample } from '../coach/player/sample.js';
import { USUAL_WINDOW } from '../coach/player/window.js';
import type { ChosenMoves } from '../coach/repertoire/chosenMoves.js';
import { type Assignment, movesChosenBy, withoutOldLessons } from '../coach/training/assignment.js';
import { playerId } from '../games/game.js';
import type { Accounts } from './player/accounts.js';
import { type SampleRequest, storedSample, syncedSample } from './player/siteSample.js';
import { refreshAccount } from './player/upkeep.js';
import { coach } from './reports/analysis.js';
import type { Services } from './runtime/services.js';

/** A member, as every screen of theirs sees them. */
export interface Member extends CoachedPlayer {
  readonly userId: string;
  /** Their homework first. */
  readonly assignments: readonly Assignment[];
}

/** None if they have not linked. */
export function accountsOf({ db }: Services, userId: string): Accounts {
  return linksOf(db, userId);
}

/** From the stored games; nothing if they have not linked. */
export function memberSample(services: Services, userId: string): Sample | undefined {
  const accounts = accountsOf(services, userId);
  return accounts.length > 0 ? storedSample(services.db, accounts, USUAL_WINDOW) : undefined;
}

/** A member's two accounts are one player, and so are they before they have any. */
export function userOnPlayer({ db }: Services, userId: string, name: string): UserOnPlayer {
  const own = [playerId(NO_GAMES.name), ...linksOf(db, userId).map(({ id }) => id)];
  return { userId, playerIds: own.includes(playerId(name)) ? own : [playerId(name)] };
}

function assignmentsOf({ db }: Services, userId: string): Assignment[] {
  return [...homeworkFor(db, userId), ...ownAssignments(db, userId)];
}

function chosenMoves(
  services: Services,
  userId: string,
  name: string,
  assignments: readonly Assignment[],
): ChosenMoves {
  return {
    ...movesChosenBy(withoutOldLessons(assignments, Date.now())),
    deliberate: deliberateMovesOf(services.db, userOnPlayer(services, userId, name)),
    books: byColour((colour) => bookOf(services.db, userId, colour)),
  };
}

/** A report on somebody else heeds only what the member has said that they play on purpose. */
export function chosenMovesFor(services: Services, userId: string, name: string): ChosenMoves {
  const accounts = accountsOf(services, userId);
  // Without an account, any name may be their own.
  return accounts.length === 0 || accounts.some(({ id }) => id === playerId(name))
    ? chosenMoves(services, userId, name, assignmentsOf(services, userId))
    : { deliberate: deliberateMovesOf(services.db, userOnPlayer(services, userId, name)) };
}

/** `sample` is for a caller that has their games already. */
export function loadMember(
  services: Services,
  userId: string,
  sample: Sample = memberSample(services, userId) ?? NO_GAMES,
): Member {
  const assignments = assignmentsOf(services, userId);
  const chosen = chosenMoves(services, userId, NO_GAMES.name, assignments);
  return { ...coach(services, sample, { chosen }), userId, assignments };
}

/** For whatever can do with the games already stored: waits for new ones only while that is quick. */
export async function freshenGames(
  services: Services,
  userId: string,
  onProgress: SampleRequest['onProgress'],
): Promise<void> {
  const accounts = accountsOf(services, userId);
  if (accounts.length === 0) return;
  await new Promise<unknown>((resolve, reject) => {
    const goOn = (stored: Sample): void => {
      for (const account of accounts) void refreshAccount(services, account);
      resolve(stored);
    };
    syncedSample(services, { accounts, window: USUAL_WINDOW, onProgress, onStoredGames: goOn }).then(
      resolve,
      reject,
    );
  }).catch((error: unknown) => {
    if (!problemOf(error)) throw error;
  });
}

/** Returns a check that fails once the member has linked another account in place of a present one. */
export function accountsGuard({ db }: Services, userId: string): () => void {
  const accounts = linksOf(db, userId);
  return (): void => {
    if (accounts.some(({ site, id }) => linkOn(db, userId, site)?.id !== id))
      throw new Failure({ kind: 'cancelled' });
  };
}

/** For one member, when nobody is waiting. */
const BACKGROUND_MS = 10 * 60_000;

/** Work for a member who is not waiting. `/unlink` cancels it as it would their command, and then it gives nothing. */
export function onBehalfOf<T>(
  services: Services,
  userId: string,
  work: (services: Services) => Promise<T>,
  ms: number = BACKGROUND_MS,
): Promise<T | undefined> {
  const reason = new Failure({ kind: 'pastDeadline' });
  return services.work
    .run(userId, (cancelled) =>
      withTimeLimit({ ms, reason, outer: cancelled }, (signal) =>
        work({
          ...services,
          db: untilCancelled(services.db, cancelled),
          priority: 'background',
          owner: userId,
          signal,
        }),
      ),
    )
    .catch((error: unknown) => {
      if (!isFailure(error, 'cancelled', 'restarting')) throw error;
      return undefined;
    });
}
