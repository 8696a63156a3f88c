import { lineOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { numberedLine } from '../../chess/notation.js';
import { familyOf } from '../../chess/openingNames.js';

/** Systems and gambits that players name without their family, wherever Lichess files them. */
const OWN_NAMES: readonly [inLichessName: RegExp, name: string][] = [
  [/Jobava/, 'Jobava London'],
  [/London System/, 'London'],
  [/Colle System/, 'Colle'],
  [/Torre Attack/, 'Torre'],
  [/Budapest/, 'Budapest Gambit'],
  [/Evans Gambit/, 'Evans Gambit'],
  [/Scotch Gambit/, 'Scotch Gambit'],
  [/Smith-Morra/, 'Smith-Morra Gambit'],
  [/Accelerated Dragon/, 'Accelerated Dragon'],
  [/Stafford/, 'Stafford Gambit'],
  [/Albin Countergambit/, 'Albin Gambit'],
  [/^Italian Game: Two Knights/, 'Two Knights'],
  [/^Queen's Gambit Accepted/, "Queen's Gambit Accepted"],
  [/^Queen's Gambit Declined/, "Queen's Gambit Declined"],
  [/^King's Indian Attack/, "King's Indian Attack"],
];

const FAMILIES =
  /^(Alekhine|Benko Gambit|Benoni|Bird|Bishop's Opening|Blackmar-Diemer|Bogo-Indian|Caro-Kann|Catalan|Center Game|Danish Gambit|Dutch|Elephant Gambit|English(?= Opening)|Englund Gambit|Four Knights|French|Grünfeld|Italian|King's Gambit|King's Indian|Latvian Gambit|Modern|Nimzo-Indian|Old Indian|Petrov|Philidor|Pirc|Ponziani|Queen's Gambit|Queen's Indian|Réti|Ruy Lopez|Scandinavian|Scotch|Semi-Slav|Sicilian|Slav(?= Defense)|Tarrasch|Three Knights|Trompowsky|Vienna)/;

/** Of the families that are too large to be one opening. */
const VARIATIONS: Readonly<Record<string, RegExp>> = {
  Sicilian: /Najdorf|Dragon|Alapin|Closed|Grand Prix|Rossolimo|Taimanov|\bKan\b|Scheveningen|Sveshnikov/,
  French: /Advance|Exchange|Winawer|Tarrasch|Classical/,
  'Caro-Kann': /Advance|Exchange|Classical|Panov/,
  'Ruy Lopez': /Berlin|Exchange|Closed|Marshall/,
};

/** These first moves have famous openings too. */
const MAIN_STARTS = ['1. e4 e5', '1. d4 d5', '1. d4 Nf6'];

/** What club players call the opening, if they have a name for it. */
export function wellKnownName(name: string): string | undefined {
  const own = OWN_NAMES.find(([pattern]) => pattern.test(name));
  if (own) return own[1];
  const family = FAMILIES.exec(familyOf(name))?.[1];
  const variation = family && VARIATIONS[family]?.exec(name.split(',')[0])?.[0];
  return variation ? `${family}, ${variation}` : family;
}

/** Few know the Van't Kruijs or the Horwitz, so such openings go by their first moves. */
export function familiarName(name: string, moves: readonly Move[]): string {
  const known = wellKnownName(name);
  if (known) return known;
  const line = lineOf(moves.slice(0, 2));
  const start = numberedLine(['e4', 'd4'].includes(line[0].san) ? line : line.slice(0, 1));
  return MAIN_STARTS.includes(start) ? `Other ${start}` : start;
}
