import { opposite } from '../../chess/colour.js';
import { type ScoredGame, scoredGames } from '../../coach/explorer/records.js';
import type { Sample } from '../../coach/player/sample.js';
import { type KeptPreparation, PREP_GAMES } from '../../coach/prep/prep.js';
import { storedSampleSteps } from '../player/siteSample.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

export function rememberOpponent(
  { readGames }: Services,
  { key, colour }: Pick<KeptPreparation, 'key' | 'colour'>,
  sample: Sample,
): void {
  readGames.ofOpponents.set(key, scoredGames(sample, opposite(colour)));
}

/** With the colour that they will have. Nothing for a file's games, once those have been forgotten. */
export async function opponentGames(
  services: Services,
  kept: KeptPreparation,
): Promise<readonly ScoredGame[] | undefined> {
  const { db, readGames } = services;
  const { key, source } = kept;
  if (source && !readGames.ofOpponents.has(key)) {
    const window = { maxGames: PREP_GAMES, speed: source.speed };
    const sample = await inSteps(storedSampleSteps(db, source.accounts, window));
    if (sample.games.length > 0) rememberOpponent(services, kept, sample);
  }
  return readGames.ofOpponents.get(key);
}
