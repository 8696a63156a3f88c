import { opposite } from '../../chess/colour.js';
import { type ScoredGame, scoredGames } from '../../coach/explorer/records.js';
import type { Sample } from '../../coach/player/sample.js';
import { type KeptPreparation, PREP_GAMES } from '../../coach/prep/prep.js';
import { storedSampleSteps } from '../player/siteSample.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

/** Each takes about a megabyte. */
const MOST_REMEMBERED = 12;

/** By a preparation's key, the oldest first. Reading 2,000 games again would take longer than a step may. */
const remembered = new Map<string, readonly ScoredGame[]>();

export function rememberOpponent(
  { key, colour }: Pick<KeptPreparation, 'key' | 'colour'>,
  sample: Sample,
): void {
  remembered.set(key, scoredGames(sample, opposite(colour)));
  for (const oldest of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(oldest);
}

/** With the colour that they will have. Nothing for a file's games, once those have been forgotten. */
export async function opponentGames(
  { db }: Services,
  kept: KeptPreparation,
): Promise<readonly ScoredGame[] | undefined> {
  const { key, source } = kept;
  if (source && !remembered.has(key)) {
    const window = { maxGames: PREP_GAMES, speed: source.speed };
    const sample = await inSteps(storedSampleSteps(db, source.accounts, window));
    if (sample.games.length > 0) rememberOpponent(kept, sample);
  }
  return remembered.get(key);
}

export function forgetOpponent({ key }: Pick<KeptPreparation, 'key'>): void {
  remembered.delete(key);
}
