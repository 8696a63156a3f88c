import { openingNameOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { ROSTER_DAYS, type Student, type StudentFindings } from '../../coach/club/class/classRoster.js';
import type { SharedMistake } from '../../coach/club/class/sharedMistakes.js';
import { briefOf, mistakesIn } from '../../coach/findings/brief.js';
import { findingId } from '../../coach/findings/finding.js';
import type { CostedMistake } from '../../coach/findings/findings.js';
import { clamp } from '../../stats/describe.js';
import { briefText } from '../briefWords.js';
import { briefName, movesSpan } from '../lineWords.js';
import { ARROWS_LEGEND, betterText, mistakePicture, reasonText } from '../mistakeWords.js';
import { mistakesPgn } from '../pgn.js';
import { plainText } from '../plain.js';
import { type Button, type Reply, type RichText, rich, strong } from '../reply.js';
import { homeworkName } from '../taskWords.js';
import { colourName, counted, namesWords } from '../words.js';
import {
  activityWords,
  classButton,
  homeworkWords,
  lossWords,
  ROSTER_BUTTON,
  unprovenMark,
  unprovenNote,
} from './class.js';
import { anyHomeworkButtons, homeworkButtons } from './homework.js';
import { lineButtons, subjectOf } from './lineButtons.js';
import { findingCard } from './mistakeFindings.js';

const LISTED = { findings: 5, names: 8, homework: 10 };

function briefLine(finding: CostedMistake, i: number): RichText {
  return rich`${i + 1}) ${briefText(briefOf(finding))} (${counted(finding.times, 'game')})`;
}

export function studentReply(row: StudentFindings): Reply {
  const { student, findings, accuracy, homework } = row;
  const shown = findings.slice(0, LISTED.findings);
  const set = homework.slice(0, LISTED.homework);
  return {
    isPrivate: true,
    cards: [
      {
        title: `${student.name}${unprovenMark(row)}`,
        paragraphs: [
          rich`In the last ${ROSTER_DAYS} days: ${activityWords(row)}.${accuracy ? lossWords(row) : ''}${homeworkWords(row)}`,
          ...(shown.length > 0
            ? [rich`${strong('Mistakes')}, the most valuable first:`, ...shown.map(briefLine)]
            : [
                row.isAnalysed
                  ? rich`No mistake keeps coming back.`
                  : rich`Too few of their games have been analysed to tell their mistakes.`,
              ]),
        ],
        footer: unprovenNote([row]) || undefined,
      },
    ],
    buttons: [
      ...shown.map((finding, i) => classButton(String(i + 1), 'student', student.id, findingId(finding))),
      ...set.map(({ homework: each }) => classButton(`Homework: ${homeworkName(each)}`, 'homework', each.id)),
      ROSTER_BUTTON,
    ],
  };
}

/** In the words that the student reads. */
export function studentFindingReply(student: Student, finding: CostedMistake): Reply {
  const subject = subjectOf(mistakesIn(finding)[0]);
  return {
    isPrivate: true,
    text: rich`As ${strong(student.name)} is told it:`,
    cards: [{ ...findingCard(finding), footer: ARROWS_LEGEND }],
    buttons: [
      ...homeworkButtons(`Homework for ${student.name}`, student.id, subject),
      ...lineButtons('Show me', 'lesson', subject),
      classButton(`Back to ${student.name}`, 'student', student.id),
    ],
  };
}

function sharedTitle({ topic, mistake }: SharedMistake): string {
  if (topic.kind !== 'position') return `As ${colourName(topic.colour)}: ${plainText(briefText(topic))}`;
  return `${briefName(openingNameOf(mistake.line))}: find ${numberedMove(mistake.better)}`;
}

export function classLessonReply(shared: readonly SharedMistake[], wanted: number): Reply {
  if (shared.length === 0)
    return {
      isPrivate: true,
      text: rich`No two of your students share a mistake yet. A new student's games take a few minutes to analyse.`,
      buttons: [ROSTER_BUTTON],
    };
  const at = clamp(wanted, 0, shared.length - 1);
  const { students, times, mistake } = shared[at];
  const stepTo = (label: string, index: number): Button[] =>
    shared[index] ? [classButton(label, 'teach', index)] : [];
  const subject = subjectOf(mistake);
  const chapters = shared.map((each) => ({ title: sharedTitle(each), mistake: each.mistake }));
  return {
    isPrivate: true,
    cards: [
      {
        title: sharedTitle(shared[at]),
        paragraphs: [
          rich`${counted(students.length, 'student')} made this mistake, in ${counted(times, 'game')}: ${namesWords(students, LISTED.names)}.`,
          rich`${strong('On the board')}: ${movesSpan(mistake.line)}`,
          reasonText(mistake),
          betterText(mistake),
        ],
        picture: mistakePicture('lesson', mistake),
        footer: `${at + 1} of ${shared.length}. ${ARROWS_LEGEND} The counts are by a quick search. The PGN has all ${shared.length}, without names.`,
      },
    ],
    files: [{ name: 'lesson.pgn', text: mistakesPgn(chapters) }],
    buttons: [
      ...stepTo('Next', at + 1),
      ...stepTo('Back', at - 1),
      ...lineButtons('Show me', 'lesson', subject),
      ...anyHomeworkButtons(subject),
      ROSTER_BUTTON,
    ],
  };
}
