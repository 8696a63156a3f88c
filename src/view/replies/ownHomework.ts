import type { Line } from '../../chess/line.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Homework, OwnHomework } from '../../coach/training/homework.js';
import { dayWords } from '../gameWords.js';
import { movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, code, type Reply, type RichText, rich, strong, withMain } from '../reply.js';
import { homeworkDetail, homeworkMinutes, homeworkName, noteParagraphs } from '../taskWords.js';
import { counted } from '../words.js';
import { clashesText } from './clash.js';
import { courseButtons } from './course.js';
import { learningButtons } from './lineButtons.js';
import { playButtons } from './sparringButtons.js';
import { TODAY_ACTIONS } from './today.js';
import { weekButton } from './weekButtons.js';

/** The first word of these buttons of `/class`. Old messages keep their buttons, so these never change. */
export const NOTICE_ACTIONS = { open: 'mine', stop: 'stop' } as const;

export const NOT_YOUR_HOMEWORK: Reply = {
  isPrivate: true,
  text: rich`That homework is not for you, or it has ended. ${code('/week')} has all of yours.`,
};

export const MESSAGES_STOPPED: Reply = {
  isPrivate: true,
  text: rich`Homework no longer comes by direct message. ${code('/class')} in the server switches that on again.`,
};

function workButtons({ id, form, colour, pgn, openingPlies }: Homework, line: Line): Button[] {
  const drill = { ...weekButton('Drill it', 'drillHomework', String(id)), isInPlace: true };
  switch (form) {
    case 'exercises':
      return [{ ...weekButton('Do them', TODAY_ACTIONS.more), isInPlace: true }];
    case 'game':
      return playButtons('Play it', colour, line);
    case 'course':
      return [...courseButtons({ colour, line: line.slice(0, openingPlies), branchPly: 0 }), drill];
    case 'positions':
      return [drill];
    case undefined:
      return [drill, ...(pgn ? [] : learningButtons(toLearn(line, line[line.length - 1])))];
  }
}

function lineLead({ form, pgn }: Homework): string {
  if (form === 'game') return 'Play at least five moves against the bot, after ';
  if (form === 'course') return 'Its main line: ';
  return pgn ? 'Its longest line: ' : '';
}

export function ownHomeworkReply({ homework, line, clashes, isAsked }: OwnHomework): Reply {
  const { colour, pgn, form } = homework;
  const [later, own] = [true, false].map((isLater) =>
    clashes.filter(({ source }) => (source === 'homework') === isLater),
  );
  const hasLine = form !== 'exercises' && form !== 'positions';
  const paragraphs: (RichText | false)[] = [
    homeworkDetail(homework),
    ...noteParagraphs(homework),
    hasLine && rich`${lineLead(homework)}${movesSpan(line)}`,
    later.length > 0 && rich`Later homework has changed ${counted(later.length, 'move')} of it.`,
    own.length > 0 &&
      rich`${clashesText(own)} That stays as it is; drills ask for the homework until it ends.`,
    isAsked &&
      rich`May your coach see more, such as the moves that you miss? ${code('/class')} in the server lists it, and asks.`,
  ];
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'Your homework',
        paragraphs: paragraphs.filter((each) => each !== false),
        picture: hasLine ? boardPicture('homework', line, colour) : undefined,
      },
    ],
    files: pgn ? [{ name: 'homework.pgn', text: pgn }] : [],
    buttons: withMain(workButtons(homework, line)),
  };
}

function noticeLead(isReminder: boolean): string {
  return isReminder ? 'A reminder of homework' : 'New homework';
}

export function directNotice(homework: Homework, isReminder: boolean): Reply {
  return {
    embeds: [
      {
        title: `${noticeLead(isReminder)}: ${homeworkName(homework)}`,
        paragraphs: [
          rich`For ${dayWords(homework.dueDay)}. It takes about ${homeworkMinutes(homework)}.`,
          ...noteParagraphs(homework),
        ],
      },
    ],
    buttons: [
      { ...weekButton('Open it', 'homework', String(homework.id)), isMain: true },
      { label: 'Stop these messages', command: 'class', state: [NOTICE_ACTIONS.stop] },
    ],
  };
}

/** It names no student and has no note. What is set for only some of them is private too. */
export function channelNotice(homework: Homework, isReminder: boolean): Reply {
  const { id, userId, group, dueDay } = homework;
  const what = userId === undefined && !group ? `the class: ${homeworkName(homework)}` : 'some of the class';
  return {
    text: rich`${strong(noticeLead(isReminder))} for ${what}, due on ${dayWords(dueDay)}.`,
    buttons: [
      {
        label: 'My homework',
        command: 'class',
        state: [NOTICE_ACTIONS.open, String(id)],
        isOpen: true,
        isMain: true,
      },
    ],
  };
}
