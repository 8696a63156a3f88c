import { inTransaction } from '../../../db/open.js';
import {
  addPlayer,
  addRoom,
  playersIn,
  roomIn,
  roomWithId,
  saveDeadline,
  saveVote,
  updatePlayer,
  votesIn,
} from '../../../db/rooms.js';
import { Failure } from '../../base/problem.js';
import { boardAfter } from '../../chess/fen.js';
import { makePly, type Ply } from '../../chess/line.js';
import { givenMove } from '../../chess/typedMove.js';
import {
  type Deadline,
  deadlineFor,
  isOpenForVotes,
  type Room,
  type RoomActivity,
  type RoomChannel,
  type RoomPlayer,
  takesVotes,
  tally,
  VOTING_MS,
} from '../../coach/room/room.js';
import type { Seat } from '../../coach/room/screen.js';
import { accountsOf } from '../member.js';
import type { Services } from '../runtime/services.js';

export function keptRoom({ db }: Services, id: number): Room {
  const room = roomWithId(db, id);
  if (!room) throw new Failure({ kind: 'roomGone' });
  return room;
}

export function roomUnderWay({ db }: Services, channelId: string): Room | undefined {
  return roomIn(db, channelId);
}

/** Returns its id. The channel must be free. */
export function openRoom({ db }: Services, venue: RoomChannel, activity: RoomActivity): number {
  return addRoom(db, venue, activity, deadlineFor(activity, Date.now()));
}

/** `given` is a menu's number, or what was typed. The first vote of a turn starts its clock. */
export function castVote(
  { db }: Services,
  room: Room,
  {
    turn,
    userId,
    given,
  }: { readonly turn: number; readonly userId: string; readonly given: number | string },
): Ply {
  const { id, activity } = room;
  if (turn !== room.turn || !isOpenForVotes(room, Date.now())) throw new Failure({ kind: 'voteClosed' });
  const moves = activity.kind === 'quiz' ? activity.lines[activity.at].slice(0, -1) : activity.game.moves;
  const board = boardAfter(moves);
  const move = givenMove(board, given);
  if (move === undefined) throw new Failure({ kind: 'commandGone' });
  inTransaction(db, () => {
    if (activity.kind === 'quiz') addPlayer(db, room, userId);
    saveVote(db, id, { turn, userId, move });
    if (room.next === 'end')
      saveDeadline(db, id, { next: 'step', dueAtMs: Date.now() + VOTING_MS[activity.kind] });
  });
  return makePly(board, moves.length, move);
}

/** A step from a turn that is past does nothing, so neither does a second tap. */
export function bringForward({ db }: Services, room: Room, turn: number, next: Deadline['next']): void {
  const { id, isOver, dueAtMs, activity } = room;
  if (isOver || (next === 'step' && (turn !== room.turn || dueAtMs <= Date.now()))) return;
  if (next === 'step' && activity.kind === 'game' && takesVotes(activity))
    if (tally(votesIn(db, id), turn).length === 0) throw new Failure({ kind: 'noVotes' });
  saveDeadline(db, id, { next, dueAtMs: Date.now() });
}

/** With that change, if one is given. */
export function seatIn(
  services: Services,
  room: Room,
  userId: string,
  change?: Partial<Pick<RoomPlayer, 'isNamed' | 'rating'>>,
): Seat {
  if (change) updatePlayer(services.db, room.id, userId, change);
  const player = playersIn(services.db, room.id).find((each) => each.userId === userId);
  if (!player) throw new Failure({ kind: 'notInRound' });
  return { room, player, isLinked: accountsOf(services, userId).length > 0 };
}
