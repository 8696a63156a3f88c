import type { Colour } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import type { Neighbour, Neighbourhood } from '../../coach/openings/neighbourhood.js';
import { stanceWord } from '../accuracyWords.js';
import type { Picture } from '../reply.js';
import { colourName } from '../words.js';
import { type Dot, diagramSvg, LEAST_RADIUS, radiusOf, withStar } from './diagram.js';
import { drawableName } from './names.js';
import { element, INK, TITLE, text } from './svg.js';

/** The sign says what the colour says, for those who cannot tell colours apart. */
const STANCES = {
  better: { fill: INK.player, sign: '+' },
  level: { fill: INK.muted, sign: '=' },
  worse: { fill: INK.accent, sign: '−' },
  unknown: { fill: INK.faint, sign: '' },
};
const TITLE_NAME_WIDTH = 670;

function disc(name: string, radius: number, stance: keyof typeof STANCES): Dot {
  const { fill, sign } = STANCES[stance];
  const size = 12 + radius;
  return {
    name,
    radius,
    draw: ({ x, y }) => [
      element('circle', { cx: x, cy: y, r: radius, fill }),
      text(x, y + 0.31 * size, sign, { size, fill: INK.paper, anchor: 'middle', bold: true }),
    ],
  };
}

function ring(name: string): Dot {
  const paint = { fill: INK.paper, stroke: INK.text, 'stroke-width': 4 };
  return {
    name,
    radius: LEAST_RADIUS,
    isDestination: true,
    draw: ({ x, y }) => [element('circle', { cx: x, cy: y, r: LEAST_RADIUS - 2, ...paint })],
  };
}

const SUGGESTED: Dot = {
  name: 'suggested move',
  radius: LEAST_RADIUS,
  draw: ({ x, y }) => [text(x, y + 11, '★', { size: 34, anchor: 'middle' })],
};

function dotOf({ name, games, afterTen, suggested }: Neighbour, mostGames: number): Dot {
  const dot =
    games === 0
      ? ring(name)
      : disc(name, radiusOf(games / mostGames), afterTen ? stanceWord(afterTen) : 'unknown');
  return suggested ? withStar(dot, numberedMove(suggested)) : dot;
}

function legendOf({ openings }: Neighbourhood): Dot[][] {
  const stances = [
    disc('better', LEAST_RADIUS, 'better'),
    disc('level', LEAST_RADIUS, 'level'),
    disc('worse after move 10', LEAST_RADIUS, 'worse'),
  ];
  const isScanned = openings.some(({ afterTen }) => afterTen);
  const hasUnknown = openings.some(({ games, afterTen }) => games > 0 && !afterTen);
  const unknown = disc(isScanned ? 'not judged' : 'yours', LEAST_RADIUS, 'unknown');
  const others = [
    ...(hasUnknown ? [unknown] : []),
    ...(openings.some(({ games }) => games === 0) ? [ring('not played')] : []),
    ...(openings.some(({ suggested }) => suggested) ? [SUGGESTED] : []),
  ];
  return isScanned ? [stances, others] : [others];
}

export function titleAs(player: string, colour: Colour): string {
  return `${drawableName(player, TITLE_NAME_WIDTH, TITLE) ?? 'This player'} as ${colourName(colour)}`;
}

/** Drawn only if it is shown, which in a terminal it seldom is. */
export function neighbourhoodPicture(player: string, colour: Colour, neighbourhood: Neighbourhood): Picture {
  const { openings, links } = neighbourhood;
  const mostGames = Math.max(...openings.map(({ games }) => games));
  return {
    name: `repertoire-${colour}`,
    description: `The openings of ${player} as ${colourName(colour)}, and related ones: ${openings.map(({ name }) => name).join('; ')}`,
    get svg(): string {
      const dots = openings.map((opening) => dotOf(opening, mostGames));
      return diagramSvg({ title: titleAs(player, colour), dots, links, legend: legendOf(neighbourhood) });
    },
  };
}
