import { resolveOpening } from '../../coach/explorer/lookup.js';
import { type OpeningReport, openingReport } from '../../coach/explorer/opening.js';
import { memberSample } from '../player/memberGames.js';
import type { Services } from '../runtime/services.js';

/** With the member's record in their stored games: looking up an opening should not wait for a site. */
export function openingFor(services: Services, userId: string, typed: string): OpeningReport {
  const model = services.model();
  return openingReport(model, resolveOpening(model, typed), memberSample(services, userId));
}
