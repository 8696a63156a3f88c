import type { Board } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { movedRole } from '../../chess/material.js';
import { makeSan } from '../../chess/notation.js';
import { BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, type Role } from '../../chess/piece.js';
import { range } from '../../stats/group.js';
import { ROLE_NAMES } from '../explain/pieceWords.js';
import type { Button, Menu } from '../reply.js';
import { listed } from '../words.js';

const GROUPS: readonly (readonly Role[])[] = [[PAWN], [KNIGHT, BISHOP], [ROOK, QUEEN, KING]];
/** Discord's. Of a message's five rows, one is left for buttons. */
const LIMITS = { options: 25, menus: 4 };

interface Option {
  readonly role: Role;
  readonly label: string;
  readonly value: string;
}

function inParts(options: readonly Option[]): Option[][] {
  const count = Math.ceil(options.length / LIMITS.options);
  return range(count).map((part) => options.slice(part * LIMITS.options, (part + 1) * LIMITS.options));
}

function labelOf(options: readonly Option[]): string {
  return `Move a ${listed([...new Set(options.map(({ role }) => ROLE_NAMES[role]))], 'disjunction')}`;
}

/** Every legal move in two taps. Choosing one is a press of `button`, with the move's number added to its state. */
export function moveMenus(board: Board, button: Omit<Button, 'label'>): Menu[] {
  const options = legalMoves(board)
    // The signs of check and mate would give a move away.
    .map((move) => ({
      role: movedRole(board, move),
      label: makeSan(board, move).replace(/[+#]/, ''),
      value: String(move),
    }))
    .sort((a, b) => a.role - b.role || a.label.localeCompare(b.label, 'en'));
  const grouped = GROUPS.flatMap((roles) => inParts(options.filter(({ role }) => roles.includes(role))));
  return (grouped.length > LIMITS.menus ? inParts(options) : grouped).slice(0, LIMITS.menus).map((part) => ({
    ...button,
    label: labelOf(part),
    options: part.map(({ label, value }) => ({ label, value })),
  }));
}
