import { type OnlineSite, SITES } from '../../games/sites.js';
import { type Button, code, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { JOIN_BUTTON } from './leaderboard.js';
import { weekButton } from './weekButtons.js';

interface LinkState {
  readonly site: OnlineSite;
  readonly name: string;
  /** Absent once the account is proven. */
  readonly code: string | undefined;
  /** Whether the profile has just been read for that code in vain. */
  readonly wasMissed: boolean;
  readonly canJoin: boolean;
}

function proofParagraphs({ site, wasMissed }: LinkState, proofCode: string): RichText[] {
  const { name, codePlace } = SITES[site];
  const place = rich`the ${codePlace.field} of ${link(`your ${name} profile`, codePlace.url)}`;
  const delay = rich`${name} can take a day to show it. Leave it there: the bot looks again every hour, and ${code('/link')} tells you when it is done.`;
  return [
    wasMissed
      ? rich`The code is not in your profile yet. Put it in ${place}, save, and check again:`
      : rich`You can start now, with ${code('/week')}. To be ranked, show that the account is yours. Put this code in ${place}, save, and press the button:`,
    [code(proofCode)],
    ...(codePlace.isCached ? [delay] : []),
  ];
}

export function linkReply(state: LinkState): Reply {
  const { site, name, canJoin } = state;
  const start = { ...weekButton('Plan my week'), isMain: true };
  const join = canJoin ? [JOIN_BUTTON] : [];
  if (state.code === undefined) {
    return {
      isPrivate: true,
      text: rich`${strong(name)} on ${SITES[site].name} is proven to be yours, and you can take the code out of your profile. Start with ${code('/week')}.`,
      buttons: [start, ...join],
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
    embeds: [
      {
        title: `Linked to ${name} on ${SITES[site].name}`,
        paragraphs: proofParagraphs(state, state.code),
        footer: '/unlink deletes everything again.',
      },
    ],
    buttons: [start, check, ...join],
  };
}
