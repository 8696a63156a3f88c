import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { pathEnd, pathOf } from '../../chess/path.js';
import type { PlanCard } from '../../coach/plans/planCard.js';
import { boardPicture } from '../pictures/board.js';
import { PLAN_LEGEND, planMarks, planParagraphs } from '../planWords.js';
import { type Button, type Embed, type Reply, withMain } from '../reply.js';
import { colourName } from '../words.js';
import { placeButton } from './browserButtons.js';
import { playButtons } from './sparringButtons.js';

export function planButton(label: string, colour: Colour, line: Line): Button {
  return placeButton(label, 'plan', { path: pathOf(line), colour });
}

export function planEmbed(card: PlanCard): Embed {
  const { path, colour } = card;
  const last = path.plies.at(-1);
  return {
    title: `Your plan as ${colourName(colour)}${last ? ` after ${numberedMove(last)}` : ''}`,
    paragraphs: planParagraphs(card),
    picture: boardPicture('plan', path.plies, colour, planMarks(card), pathEnd(path)),
    footer: PLAN_LEGEND,
  };
}

export function planReply(card: PlanCard): Reply {
  return {
    embeds: [planEmbed(card)],
    buttons: withMain(playButtons('Play from here', card.colour, card.path)),
  };
}
