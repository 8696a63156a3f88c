import type { Game } from '../../games/game.js';
import { admit, type SkipCounts, type UsableGame } from '../../games/usable.js';
import { hashText, scramble } from '../../stats/random.js';
import { playerGameOf } from '../players/playerGame.js';
import { type Filter, gameTest } from './filters.js';
import { ROW_CELLS, writeRow } from './table.js';

/** Rows of the table, with their players still by name: two a game, White first. */
export interface Rows {
  readonly names: readonly (string | null)[];
  readonly cells: Uint16Array;
}

/** What the corpus needs of a batch of games, in a form that is cheap to send between threads. */
export interface Digest extends Rows {
  readonly skipped: SkipCounts;
  readonly filtered: number;
  /** Fingerprints, by which a game is known again in another file. */
  readonly prints: Float64Array;
  readonly hasEvals: Uint8Array;
}

function fingerprint({ players: { white, black }, moves }: Game): number {
  let hash = (white.rating ?? 0) * 4096 + (black.rating ?? 0);
  for (let ply = 0; ply < moves.length; ply++) hash = scramble(hash ^ moves[ply]) | 0;
  return (hashText(`${white.name} ${black.name}`) >>> 11) * 2 ** 32 + (hash >>> 0);
}

/** The digest, and the games that it has a row for. */
export function digestOf(batch: readonly Game[], filter: Filter): [Digest, UsableGame[]] {
  const skipped: SkipCounts = {};
  const passes = gameTest(filter);
  const usable = batch.filter((game) => admit(game, skipped));
  const games = usable.filter((game) => passes(playerGameOf(game, 'white')));
  const digest = {
    skipped,
    filtered: usable.length - games.length,
    names: [] as (string | null)[],
    cells: new Uint16Array(ROW_CELLS * games.length),
    prints: new Float64Array(games.length),
    hasEvals: new Uint8Array(games.length),
  };
  for (const [row, game] of games.entries()) {
    writeRow(digest.cells, row, game);
    digest.names.push(game.players.white.name ?? null, game.players.black.name ?? null);
    digest.prints[row] = fingerprint(game);
    digest.hasEvals[row] = Number(game.evals !== undefined);
  }
  return [digest, games];
}
