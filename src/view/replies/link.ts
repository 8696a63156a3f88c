import type { OnlineSite } from '../../games/game.js';
import { profileEditUrl } from '../links.js';
import { type Button, code, type Line, line, link, type Reply, strong } from '../reply.js';
import { SITE_NAMES } from '../words.js';
import { JOIN_BUTTON } from './leaderboard.js';

export interface LinkState {
  readonly site: OnlineSite;
  readonly name: string;
  /** Absent once the account is proven. */
  readonly code: string | undefined;
  /** Whether the profile has just been read for that code in vain. */
  readonly wasMissed: boolean;
  readonly canJoin: boolean;
}

const CODE_PLACES: Record<OnlineSite, string> = { lichess: 'biography', chesscom: 'location' };

function proofLines({ site, wasMissed }: LinkState, proofCode: string): Line[] {
  const place = line`the ${CODE_PLACES[site]} of ${link(`your ${SITE_NAMES[site]} profile`, profileEditUrl(site))}`;
  const delay = line`Chess.com can take a day to show it. Leave it there: the bot looks again every hour, and ${code('/link')} tells you when it is done.`;
  return [
    wasMissed
      ? line`The code is not in your profile yet. Put it in ${place}, save, and check again:`
      : line`Reports work already: try ${code('/repertoire')}. To be ranked, show that the account is yours. Put this code in ${place}, save, and press the button:`,
    [code(proofCode)],
    ...(site === 'chesscom' ? [delay] : []),
  ];
}

export function linkReply(state: LinkState): Reply {
  const { site, name, canJoin } = state;
  const join = canJoin ? [JOIN_BUTTON] : [];
  if (state.code === undefined) {
    return {
      text: line`${strong(name)} on ${SITE_NAMES[site]} is proven to be yours, and you can take the code out of your profile. Start with ${code('/repertoire')}.`,
      buttons: join,
    };
  }
  const check: Button = {
    label: 'Check my profile',
    command: 'link',
    state: ['check', site],
    isInPlace: true,
  };
  return {
    cards: [
      {
        title: `Linked to ${name} on ${SITE_NAMES[site]}`,
        lines: proofLines(state, state.code),
        footer: '/unlink deletes everything again.',
      },
    ],
    buttons: [check, ...join],
  };
}
