import type { Colour } from '../chess/colour.js';
import type { Opening } from '../chess/openingNames.js';
import type { Flaw, Game, Player } from './game.js';

type SkipReason =
  Flaw | Exclude<Player['kind'], 'human'> | 'unfinished' | 'unplayed' | 'two results' | 'no moves';

export type SkipCounts = Partial<Record<SkipReason, number>>;

/** A finished game of standard chess between two people. */
export interface UsableGame extends Game {
  readonly result: Colour | 'draw';
  readonly opening: Opening;
}

function skipReason(game: Game): SkipReason | undefined {
  if (game.flaw) return game.flaw;
  for (const { kind } of [game.players.white, game.players.black]) if (kind !== 'human') return kind;
  if (game.ending === 'forfeit') return 'unplayed';
  if (game.ending === 'disputed') return 'two results';
  if (game.result === undefined || game.ending === 'unplayed') return 'unfinished';
  return game.opening === undefined || game.moves.length < 2 ? 'no moves' : undefined;
}

/** Whether reports and models may use the game. If not, its reason is counted in `skipped`. */
export function admit(game: Game, skipped: SkipCounts): game is UsableGame {
  const reason = skipReason(game);
  if (reason) skipped[reason] = (skipped[reason] ?? 0) + 1;
  return reason === undefined;
}

/** 1 for a win, ½ for a draw. */
export function pointsFor(result: Colour | 'draw', colour: Colour): number {
  return result === 'draw' ? 0.5 : Number(result === colour);
}
