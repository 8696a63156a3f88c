import { code, type Embed, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { linkButtons } from './openButtons.js';
import { weekButton } from './weekButtons.js';

interface Reader {
  readonly isLinked: boolean;
  readonly isCoach: boolean;
  readonly isAdmin: boolean;
}

const FOR_EVERYBODY: readonly RichText[] = [
  rich`${code('/week')} has five minutes for today, and a button for everything else.`,
  rich`${code('/mistakes')} shows what goes wrong in your openings, and why.`,
  rich`${code('/opening')} walks through any opening on a board.`,
  rich`${code('/play')} is a short game against somebody of your level.`,
];

const FOR_NEWCOMERS: Embed = {
  title: 'Start here',
  paragraphs: [rich`${code('/link')} your Lichess or Chess.com account, once.`, ...FOR_EVERYBODY],
};

const FOR_MEMBERS: Embed = {
  title: 'Start with /week',
  paragraphs: [...FOR_EVERYBODY, rich`${code('/prep')} gets you ready for an opponent.`],
};

const FOR_COACHES: Embed = {
  title: 'As a coach',
  paragraphs: [
    rich`${code('/class')} shows your students and what to teach them. They join with ${code('/class')} too.`,
    rich`Its options set homework: a line, a study, a course, exercises or a game.`,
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
      ...(isLinked
        ? [{ ...weekButton('My week'), isMain: true }, weekButton('More', 'more')]
        : linkButtons()),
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
          rich`${strong('If you link')}: your chess name, your public games and what Stockfish found in them, the leaderboards and classes you joined, your books, goal, week and reminders, your homework and the moves that you missed in it, your courses and sparring games, your drills and exercises and when you did them, your answers in rounds and to the weekly position, and the moves that you play on purpose.`,
          rich`${strong('A coach')} sees you only if you join their ${code('/class')}, which lists what they see.`,
          rich`${strong('Anyone who is looked up')}: their public games, for ${expiryDays} days.`,
          rich`${code('/unlink')} deletes all that is held about you. Removing the bot deletes the server's data.`,
        ],
      },
    ],
    files: [{ name: 'privacy.md', text: page }],
  };
}
