import { type ByColour, byColour } from '../../chess/colour.js';
import { makeSquare } from '../../chess/square.js';
import type { PlanCard } from '../../coach/plans/planCard.js';
import type { PlanMove } from '../../coach/plans/plans.js';
import { round } from '../../stats/describe.js';
import { noteText } from '../guideWords.js';
import { plainText } from '../plain.js';

function moveJson({ name, share, kind, route }: PlanMove): object {
  return { move: name, share: round(share, 3), kind, route: route.map(makeSquare) };
}

export function plansJson(
  { structure, note }: Pick<PlanCard, 'structure' | 'note'>,
  moves: ByColour<readonly PlanMove[]>,
  card: PlanCard | undefined,
): object {
  return {
    structure: structure?.name ?? null,
    note: note ? plainText(noteText(note)) : null,
    ...byColour((colour) => moves[colour].filter(({ kind }) => kind !== 'trade').map(moveJson)),
    trades: byColour((colour) => moves[colour].filter(({ kind }) => kind === 'trade').map(moveJson)),
    card:
      card &&
      byColour((colour) => card.moves[colour].map((move) => ({ ...moveJson(move), when: move.when }))),
  };
}
