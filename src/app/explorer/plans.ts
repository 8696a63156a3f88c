import type { Colour } from '../../chess/colour.js';
import type { Path } from '../../chess/path.js';
import { type PlanCard, planCard } from '../../coach/plans/planCard.js';
import { anybody } from '../anybody.js';
import { type Analysis, judged } from '../reports/analysis.js';

/** With its moves checked by the engine. It is the same for every player. */
export function planCardFor(analysis: Analysis, path: Path, colour: Colour): Promise<PlanCard> {
  const player = anybody(analysis);
  return judged(analysis, player, () => planCard(player, path, colour));
}
