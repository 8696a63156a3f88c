import type { Colour } from '../../chess/colour.js';
import { ONLINE_SITES, type OnlineSite, SITES } from '../../games/sites.js';
import { type Button, withMain } from '../reply.js';
import { colourName } from '../words.js';

/** The first word of a button that does what its command would. Old messages keep their buttons, so these never change. */
export const OPEN_ACTIONS = { open: '>', ask: 'ask' } as const;

export function openButton(label: string, command: string, ...state: string[]): Button {
  return { label, command, state: [OPEN_ACTIONS.open, ...state] };
}

/** It asks for a name first. */
export function askButton(label: string, command: string, ...state: string[]): Button {
  return { label, command, state: [OPEN_ACTIONS.ask, ...state] };
}

export function linkButtons(): Button[] {
  return withMain(ONLINE_SITES.map((site) => askButton(`Link my ${SITES[site].name} account`, 'link', site)));
}

export function otherSiteLabel(site: OnlineSite): string {
  return `Look on ${SITES[site].name}`;
}

export function forColourLabel(colour: Colour): string {
  return `For ${colourName(colour)}`;
}
