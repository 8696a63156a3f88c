import { opposite } from '../../chess/colour.js';
import type { Game } from '../../games/game.js';
import type { GameSide, SampledGame } from './sample.js';

/** Enough to find a game again. */
export interface GameRef extends Pick<Game, 'site' | 'id'> {
  readonly opponent: string | undefined;
  readonly day: number | undefined;
}

export function gameRef({ game, colour, day }: GameSide & Partial<Pick<SampledGame, 'day'>>): GameRef {
  return { id: game.id, site: game.site, opponent: game.players[opposite(colour)].name, day };
}

const LINKED_GAMES = 3;

/** Of games that are newest first: as many as a reply links to. */
export function latestRefs(games: readonly SampledGame[]): GameRef[] {
  return games.slice(0, LINKED_GAMES).map(gameRef);
}
