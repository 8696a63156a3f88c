import { lineOf } from '../../chess/line.js';
import type { HomeworkStatus } from '../../coach/club/class/classRoster.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import { isLearnt } from '../../coach/training/assignment.js';
import { type Homework, type HomeworkClash, KEPT_DAYS } from '../../coach/training/homework.js';
import { mistakeBullets } from '../bookWords.js';
import { dayWords } from '../gameWords.js';
import { joined, moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { homeworkName } from '../taskWords.js';
import { counted, namesWords } from '../words.js';
import { classButton, ROSTER_BUTTON } from './class.js';
import { goalButtons } from './goal.js';
import { buttonsHolding } from './lineButtons.js';
import { homeworkRoundButton } from './roomButtons.js';

/** The second word of a button that sets homework, beside a student's id. Old messages keep their buttons. */
export const HOMEWORK_FOR = { all: '*', typed: '?' } as const;

const LISTED = { homework: 15, names: 25, clashes: 3, mistakes: 3 };

export function homeworkButtons(label: string, whom: string | number, subject: LineToLearn): Button[] {
  return buttonsHolding(subject, (words) => ({
    ...classButton(label, 's', whom, subject.colour, ...words),
    isInPlace: false,
  }));
}

export function anyHomeworkButtons(subject: LineToLearn): Button[] {
  return [
    ...homeworkButtons('Homework for all', HOMEWORK_FOR.all, subject),
    ...homeworkButtons('Homework for one', HOMEWORK_FOR.typed, subject),
  ];
}

/** A coach reads other people's reports as often as their own. */
export function whoseGoalReply(subject: LineToLearn): Reply {
  return {
    isPrivate: true,
    text: rich`Is ${movesSpan(subject.line)} for you, or for your students?`,
    buttons: [...goalButtons('My own goal', subject, 'own'), ...anyHomeworkButtons(subject)],
  };
}

function whomWords({ homework, students }: HomeworkStatus): string {
  return homework.userId === undefined ? 'the class' : (students.at(0)?.student.name ?? 'nobody');
}

function statusText(status: HomeworkStatus, i: number): RichText {
  const { homework, students } = status;
  const playedCount = students.filter(({ visits }) => visits.played > 0).length;
  return rich`${strong(`${i + 1}) ${homeworkName(homework)}`)}, for ${whomWords(status)} by ${dayWords(homework.dueDay)}: ${students.filter(isLearnt).length} of ${students.length} learnt, ${playedCount} played.`;
}

export function homeworkListReply(statuses: readonly HomeworkStatus[]): Reply {
  const shown = statuses.slice(0, LISTED.homework);
  const how = rich`Set homework with a button under a finding, or with ${code('/class')} and a ${code('line')}, ${code('study')} or ${code('file')}; add ${code('student')} and ${code('due')} if you like.`;
  const rest = statuses.length - shown.length;
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'Homework',
        paragraphs: [...shown.map(statusText), how],
        footer: rest > 0 ? `And ${rest} more, on their students' pages.` : undefined,
      },
    ],
    buttons: [
      ...shown.map(({ homework }, i) => classButton(String(i + 1), 'homework', homework.id)),
      ROSTER_BUTTON,
    ],
  };
}

/** Nobody has the draft yet. */
export function homeworkClashReply(draft: Homework, clashes: readonly HomeworkClash[]): Reply {
  const differences = clashes.slice(0, LISTED.clashes).map(({ added, present, other }) => {
    const whose = other.userId === undefined ? "The class's" : "A student's own";
    return rich`${whose} homework, ${homeworkName(other)}, has ${moveSpan(present[0])} where this has ${moveSpan(added)}.`;
  });
  return {
    isPrivate: true,
    text: rich`${joined(differences, ' ')} Whoever has both would be asked for the new move. Nothing is set yet.`,
    buttons: [
      classButton('Set it all the same', 'confirm', draft.id),
      classButton('Do not set it', 'cancel', draft.id),
    ],
  };
}

/** `mistakes` are those of homework that has just been set. */
export function homeworkReply(status: HomeworkStatus, mistakes: readonly Mistake[] = []): Reply {
  const { homework, students } = status;
  const { id, colour, moves, cards, dueDay } = homework;
  const line = lineOf(moves);
  type Standing = (typeof students)[number];
  const group = (
    label: string,
    isIn: (each: Standing) => boolean,
    note: (each: Standing) => string = (): string => '',
  ): RichText[] => {
    const names = students.filter(isIn).map((each) => `${each.student.name}${note(each)}`);
    return names.length > 0 ? [rich`${strong(label)}: ${namesWords(names, LISTED.names)}.`] : [];
  };
  const ofGames = ({ visits }: Standing): string => ` (${visits.played} of ${counted(visits.came, 'game')})`;
  return {
    isPrivate: true,
    embeds: [
      {
        title: `Homework: ${homeworkName(homework)}`,
        paragraphs: [
          rich`For ${whomWords(status)}, by ${dayWords(dueDay)}: ${counted(cards.length, 'position')}, as far as ${movesSpan(line)}.`,
          ...(mistakes.length > 0
            ? [
                rich`Stockfish finds ${counted(mistakes.length, 'mistake')} in it. Cancel it, unless you mean that.`,
              ]
            : []),
          ...mistakeBullets(mistakes.slice(0, LISTED.mistakes)),
          ...group('Learnt', isLearnt),
          ...group(
            'Not yet learnt',
            (each) => !isLearnt(each),
            ({ learnt }) => (learnt > 0 ? ` (${learnt} of ${cards.length})` : ''),
          ),
          ...group('Played it', ({ visits }) => visits.played > 0, ofGames),
          ...group(
            'Had it, and played something else',
            ({ visits }) => visits.came > 0 && visits.played === 0,
            ofGames,
          ),
        ],
        picture: boardPicture('homework', line, colour),
        footer: `Students find it in /week and /drill, until ${KEPT_DAYS} days after its date.`,
      },
    ],
    buttons: [
      classButton('Change the date', 'due', id),
      classButton('Cancel it', 'cancel', id),
      classButton('All homework', 'homework'),
      ...(homework.userId === undefined ? [homeworkRoundButton(id)] : []),
    ],
  };
}
