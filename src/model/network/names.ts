import type { Colour } from '../../chess/colour.js';
import { lineOf } from '../../chess/line.js';
import { numberedLine } from '../../chess/notation.js';
import { familyOf } from '../../chess/openingNames.js';
import { countEach, rankBy } from '../../stats/group.js';
import type { Code, Codes } from '../openings/codes.js';

/** `Sicilian` for `Sicilian Defense: Najdorf Variation`. */
export function shortFamily(name: string): string {
  return familyOf(name).replace(/ (Defense|Opening|Game|Accepted|Declined)\b/g, '');
}

const MIN_CODES = 3;
const MIN_LABEL_SHARE = 0.05;
/** A family's name says a little more than first moves that cover as much. */
const START_WEIGHT = 0.9;
/** With less, one label is followed by "others". */
const MIN_PURE_SHARE = 0.75;

/** The two commonest labels of which the community holds most of the codes. */
function ownLabels(
  members: readonly Code[],
  codes: Codes,
  labelOf: (code: Code) => string,
): [label: string, held: number][] {
  const totals = countEach(codes.flatMap((code) => (code ? labelOf(code) : [])));
  return rankBy(countEach(members.map(labelOf)), ([, held]) => held)
    .filter(
      ([label, held]) =>
        held >= Math.max(MIN_CODES, MIN_LABEL_SHARE * members.length) && 2 * held > (totals.get(label) ?? 0),
    )
    .slice(0, 2);
}

/** By its first moves where they say more than any one family's name, and otherwise by its chief families. */
export function nameCommunity(colour: Colour, members: readonly Code[], codes: Codes): string {
  const starts = ownLabels(members, codes, ({ moves }) =>
    numberedLine(lineOf(moves.slice(0, colour === 'white' ? 1 : 2))),
  );
  const families = ownLabels(members, codes, ({ name }) => shortFamily(name));
  const labels = START_WEIGHT * (starts.at(0)?.[1] ?? 0) > (families.at(0)?.[1] ?? 0) ? starts : families;
  if (labels.length === 0) return 'Sidelines';
  const isMixed = labels.length === 1 && labels[0][1] < MIN_PURE_SHARE * members.length;
  return [...labels.map(([label]) => label), ...(isMixed ? ['others'] : [])].join(', ');
}
