import {
  deleteDeliberateMoves,
  deliberateMovesOf,
  saveDeliberateMoves,
  type UserOnPlayer,
} from '../../../db/deliberateMoves.js';
import { linksOf } from '../../../db/links.js';
import type { Ply } from '../../chess/line.js';
import { chosenMovesIn, findingId } from '../../coach/findings/finding.js';
import type { MistakesReport } from '../../coach/findings/findings.js';
import { playerId } from '../../games/game.js';
import type { Services } from '../runtime/services.js';

/** A member's two accounts are one player. */
function about({ db }: Services, userId: string, name: string): UserOnPlayer {
  const own = linksOf(db, userId).map(({ id }) => id);
  return { userId, playerIds: own.includes(playerId(name)) ? own : [playerId(name)] };
}

/** The services, with advice that heeds what this user has said is played on purpose. */
export function askedBy(services: Services, userId: string): Services {
  return {
    ...services,
    deliberateMovesOf: (name) => deliberateMovesOf(services.db, about(services, userId, name)),
  };
}

/** Returns the moves that are the user's choice from now on; none if the report no longer has that finding. */
export function markDeliberate(
  services: Services,
  userId: string,
  report: MistakesReport,
  id: string,
): readonly Ply[] {
  const finding = report.findings.find((each) => findingId(each) === id);
  const plies = finding ? chosenMovesIn(finding) : [];
  saveDeliberateMoves(services.db, about(services, userId, report.player), id, plies);
  return plies;
}

/** Without a finding's id, every such move of that player's. */
export function unmarkDeliberate(services: Services, userId: string, name: string, id?: string): void {
  deleteDeliberateMoves(services.db, about(services, userId, name), id);
}
