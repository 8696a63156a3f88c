import { homeworkPositions, lessonPositions } from '../../app/room/positions.js';
import { ownResult } from '../../app/room/quiz.js';
import { bringForward, castVote, keptRoom, seatIn } from '../../app/room/rooms.js';
import { Failure } from '../../base/problem.js';
import { openingNameOf } from '../../chess/line.js';
import { HOST_AWAY_MS, isHostAway, type Room } from '../../coach/room/room.js';
import { LEVELS } from '../../coach/room/scores.js';
import { briefName } from '../../view/lineWords.js';
import { answeredReply, ownResultReply, seatReply } from '../../view/replies/quiz.js';
import { endedReply } from '../../view/replies/room.js';
import { ROOM_ACTIONS } from '../../view/replies/roomButtons.js';
import type { Reply } from '../../view/reply.js';
import { homeworkName } from '../../view/taskWords.js';
import { type Context, isCoach, requireGuildId } from '../command.js';
import { lineToLearnIn } from '../lineState.js';
import { requirePostingHere } from '../permissions.js';
import { startOpeningRound, startRoomGame, startRound } from './start.js';

const { answer, typeAnswer, vote, typeVote, step, end, result, naming, level } = ROOM_ACTIONS;
const { openingRound, lessonRound, homeworkRound, game } = ROOM_ACTIONS;

function isOneOf(action: string, ...actions: readonly string[]): boolean {
  return actions.includes(action);
}

export function isRoomAction(action: string): boolean {
  return isOneOf(action, ...Object.values(ROOM_ACTIONS));
}

export function startsRoom(action: string): boolean {
  return isOneOf(action, openingRound, lessonRound, homeworkRound, game);
}

export function isTypedInRoom(action: string): boolean {
  return isOneOf(action, typeAnswer, typeVote);
}

/** The channel's message shows what these did. */
export function isSilentInRoom(action: string): boolean {
  return isOneOf(action, vote, typeVote, step, end);
}

function pressToStart(context: Context, action: string, state: readonly string[]): Promise<Reply> {
  const { services, interaction } = context;
  if (action === homeworkRound) {
    if (!isCoach(services, interaction)) throw new Failure({ kind: 'coachOnly' });
    const { homework, lines } = homeworkPositions(services, requireGuildId(interaction), Number(state[0]));
    return startRound(context, { title: homeworkName(homework), lines });
  }
  const subject = lineToLearnIn(state);
  if (action === game) return startRoomGame(context, subject);
  if (action === openingRound) return startOpeningRound(context, subject.line);
  return startRound(context, async () => ({
    title: briefName(openingNameOf(subject.line)),
    lines: await lessonPositions(services, subject),
  }));
}

function requireHost({ services, interaction }: Context, room: Room): void {
  if (room.hostId !== interaction.user.id && !isCoach(services, interaction) && !isHostAway(room, Date.now()))
    throw new Failure({ kind: 'hostOnly', waitMs: HOST_AWAY_MS });
}

/** `detail` is a move, a level, or `show` or `hide` for a name. */
function act(context: Context, room: Room, action: string, turn: number, detail: string): Reply {
  const { services, interaction } = context;
  const userId = interaction.user.id;
  switch (action) {
    case step:
      requireHost(context, room);
      requirePostingHere(interaction);
      bringForward(services, room, turn, 'step');
      return {};
    case end:
      requireHost(context, room);
      bringForward(services, room, turn, 'end');
      return endedReply(room);
    case naming:
      return seatReply(seatIn(services, room, userId, { isNamed: detail === 'show' }));
    case level: {
      const rating = Object.entries(LEVELS).find(([name]) => name === detail)?.[1];
      return seatReply(seatIn(services, room, userId, room.isOver ? undefined : { rating }));
    }
    default: {
      const given = isTypedInRoom(action) ? detail : Number(detail);
      const ply = castVote(services, room, { turn, userId, given });
      return isOneOf(action, answer, typeAnswer) ? answeredReply(seatIn(services, room, userId), ply) : {};
    }
  }
}

export async function pressInRoom(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
  if (startsRoom(action)) return pressToStart(context, action, state);
  const { services, interaction, rooms } = context;
  const [id, turn, detail] = state;
  const room = keptRoom(services, Number(id));
  if (action === result)
    return ownResultReply(await ownResult(services, seatIn(services, room, interaction.user.id)));
  const reply = act(context, room, action, Number(turn), detail);
  rooms.update(room.id);
  return reply;
}
