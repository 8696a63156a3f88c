import { lineOf, nextPly } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import {
  type HomeworkStanding,
  type HomeworkStatus,
  isKnownStanding,
  type StudentMisses,
} from '../../coach/club/class/classRoster.js';
import { SECOND_THOUGHTS_MS, type Told } from '../../coach/club/class/notice.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import { isLearnt, sizeOf } from '../../coach/training/assignment.js';
import {
  type Homework,
  type HomeworkClash,
  isForTheRoom,
  KEPT_DAYS,
  type Miss,
} from '../../coach/training/homework.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { mistakeBullets } from '../bookWords.js';
import { AUDIENCE_NAMES } from '../classLessonWords.js';
import { dayWords } from '../gameWords.js';
import { answerSpan, joined, moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { moveMark } from '../pictures/marks.js';
import { asRow, type Button, code, type Reply, type RichText, rich, strong, withMain } from '../reply.js';
import { homeworkName, noteParagraphs } from '../taskWords.js';
import { counted, duration, namesWords, timesWords } from '../words.js';
import { classButton, ROSTER_BUTTON } from './class.js';
import { goalButtons } from './goal.js';
import { buttonsHolding } from './lineButtons.js';
import { homeworkRoundButton } from './roomButtons.js';

/** The second word of a button that sets homework, beside a student's id. Old messages keep their buttons. */
export const HOMEWORK_FOR = { all: '*', typed: '?' } as const;

const LISTED = { homework: 15, names: 25, clashes: 3, mistakes: 3, misses: 8, missers: 6 };

export function homeworkButtons(label: string, whom: string | number, subject: LineToLearn): Button[] {
  return buttonsHolding(subject, (words) => ({
    ...classButton(label, 's', whom, subject.colour, ...words),
    isInPlace: false,
  }));
}

function anyHomeworkButtons(subject: LineToLearn): Button[] {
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
  if (homework.group) return AUDIENCE_NAMES[homework.group.audience];
  return homework.userId === undefined ? 'the class' : (students.at(0)?.student.name ?? 'nobody');
}

function statusText(status: HomeworkStatus, i: number): RichText {
  const { homework, students } = status;
  const known = students.filter(isKnownStanding);
  const playedCount = known.filter(({ visits }) => visits.played > 0).length;
  const share = `${known.filter(isLearnt).length} of ${known.length}`;
  const progress =
    homework.count === undefined ? `learnt by ${share}, played by ${playedCount}` : `done by ${share}`;
  return rich`${strong(`${i + 1}) ${homeworkName(homework)}`)}, for ${whomWords(status)} by ${dayWords(homework.dueDay)}: ${progress}.`;
}

