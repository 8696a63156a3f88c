import { code, type Embed, link, type Reply, rich, strong } from '../reply.js';
import { weekButton } from './week.js';

interface Reader {
  readonly isLinked: boolean;
  readonly isCoach: boolean;
  readonly isAdmin: boolean;
}

const FOR_NEWCOMERS: Embed = {
  title: 'Start here',
  paragraphs: [
    rich`${code('/link')} your Lichess or Chess.com account, once.`,
    rich`${code('/week')} then gives you up to three things to do, from your own games, and ticks them off.`,
    rich`To look first, try ${code('/mistakes')} with any ${code('username')}.`,
  ],
};

const FOR_MEMBERS: Embed = {
  title: 'Start with /week',
  paragraphs: [
    rich`${strong('See')}: ${code('/mistakes')}, ${code('/repertoire')}, ${code('/timeprofile')}, and ${code('/review')} for one game.`,
    rich`${strong('Learn')}: ${code('/suggest')} a new line, look up an ${code('/opening')}, or ${code('/prep')} for an opponent. Then ${code('/play')} it out.`,
    rich`${strong('Keep')}: your ${code('/book')} and your ${code('/goal')}, and ${code('/drill')} them.`,
    rich`${strong('Join in')}: ${code('/leaderboard')} and ${code('/class')}.`,
  ],
};

const FOR_COACHES: Embed = {
  title: 'As a coach',
  paragraphs: [
    rich`${code('/class')} shows your students and what to teach them. They join with ${code('/class')} too.`,
    rich`Add a ${code('line')}, ${code('study')} or ${code('file')} to set homework.`,
  ],
};

const FOR_ADMINS: Embed = {
  title: 'As an admin',
  paragraphs: [
    rich`${code('/setup')} chooses the weekly post's channel and hour, and a role for coaches.`,
    rich`${code('/remove')} takes an entry off the leaderboard.`,
  ],
};

/** `privacyUrl` is where the host has published the privacy page; without it, the button alone leads there. */
export function helpReply({ isLinked, isCoach, isAdmin }: Reader, privacyUrl: string | undefined): Reply {
  const { title, paragraphs } = isLinked ? FOR_MEMBERS : FOR_NEWCOMERS;
  const privacy = privacyUrl ? [[], [link('Privacy: what is stored', privacyUrl)]] : [];
  return {
    embeds: [
      { title, paragraphs: [...paragraphs, ...privacy] },
      ...(isCoach ? [FOR_COACHES] : []),
      ...(isAdmin ? [FOR_ADMINS] : []),
    ],
    buttons: [
      ...(isLinked ? [weekButton('My week')] : []),
      { label: 'Privacy: what is stored', command: 'help', state: ['privacy'], isOpen: true },
    ],
  };
}

export function privacyReply({ page, expiryDays }: { page: string; expiryDays: number }): Reply {
  return {
    embeds: [
      {
        title: 'What is stored',
        paragraphs: [
          rich`${strong('From Discord')}: ids alone, of you, the server, its channel and its role for coaches. No names and no messages.`,
          rich`${strong('If you link')}: your chess name, your public games and what Stockfish found in them, the boards and classes you joined, your books, goal, plan, homework and reminders, your courses and sparring games, your drills and when you did them, your answers to the weekly position, and the moves that you play on purpose.`,
          rich`${strong('A coach')} sees you only if you join their ${code('/class')}, which lists what they see.`,
          rich`${strong('Anyone who is looked up')}: their public games, for ${expiryDays} days.`,
          rich`${code('/unlink')} deletes all that is held about you. Removing the bot deletes the server's data.`,
        ],
      },
    ],
    files: [{ name: 'privacy.md', text: page }],
  };
}
