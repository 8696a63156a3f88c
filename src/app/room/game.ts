import { randomInt } from 'node:crypto';
import { votesIn } from '../../../db/rooms.js';
import { type Room, type RoomActivity, tally } from '../../coach/room/room.js';
import { newGame, type SparringGame, type SparringOptions, withMove } from '../../coach/sparring/game.js';
import { anybody } from '../anybody.js';
import type { Analysis } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { afterAction, answered, type SparringContext } from '../sparring/turn.js';

export function roomSparring(analysis: Analysis): SparringContext {
  const player = anybody(analysis);
  return { analysis, player, withGames: () => player };
}

export function newRoomGame(analysis: Analysis, options: Omit<SparringOptions, 'seed'>): RoomActivity {
  const context = roomSparring(analysis);
  const game = newGame(context.player, { ...options, seed: randomInt(2 ** 31) });
  return { kind: 'game', game: answered(context, game) };
}

/** A mistake is taken back for another vote, but stands if the room votes for it again. */
export async function gameAfter(services: Services, room: Room, game: SparringGame): Promise<SparringGame> {
  const context = roomSparring(services);
  if (room.next === 'end') return afterAction(context, game, { kind: 'end' });
  if (game.stage === 'mistake') return afterAction(context, game, { kind: 'takeBack' });
  const move = tally(votesIn(services.db, room.id), room.turn).at(0)?.move;
  if (move === undefined) return game;
  return game.takenBack.some((tried) => tried.index === game.moves.length && tried.move === move)
    ? answered(context, withMove(game, move))
    : afterAction(context, game, { kind: 'move', move });
}
