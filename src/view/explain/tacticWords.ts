import { attackersOf } from '../../chess/attacks.js';
import { movedPiece } from '../../chess/ply.js';
import type { Tactic } from '../../coach/explain/tactics/index.js';
import { timesWords } from '../words.js';
import type { Remark } from './narration.js';
import { pieceWords, ROLE_NAMES, squareName } from './pieceWords.js';

const TACTIC_NAMES: Partial<Record<Tactic['kind'], string>> = {
  fork: 'a fork',
  pin: 'a pin',
  pinnedDefender: 'a pin',
  skewer: 'a skewer',
  discoveredAttack: 'a discovered attack',
  discoveredCheck: 'a discovered check',
  inBetweenMove: 'an in-between move',
  deflection: 'a deflection',
  mateThreat: 'a threat of mate',
};

/** Their remarks have their names in them. */
export const NAMED_BY_REMARK: readonly Tactic['kind'][] = [
  'discoveredAttack',
  'discoveredCheck',
  'inBetweenMove',
];

export function tacticName({ kind }: Tactic): string {
  return TACTIC_NAMES[kind] ?? 'a tactic';
}

function tacticWords({ kind, ply, actor, targets }: Tactic): string {
  const [first, second] = targets.map(pieceWords);
  const square = squareName(targets[0]);
  switch (kind) {
    case 'brokenPin':
      return ' works although the piece is pinned to the queen';
    case 'loosePiece':
      return `, as nothing defends ${first}`;
    case 'cheaperAttacker':
      return ` takes ${first} with a ${ROLE_NAMES[actor.role]}`;
    case 'tooFewDefenders': {
      const [attackers, defenders] = [ply.before.turn, ply.after.turn].map(
        (side) => attackersOf(ply.before, targets[0].square, side).length,
      );
      return `, as ${square} has too few defenders: it is attacked ${timesWords(attackers)} and defended ${defenders > 0 ? timesWords(defenders) : 'only from behind'}`;
    }
    case 'fork':
      return ` forks ${first} and ${second}`;
    case 'pin':
      return movedPiece(ply).square === actor.square
        ? ` pins ${first} to ${second}`
        : ` attacks ${first}, which is pinned to ${second}`;
    case 'pinnedDefender':
      return ` works because ${first} is pinned to ${second}`;
    case 'skewer':
      return ` skewers ${first} and ${second} behind it`;
    case 'discoveredAttack':
      return ` is a discovered attack on ${first} by ${pieceWords(actor)}`;
    case 'discoveredCheck':
      return ` is a discovered check by ${pieceWords(actor)}`;
    case 'trappedPiece':
      return ` traps ${first}`;
    case 'inBetweenMove':
      return ` is an in-between move, before taking back on ${square}`;
    case 'attraction':
      return ` attracts the ${ROLE_NAMES[targets[0].role]} to ${square}`;
    case 'deflection':
      return ` deflects ${first} from guarding ${squareName(targets[1])}`;
    case 'removedDefender':
      return ` removes the defender of ${second}`;
    case 'chasedDefender':
      return ` chases off the defender of ${second}`;
    case 'mateThreat':
      return ` threatens mate on ${square}${second ? ` and attacks ${second}` : ''}`;
    case 'attackOnF7':
      return ` strikes at ${square}, the weak square beside the king`;
  }
}

export function tacticRemark(tactic: Tactic): Remark {
  return { ply: tactic.ply, words: tacticWords(tactic) };
}
