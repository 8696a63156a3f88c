import { type OnlineSite, SITES } from '../../games/sites.js';
import { type Button, code, type Line, line, link, type Reply, strong } from '../reply.js';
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

function proofLines({ site, wasMissed }: LinkState, proofCode: string): Line[] {
  const { name, codePlace } = SITES[site];
  const place = line`the ${codePlace.field} of ${link(`your ${name} profile`, codePlace.url)}`;
  const delay = line`${name} can take a day to show it. Leave it there: the bot looks again every hour, and ${code('/link')} tells you when it is done.`;
  return [
    wasMissed
      ? line`The code is not in your profile yet. Put it in ${place}, save, and check again:`
      : line`Reports work already: try ${code('/repertoire')}. To be ranked, show that the account is yours. Put this code in ${place}, save, and press the button:`,
    [code(proofCode)],
    ...(codePlace.isCached ? [delay] : []),
  ];
}

export function linkReply(state: LinkState): Reply {
  const { site, name, canJoin } = state;
  const join = canJoin ? [JOIN_BUTTON] : [];
  if (state.code === undefined) {
    return {
      isPrivate: true,
      text: line`${strong(name)} on ${SITES[site].name} is proven to be yours, and you can take the code out of your profile. Start with ${code('/repertoire')}.`,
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
    isPrivate: true,
    cards: [
      {
        title: `Linked to ${name} on ${SITES[site].name}`,
        lines: proofLines(state, state.code),
        footer: '/unlink deletes everything again.',
      },
    ],
    buttons: [check, ...join],
  };
}
