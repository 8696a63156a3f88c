import { code, link, type Reply, type RichText, rich, strong } from '../reply.js';

/** `privacyUrl` is where the host has published the privacy page; without it, the button alone leads there. */
export function helpReply(privacyUrl: string | undefined): Reply {
  const steps: RichText[] = [
    rich`${code('/link')} your chess account, once.`,
    rich`${code('/mistakes')} finds what you get wrong and says what to play; ${code('/repertoire')} and ${code('/timeprofile')} rate your openings and your clock use.`,
    rich`${code('/book')} keeps what you mean to play, ${code('/suggest')} adds to it, and ${code('/drill')} practises it.`,
  ];
  return {
    cards: [
      {
        title: 'Start here',
        paragraphs: privacyUrl ? [...steps, [], [link('Privacy: what is stored', privacyUrl)]] : steps,
      },
    ],
    buttons: [{ label: 'Privacy: what is stored', command: 'help', state: ['privacy'], isOpen: true }],
  };
}

export function privacyReply({ page, expiryDays }: { page: string; expiryDays: number }): Reply {
  return {
    cards: [
      {
        title: 'What is stored',
        paragraphs: [
          rich`${strong('From Discord')}: ids alone, of you, the server and its channel. No names and no messages.`,
          rich`${strong('If you link')}: your chess name, your public games, the boards you joined, your books, your goal, your drills and the moves that you play on purpose.`,
          rich`${strong('Anyone who is looked up')}: their public games, for ${expiryDays} days.`,
          rich`${code('/unlink')} deletes all that is held about you. Removing the bot deletes the server's data.`,
        ],
      },
    ],
    files: [{ name: 'privacy.md', text: page }],
  };
}
