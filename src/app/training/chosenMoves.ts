import { deleteAssignments, ownAssignments } from '../../../db/assignments.js';
import {
  deleteDeliberateMove,
  deleteDeliberateMoves,
  saveDeliberateMoves,
} from '../../../db/deliberateMoves.js';
import { putFirstIfNew } from '../../../db/drills.js';
import { forgetFindings } from '../../../db/findings.js';
import { inTransaction } from '../../../db/open.js';
import { outdateSummary } from '../../../db/summaries.js';
import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, movesOf, pliesBy } from '../../chess/line.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { usualBeside } from '../../coach/repertoire/book/build.js';
import type { Added } from '../../coach/repertoire/book/change.js';
import type { Resolution } from '../../coach/repertoire/book/edit.js';
import { type Clash, clashesWith } from '../../coach/repertoire/chosenMoves.js';
import { assignmentsOfKind } from '../../coach/training/assignment.js';
import { changeBook } from '../book/changeBook.js';
import { chosenMovesFor, type Member, userOnPlayer } from '../member.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';

/** The member's goal and deliberate moves go, where they stand in the way. Homework is not theirs to change. */
export function dropClashing(services: Services, userId: string, clashes: readonly Clash[]): void {
  const { db } = services;
  for (const { source, added } of clashes) {
    if (source === 'goal') deleteAssignments(db, assignmentsOfKind(ownAssignments(db, userId), 'goal'));
    if (source === 'deliberate')
      deleteDeliberateMove(db, userOnPlayer(services, userId, NO_GAMES.name), added.before.key());
  }
}

export interface AddOptions {
  /** What the member has agreed to. `replaceLast` holds only for the first line's last move. */
  readonly agreed?: Resolution | 'replaceLast';
  /** A screen has offered the lines. They then bring the member's usual moves, which the book would otherwise rule out. */
  readonly isOffered: boolean;
}

export async function addLines(
  services: Services,
  member: Member,
  colour: Colour,
  lines: readonly Line[],
  { agreed, isOffered }: AddOptions,
): Promise<Added> {
  const { userId, repertoire } = member;
  const own = lines.flatMap((line) => pliesBy(colour, line));
  const clashes = clashesWith(repertoire.chosen, own);
  const isAgreed = ({ added }: Clash): boolean =>
    agreed === 'replaceLast' ? added.after.key() === endOf(lines[0]).key() : agreed !== undefined;
  if (!clashes.every(isAgreed)) return { colour, clashes, usual: [] };
  const resolution: Resolution = agreed === undefined || agreed === 'both' ? 'both' : 'replace';
  const usual = isOffered ? await judged(services, member, () => usualBeside(member, colour, lines)) : [];
  const input = { colour, lines: [...lines, ...usual].map(movesOf), resolution };
  const changed = await changeBook(services, userId, 'writeLines', input);
  // What the player has picked by hand is drilled before the rest of a large book.
  inTransaction(services.db, () => {
    for (const { before } of own) putFirstIfNew(services.db, userId, before.key());
  });
  if (resolution === 'replace') dropClashing(services, userId, clashes);
  const endsGoal = resolution === 'replace' && clashes.some(({ source }) => source === 'goal');
  return { ...changed, clashes: [], usual: usual.flatMap((line) => line.slice(-1)), endsGoal };
}

/** The last move of each line, for that player. Returns the clashes that have yet to be agreed to, and then changes nothing. */
export function markDeliberate(
  services: Services,
  userId: string,
  { name, id, lines }: { readonly name: string; readonly id: string; readonly lines: readonly Line[] },
  isAgreed: boolean,
): readonly Clash[] {
  const plies = lines.flatMap((line) => line.slice(-1));
  const clashes = clashesWith({ ...chosenMovesFor(services, userId, name), deliberate: undefined }, plies);
  if (clashes.length > 0 && !isAgreed) return clashes;
  saveDeliberateMoves(services.db, userOnPlayer(services, userId, name), id, plies);
  outdateSummary(services.db, userId);
  return [];
}

/** Without a finding's id, every such move of that player's. The lists that were made without them are made again. */
export function unmarkDeliberate(services: Services, userId: string, name: string, id?: string): void {
  deleteDeliberateMoves(services.db, userOnPlayer(services, userId, name), id);
  forgetFindings(services.db, userId);
  outdateSummary(services.db, userId);
}
