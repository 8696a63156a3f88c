import type { Button } from '../view/reply.js';

/** All that a button needs is in its id, so it outlives a restart. */
interface ButtonId {
  readonly command: string;
  readonly state: readonly string[];
  readonly isInPlace: boolean;
  /** Absent if anybody may press it. */
  readonly owner: string | undefined;
}

/** Base 36 saves six of an id's hundred characters. */
export function ownerMark(userId: string): string {
  return BigInt(userId).toString(36);
}

/** `command@owner!|state|state`. Old messages keep their buttons, so the parts never change their order. */
export function makeButtonId(
  { command, state, isOpen, isInPlace }: Button,
  userId: string | undefined,
): string {
  const owner = isOpen || userId === undefined ? '' : `@${ownerMark(userId)}`;
  return [`${command}${owner}${isInPlace ? '!' : ''}`, ...state].join('|');
}

export function parseButtonId(id: string): ButtonId {
  const [head, ...state] = id.split('|');
  const [command, owner] = head.replace(/!$/, '').split('@');
  return { command, state, owner, isInPlace: head.endsWith('!') };
}
