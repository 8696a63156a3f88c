import { homeworkFor } from '../../../db/assignments.js';
import { hasCardsFrom, replaceCards } from '../../../db/cards.js';
import { countLearnt, makeDue } from '../../../db/drills.js';
import { guildOf } from '../../../db/guilds.js';
import { inTransaction } from '../../../db/open.js';
import { dayIn } from '../../calendar.js';
import type { SampledGame } from '../../coach/player/sample.js';
import { type Homework, type HomeworkProgress, homeworkProgress } from '../../coach/training/homework.js';
import { Failure } from '../../problem.js';
import { rankBy } from '../../stats/group.js';
import { accountsOf } from '../member.js';
import { playedSince } from '../player/siteSample.js';
import type { Services } from '../runtime/services.js';

/** For one student. `games` reach back to when the earliest of it was set. */
export function progressIn(
  { db }: Services,
  userId: string,
  homework: readonly Homework[],
  games: readonly SampledGame[],
): HomeworkProgress[] {
  return homework.map((each) =>
    homeworkProgress(
      each,
      countLearnt(db, userId, each.cards, each.setAtMs),
      games.filter(({ game }) => (game.playedAtMs ?? 0) >= each.setAtMs),
      dayIn(guildOf(db, each.guildId).timeZone, Date.now()),
    ),
  );
}

export function ownHomework(services: Services, userId: string): HomeworkProgress[] {
  const homework = homeworkFor(services.db, userId);
  if (homework.length === 0) return [];
  const sinceMs = Math.min(...homework.map(({ setAtMs }) => setAtMs));
  return progressIn(
    services,
    userId,
    homework,
    playedSince(services.db, accountsOf(services, userId), sinceMs),
  );
}

export function ownHomeworkWithId(services: Services, userId: string, id: number): HomeworkProgress {
  const found = ownHomework(services, userId).find(({ homework }) => homework.id === id);
  if (!found) throw new Failure({ kind: 'homeworkGone' });
  return found;
}

/**
 * Puts the member's homework in their deck, and takes out what has ended. Where two differ, the one with
 * `firstId` is asked, and else one that is still to learn.
 */
export function dealHomework({ db }: Services, userId: string, firstId?: number): void {
  const homework = rankBy(homeworkFor(db, userId), ({ id, cards, setAtMs }) =>
    id === firstId ? 2 : Number(countLearnt(db, userId, cards, setAtMs) < cards.length),
  );
  if (homework.length === 0 && !hasCardsFrom(db, userId, 'homework')) return;
  inTransaction(db, () => {
    replaceCards(db, userId, { homework: homework.flatMap(({ cards }) => cards) }, Date.now());
    for (const { cards, setAtMs } of homework)
      for (const { position } of cards) makeDue(db, userId, position, setAtMs);
  });
}
