import { isMate } from '../../chess/legalMoves.js';
import { PAWN } from '../../chess/piece.js';
import { partsOf } from './claim.js';
import type { Fault, Merit } from './explain.js';
import type { Tactic } from './tactics/index.js';

/** Lichess has no theme for the others. */
const THEME_KEYS: Partial<Record<Tactic['kind'], string>> = {
  loosePiece: 'hangingPiece',
  fork: 'fork',
  pin: 'pin',
  pinnedDefender: 'pin',
  skewer: 'skewer',
  discoveredAttack: 'discoveredAttack',
  discoveredCheck: 'discoveredAttack',
  trappedPiece: 'trappedPiece',
  inBetweenMove: 'intermezzo',
  attraction: 'attraction',
  deflection: 'deflection',
  removedDefender: 'capturingDefender',
  attackOnF7: 'attackingF2F7',
};

/** The claim's tactics, by the keys of Lichess's puzzle themes. */
export function themesOf(claim: Fault | Merit): string[] {
  if (!('won' in claim))
    return partsOf(claim).some(({ kind }) => kind === 'forkTrick' || kind === 'forks') ? ['fork'] : [];
  const { ply, proof, tactics } = claim;
  const last = proof[proof.length - 1];
  // To Lichess, a pawn is no piece.
  const named = tactics.filter(({ kind, targets }) => kind !== 'loosePiece' || targets[0].role !== PAWN);
  const keys = named.flatMap(({ kind }) => THEME_KEYS[kind] ?? []);
  return isMate(last.after) ? ['mate', `mateIn${(last.index - ply.index) / 2 + 1}`, ...keys] : keys;
}