export function homeworkListReply(statuses: readonly HomeworkStatus[]): Reply {
  const shown = statuses.slice(0, LISTED.homework);
  const how = rich`Set homework with a button under a finding, or with ${code('/class')} and a ${code('line')}, ${code('study')}, ${code('file')}, ${code('course')}, ${code('game')} or ${code('exercises')}; add ${code('student')}, ${code('due')} and a ${code('note')} if you like.`;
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

function contentText({ form, cards, moves }: Homework): RichText {
  const line = movesSpan(lineOf(moves));
  if (form === 'exercises') return rich`in each student's own openings, at their level`;
  if (form === 'game') return rich`against the bot, from ${line}`;
  const size = counted(cards.length, 'position');
  return form === 'positions' ? [size] : rich`${size}, as far as ${line}`;
}

function standingParagraphs({ homework, students }: HomeworkStatus): RichText[] {
  const group = (
    label: string,
    members: readonly HomeworkStanding[],
    note: (each: HomeworkStanding) => string = (): string => '',
  ): RichText[] => {
    const names = members.map((each) => `${each.student.name}${note(each)}`);
    return names.length > 0 ? [rich`${strong(label)}: ${namesWords(names, LISTED.names)}.`] : [];
  };
  const ofGames = ({ visits }: HomeworkStanding): string =>
    ` (${visits.played} of ${counted(visits.came, 'game')})`;
  const known = students.filter(isKnownStanding);
  const [done, undone] =
    homework.count === undefined ? ['Learnt', 'Not yet learnt'] : ['Done', 'Not yet done'];
  return [
    ...group(done, known.filter(isLearnt)),
    ...group(
      undone,
      known.filter((each) => !isLearnt(each)),
      ({ learnt }) => (learnt > 0 ? ` (${learnt} of ${sizeOf(homework)})` : ''),
    ),
    ...group(
      'Played it',
      known.filter(({ visits }) => visits.played > 0),
      ofGames,
    ),
    ...group(
      'Had it, and played something else',
      known.filter(({ visits }) => visits.came > 0 && visits.played === 0),
      ofGames,
    ),
    ...group(
      'Yet to agree to show it',
      students.filter((each) => !isKnownStanding(each)),
    ),
  ];
}

export function toldText({ direct, others, channelId, isDelayed, isReminder }: Told): RichText {
  if (direct + others === 0) return isReminder ? rich`Nobody needs a reminder.` : [];
  const hear = (count: number): string => counted(count, 'student hears', 'students hear');
  const inChannel = channelId
    ? rich`${hear(others)} of it in ${{ kind: 'channel', id: channelId }}, without a name or a ping.`
    : rich`The bot may not post here, so ${counted(others, 'student')} will find it only in ${code('/week')}.`;
  const sentences = [
    ...(direct > 0 ? [rich`${hear(direct)} of it by direct message.`] : []),
    ...(others > 0 ? [inChannel] : []),
    ...(isDelayed ? [rich`That waits ${duration(SECOND_THOUGHTS_MS)}, in case you cancel it.`] : []),
  ];
  return joined(sentences, ' ');
}

/** `mistakes` are those of homework that has just been set. */
export function homeworkReply(status: HomeworkStatus, mistakes: readonly Mistake[] = []): Reply {
  const { homework, students } = status;
  const { id, colour, moves, dueDay, form, isReminded } = homework;
  const mayRemind = !isReminded && students.some((each) => !isKnownStanding(each) || !isLearnt(each));
  return {
    isPrivate: true,
    embeds: [
      {
        title: `Homework: ${homeworkName(homework)}`,
        paragraphs: [
          rich`For ${whomWords(status)}, by ${dayWords(dueDay)}: ${contentText(homework)}.`,
          ...noteParagraphs(homework),
          ...(mistakes.length > 0
            ? [
                rich`Stockfish finds ${counted(mistakes.length, 'mistake')} in it. Cancel it, unless you mean that.`,
              ]
            : []),
          ...mistakeBullets(mistakes.slice(0, LISTED.mistakes)),
          ...standingParagraphs(status),
        ],
        picture:
          form === 'exercises' || form === 'positions'
            ? undefined
            : boardPicture('homework', lineOf(moves), colour),
        footer: `Students find it in /week, until ${KEPT_DAYS} days after its date.${isReminded ? ' They have had their reminder.' : ''}`,
      },
    ],
    buttons: [
      { ...classButton('What they missed', 'misses', id), isMain: true },
      ...(mayRemind ? [classButton('Remind them', 'remind', id)] : []),
      ...(isForTheRoom(homework) ? [homeworkRoundButton(id)] : []),
      ...asRow([
        classButton('Change the date', 'due', id),
        classButton('Cancel it', 'cancel', id),
        classButton('All homework', 'homework'),
      ]),
    ],
  };
}

function missWords(name: string, misses: readonly Miss[]): string {
  const played = misses.map(({ moves, played: move, times, isInGame }) => {
    const often = times > 1 ? ` ${timesWords(times)}` : '';
    return `${numberedMove(nextPly(lineOf(moves.slice(0, -1)), move))}${isInGame ? ` in ${counted(times, 'game')}` : often}`;
  });
  return `${name} (${played.join(', ')})`;
}

/** By position, and first those that most students missed. */
export function missesReply({ homework, students }: HomeworkStatus, rows: readonly StudentMisses[]): Reply {
  const all = rows.flatMap(({ student, misses }) => misses.map((miss) => ({ ...miss, name: student.name })));
  const positions = rankBy(
    Array.from(groupBy(all, ({ moves }) => String(moves)).values(), (misses) => ({
      line: lineOf(misses[0].moves),
      byName: [...groupBy(misses, ({ name }) => name)],
    })),
    ({ byName }) => byName.length,
  );
  const paragraphs = positions.slice(0, LISTED.misses).map(({ line, byName }) => {
    const place = line.length > 1 ? rich` after ${movesSpan(line.slice(0, -1))}` : '';
    const names = byName.map(([name, misses]) => missWords(name, misses));
    return rich`${answerSpan(line[line.length - 1])}${place}: ${namesWords(names, LISTED.missers)}.`;
  });
  const unasked = students.filter(({ student }) => !student.sharesMore).length;
  const notes = [
    positions.length > 0 && 'In brackets: what they played, in practice unless it says a game.',
    positions.length > LISTED.misses && `And ${positions.length - LISTED.misses} more.`,
    unasked > 0 && `It leaves out ${counted(unasked, 'student')}, until they agree to that in /class.`,
  ];
  const worst = positions.at(0)?.line;
  const answer = worst?.at(-1);
  return {
    isPrivate: true,
    embeds: [
      {
        title: `What they missed: ${homeworkName(homework)}`,
        paragraphs: paragraphs.length > 0 ? paragraphs : [rich`No missed move so far.`],
        picture:
          worst &&
          answer &&
          boardPicture('missed', worst.slice(0, -1), answer.before.colourToMove, [moveMark(answer, 'good')]),
        footer: notes.filter(Boolean).join(' '),
      },
    ],
    buttons: withMain([classButton('Back to the homework', 'homework', homework.id)]),
  };
}
