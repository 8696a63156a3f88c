import { cardsBesideBook, replaceCards } from '../../../db/cards.js';
import { makeDue, moveScheduler, scheduleOf } from '../../../db/drills.js';
import { inTransaction } from '../../../db/open.js';
import { type Advice, adviceOn } from '../../coach/findings/advice.js';
import { answerTo, deckOf } from '../../coach/training/cards.js';
import { dueAmong } from '../../coach/training/deck.js';
import { distinctBy } from '../../stats/group.js';
import { catchUp } from '../book/book.js';
import { loadMember, type Member } from '../member.js';
import { memberFindings } from '../player/findings.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { presentGoal } from './assignments.js';

/** Brings the deck in line with the member's assignments, and with their findings if those are given. */
export function renewDeck({ db }: Services, member: Member, findings?: readonly Advice[]): void {
  const { userId, assignments } = member;
  const present = cardsBesideBook(db, userId);
  const deck = deckOf(member, assignments, findings, present);
  const scheduleMove = moveScheduler(db, userId, Date.now());
  inTransaction(db, () => {
    replaceCards(db, userId, deck, Date.now());
    for (const card of distinctBy([...deck, ...present], ({ position }) => position)) {
      const answer = answerTo(member, card);
      if (answer !== undefined) scheduleMove(card.position, answer);
    }
    for (const { kind, cards, setAtMs } of assignments)
      if (kind === 'homework' || kind === 'task')
        for (const { position } of cards) makeDue(db, userId, position, setAtMs);
  });
}

/** The same, after taking in their studies, their latest games and their goal. Returns the member as they then are. */
export async function renewWholeDeck(services: Services, before: Member): Promise<Member> {
  await catchUp(services, before);
  presentGoal(services, before);
  const member = loadMember(services, before.userId, before.sample);
  const { findings } = await memberFindings(services, member);
  const advice = await judged(services, member, () => adviceOn(member, findings));
  renewDeck(services, member, advice);
  return member;
}

export function countDue({ db }: Services, userId: string): number {
  return dueAmong(scheduleOf(db, userId), Date.now()).length;
}
