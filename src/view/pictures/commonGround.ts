import { type ByColour, byColour, COLOURS, type Colour } from '../../chess/colour.js';
import type { CommonGround, FacingOpening } from '../../coach/openings/commonGround.js';
import type { Picture } from '../reply.js';
import { colourName, percent } from '../words.js';
import { type Dot, diagramSvg, LEAST_RADIUS, radiusOf, withStar } from './diagram.js';
import type { Spot } from './lattice.js';
import { drawableName } from './names.js';
import { element, INK, type Markup } from './svg.js';

const LEGEND_WIDTH = 560;

/** White's is the left half, and Black's the right. */
function drawHalf(colour: Colour, radius: number, { x, y }: Spot): Markup {
  return element('path', {
    d: `M${x} ${y - radius}a${radius} ${radius} 0 0 ${colour === 'white' ? 0 : 1} 0 ${2 * radius}z`,
    fill: colour === 'white' ? '#fff' : INK.text,
    stroke: INK.text,
    'stroke-width': 3,
  });
}

function dotOf({ name, shares, chance }: FacingOpening, mostShare: number): Dot {
  const radii = byColour((colour) => Math.round(radiusOf(shares[colour] / mostShare)));
  const radius = Math.max(radii.white, radii.black);
  const halves = COLOURS.filter((colour) => shares[colour] > 0);
  const dot: Dot = {
    name,
    radius,
    draw: (spot) => halves.map((colour) => drawHalf(colour, radii[colour], spot)),
  };
  return chance > 0 ? withStar(dot, `${percent(chance)} likely`) : dot;
}

/** `own` is the colour of the player who is preparing. */
export function commonGroundPicture(
  { openings, links }: CommonGround,
  names: ByColour<string>,
  own: Colour,
): Picture {
  const mostShare = Math.max(...openings.flatMap(({ shares }) => [shares.white, shares.black]));
  const keyOf = (colour: Colour): Dot => ({
    name: `${drawableName(names[colour], LEGEND_WIDTH) ?? (colour === own ? 'You' : 'Your opponent')} as ${colourName(colour)}`,
    radius: LEAST_RADIUS,
    draw: (spot) => [drawHalf(colour, LEAST_RADIUS, spot)],
  });
  return {
    name: `compare-${own}`,
    description: `The openings of ${names.white} as White and of ${names.black} as Black, on one map`,
    get svg(): string {
      return diagramSvg({
        title: 'Two halves: an opening that you both get',
        dots: openings.map((opening) => dotOf(opening, mostShare)),
        links,
        legend: COLOURS.map((colour) => [keyOf(colour)]),
      });
    },
  };
}
