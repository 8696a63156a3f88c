import { newRoomGame } from '../../app/room/game.js';
import { openingPositions, serverOpenings } from '../../app/room/positions.js';
import { keptRoom, openRoom, roomUnderWay } from '../../app/room/rooms.js';
import { Failure } from '../../base/problem.js';
import { type Line, movesOf, openingNameOf } from '../../chess/line.js';
import { inAskingOrder } from '../../coach/room/positions.js';
import { isFinished, type RoomActivity } from '../../coach/room/room.js';
import type { SparringOptions } from '../../coach/sparring/game.js';
import { briefName } from '../../view/lineWords.js';
import { channelTakenReply, startedReply } from '../../view/replies/room.js';
import type { Reply } from '../../view/reply.js';
import type { Context } from '../command.js';
import { explainRefusal, requirePostingHere } from '../permissions.js';

interface RoundPositions {
  readonly title: string;
  /** Each from the first move, and its last move is the answer. Any other sound move scores too. */
  readonly lines: readonly Line[];
}

/** `make` may be slow, so the channel is checked both before and after it. */
async function start(context: Context, make: () => RoomActivity | Promise<RoomActivity>): Promise<Reply> {
  const { services, interaction, rooms } = context;
  const venue = { ...requirePostingHere(interaction), hostId: interaction.user.id };
  const earlier = roomUnderWay(services, venue.channelId);
  if (earlier) return channelTakenReply(earlier);
  const activity = await make();
  if (isFinished(activity)) throw new Failure({ kind: 'nothingToAsk' });
  const meanwhile = roomUnderWay(services, venue.channelId);
  if (meanwhile) return channelTakenReply(meanwhile);
  const room = keptRoom(services, openRoom(services, venue, activity));
  await rooms.open(room).catch(explainRefusal);
  return startedReply(room);
}

/**
 * Starts a round in the interaction's channel, with its user as the host, and returns their private reply. The
 * shorter lines are asked first. Positions that are slow to find can be given as a function.
 */
export function startRound(
  context: Context,
  positions: RoundPositions | (() => Promise<RoundPositions>),
): Promise<Reply> {
  return start(context, async () => {
    const { title, lines } = typeof positions === 'function' ? await positions() : positions;
    return { kind: 'quiz', title, lines: inAskingOrder(lines).map(movesOf), at: 0, marks: [] };
  });
}

/** For no moves, on the openings that the server plays, or else on any. */
export function startOpeningRound(context: Context, opening: Line): Promise<Reply> {
  const { services, interaction } = context;
  return startRound(context, async () => {
    const ofServer = opening.length > 0 ? [] : await serverOpenings(services, interaction.guildId ?? '');
    if (ofServer.length > 0)
      return { title: 'Our openings', lines: await openingPositions(services, ofServer) };
    const title = briefName(openingNameOf(opening)) || 'Common openings';
    return { title, lines: await openingPositions(services, [opening]) };
  });
}

export function startRoomGame(context: Context, options: Omit<SparringOptions, 'seed'>): Promise<Reply> {
  return start(context, () => newRoomGame(context.services, options));
}
