import { atOnce } from '../../src/base/steps.js';
import { lineOf } from '../../src/chess/line.js';
import { adviceOn } from '../../src/coach/findings/advice.js';
import { findingSteps, mistakesReport } from '../../src/coach/findings/findings.js';
import { repertoireReport } from '../../src/coach/openings/repertoireReport.js';
import { scoutSteps } from '../../src/coach/prep/prep.js';
import { suggestReport } from '../../src/coach/suggest/suggest.js';
import { deckOf } from '../../src/coach/training/cards.js';

export const findingsOf = (player) => atOnce(findingSteps(player));

export const repertoireOf = (player) => repertoireReport(player, findingsOf(player).findings);

export const suggestedTo = (player, style = undefined) =>
  suggestReport(player, findingsOf(player).findings, style);

export const mistakesOf = (player) => mistakesReport(player, findingsOf(player), 'absent');

export const scouted = (opponent) => atOnce(scoutSteps(opponent, opponent));

/** With its line, and the move that a drill would ask for. */
export function answered(player, card) {
  const line = lineOf(card.moves);
  return { ...card, line, answer: player.repertoire.plyAfter(line) };
}

/** A new deck, but for a book's cards. */
export function cardsOf(player, assignments = [], { findings } = findingsOf(player)) {
  return deckOf(player, assignments, adviceOn(player, findings), []).map((card) => answered(player, card));
}
