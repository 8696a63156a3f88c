import { ROSTER_DAYS, type Student, type StudentFindings } from '../../coach/club/class/classRoster.js';
import type { Advice } from '../../coach/findings/advice.js';
import { briefOf, findingId, type MistakeFinding } from '../../coach/findings/finding.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import { briefText } from '../briefWords.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { type Reply, type RichText, rich, strong } from '../reply.js';
import { homeworkName } from '../taskWords.js';
import { counted } from '../words.js';
import { attemptButtons } from './attempt.js';
import {
  activityWords,
  classButton,
  homeworkWords,
  lossWords,
  ROSTER_BUTTON,
  unprovenMark,
  unprovenNote,
} from './class.js';
import { homeworkButtons } from './homework.js';
import { lineButtons } from './lineButtons.js';
import { findingEmbed } from './mistakeFindings.js';

const LISTED = { findings: 5, homework: 10 };

function briefLine(finding: Advice<MistakeFinding>, i: number): RichText {
  return rich`${i + 1}) ${briefText(briefOf(finding))} (${counted(finding.times, 'game')})`;
}

export function studentReply(row: StudentFindings): Reply {
  const { student, findings, accuracy, homework } = row;
  const shown = findings.slice(0, LISTED.findings);
  const set = homework.slice(0, LISTED.homework);
  return {
    isPrivate: true,
    embeds: [
      {
        title: `${student.name}${unprovenMark(row)}`,
        paragraphs: [
          rich`In the last ${ROSTER_DAYS} days: ${activityWords(row)}.${accuracy ? lossWords(row) : ''}${homeworkWords(row)}`,
          ...(shown.length > 0
            ? [rich`${strong('Mistakes')}, in order of what they can win back:`, ...shown.map(briefLine)]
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
      ...set.map((each) => classButton(`Homework: ${homeworkName(each)}`, 'homework', each.id)),
      ROSTER_BUTTON,
    ],
  };
}

export function studentFindingReply(student: Student, finding: Advice<MistakeFinding>): Reply {
  const [{ line, better }] = finding.mistakes;
  const subject = toLearn(line, better);
  return {
    isPrivate: true,
    text: rich`From the games of ${strong(student.name)}, in the words that they read:`,
    embeds: [{ ...findingEmbed(finding), footer: MARKS_LEGEND }],
    buttons: [
      ...homeworkButtons(`Homework for ${student.name}`, student.id, subject),
      ...attemptButtons(finding.mistakes[0]),
      ...lineButtons('Show me', 'lesson', subject),
      classButton(`Back to ${student.name}`, 'student', student.id),
    ],
  };
}
