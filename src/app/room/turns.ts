import { roomWithId, saveNextTurn, votesIn } from '../../../db/rooms.js';
import { lineOf } from '../../chess/line.js';
import {
  deadlineFor,
  isFinished,
  isOpenForVotes,
  type Room,
  type RoomActivity,
  tally,
} from '../../coach/room/room.js';
import type { RoomScreen } from '../../coach/room/screen.js';
import type { Services } from '../runtime/services.js';
import { screenOf, thinkAhead } from '../sparring/turn.js';
import { gameAfter, roomSparring } from './game.js';
import { markAnswers, quizAfter, quizResult } from './quiz.js';

/** Does what has fallen due. Nothing is stored before the end, so after a crash it is simply done again. */
export async function takeTurn(services: Services, room: Room): Promise<void> {
  const { db } = services;
  const activity: RoomActivity =
    room.activity.kind === 'quiz'
      ? await quizAfter(services, room, room.activity)
      : { kind: 'game', game: await gameAfter(services, room, room.activity.game) };
  const isOver = room.next === 'end' || isFinished(activity);
  // The host may have ended it while the engine worked.
  const isEnding = isOver || roomWithId(db, room.id)?.next === 'end';
  const deadline = isEnding
    ? ({ next: 'end', dueAtMs: Date.now() } as const)
    : deadlineFor(activity, Date.now());
  saveNextTurn(db, { ...room, ...deadline, isOver, activity });
}

/** While the room thinks, the engine does most of the work of judging its moves. */
export async function judgeAhead(services: Services, room: Room): Promise<void> {
  const { activity } = room;
  await (activity.kind === 'quiz'
    ? markAnswers({ ...services, priority: 'background' }, room, activity)
    : thinkAhead(services, activity.game));
}

export async function roomScreen(services: Services, room: Room): Promise<RoomScreen> {
  const { id, turn, activity } = room;
  const shown = {
    room,
    counts: tally(votesIn(services.db, id), turn),
    isOpen: isOpenForVotes(room, Date.now()),
  };
  if (activity.kind === 'game')
    return { ...shown, sparring: await screenOf(roomSparring(services), activity.game) };
  const line = lineOf(activity.lines[activity.at]);
  return { ...shown, quiz: activity, line, result: quizResult(services, room, activity) };
}
