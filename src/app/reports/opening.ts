import { resolveOpening } from '../../coach/explorer/lookup.js';
import { type OpeningReport, openingReport } from '../../coach/explorer/opening.js';
import { memberSample } from '../member.js';
import { yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

/** With the member's record in their stored games: looking up an opening should not wait for a site. */
export async function openingFor(services: Services, userId: string, typed: string): Promise<OpeningReport> {
  const model = services.model();
  const resolved = resolveOpening(model, typed);
  const sample = memberSample(services, userId);
  await yieldToEventLoop();
  return openingReport(model, resolved, sample);
}
