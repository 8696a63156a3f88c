import { COLOURS } from '../../chess/colour.js';
import { asRow, type Button, type Reply, rich, strong } from '../reply.js';
import { colourName } from '../words.js';
import { browseButton } from './browserButtons.js';
import { drillButton } from './drill.js';
import { askButton, openButton } from './openButtons.js';
import { playButtons } from './sparringButtons.js';
import { weekButton } from './weekButtons.js';

interface Reader {
  readonly isInServer: boolean;
  readonly isCoach: boolean;
}

function clubButtons({ isCoach }: Reader): Button[] {
  return [
    { label: 'Leaderboard', command: 'leaderboard', state: ['own'] },
    { label: 'Class', command: 'class', state: [isCoach ? 'roster' : 'enrolment'] },
  ];
}

/** A button for every other screen, and a line for each row. */
export function moreReply(reader: Reader): Reply {
  const see = [
    { ...openButton('Mistakes', 'mistakes'), isMain: true },
    openButton('Repertoire', 'repertoire'),
    weekButton('Skills', 'skills'),
    openButton('Clock', 'timeprofile'),
    openButton('Review my last game', 'review'),
  ];
  const learn = [
    browseButton('Openings', 'white'),
    openButton('Suggest a line', 'suggest'),
    openButton('Book', 'book'),
    openButton('Goal', 'goal'),
    { ...drillButton('Drill', 'start'), isInPlace: false },
  ];
  const play = [
    ...COLOURS.flatMap((colour) => playButtons(`Play as ${colourName(colour)}`, colour, [])),
    ...COLOURS.map((colour) => askButton(`Prepare as ${colourName(colour)}`, 'prep', colour)),
    askButton('Compare', 'compare'),
  ];
  const rest = [
    ...(reader.isInServer ? clubButtons(reader) : []),
    weekButton('Reminders', 'reminders'),
    openButton('Help', 'help'),
  ];
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'More',
        paragraphs: [
          rich`${strong('See')} what goes wrong in your games.`,
          rich`${strong('Learn')} an opening, keep it and practise it.`,
          rich`${strong('Play')} a short game, or get ready for an opponent.`,
        ],
      },
    ],
    buttons: [see, learn, play, rest].flatMap(asRow),
  };
}
