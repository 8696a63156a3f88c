import { familyOf } from '../../chess/book.js';
import type { Colour } from '../../chess/colour.js';
import { makeSans, numberedLine } from '../../chess/notation.js';
import { countEach, rankBy } from '../../stats/group.js';
import type { Code, Codes } from '../codes.js';

/** `Sicilian` for `Sicilian Defense: Najdorf Variation`. */
export function shortFamily(name: string): string {
  return familyOf(name).replace(/ (Defense|Opening|Game|Accepted|Declined)\b/g, '');
}

const MIN_CODES = 3;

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
        held >= Math.max(MIN_CODES, members.length / 20) && 2 * held > (totals.get(label) ?? 0),
    )
    .slice(0, 2);
}

/** By its first moves where they say more than any one family's name, and otherwise by its chief families. */
export function nameCommunity(colour: Colour, members: readonly Code[], codes: Codes): string {
  const starts = ownLabels(members, codes, ({ moves }) =>
    numberedLine(makeSans(moves.slice(0, colour === 'white' ? 1 : 2))),
  );
  const families = ownLabels(members, codes, ({ name }) => shortFamily(name));
  const labels = 0.9 * (starts.at(0)?.[1] ?? 0) > (families.at(0)?.[1] ?? 0) ? starts : families;
  if (labels.length === 0) return 'Sidelines';
  const isMixed = labels.length === 1 && labels[0][1] < 0.75 * members.length;
  return [...labels.map(([label]) => label), ...(isMixed ? ['others'] : [])].join(', ');
}
