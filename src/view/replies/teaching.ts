import { nextPly, openingNameOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { ROSTER_DAYS, type Student, type StudentFindings } from '../../coach/club/class/classRoster.js';
import type { SharedMistake } from '../../coach/club/class/sharedMistakes.js';
import type { Advice } from '../../coach/findings/advice.js';
import { briefOf, findingId, type MistakeFinding } from '../../coach/findings/finding.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import { clamp } from '../../stats/describe.js';
import { briefText } from '../briefWords.js';
import { mistakeParagraphs, mistakePicture } from '../explain/mistakeView.js';
import { briefName, movesSpan } from '../lineWords.js';
import { mistakesPgn } from '../pgn.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { plainText } from '../plain.js';
import { type Button, type Reply, type RichText, rich, strong } from '../reply.js';
import { homeworkName } from '../taskWords.js';
import { colourName, counted, namesWords } from '../words.js';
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
import { anyHomeworkButtons, homeworkButtons } from './homework.js';
import { lineButtons } from './lineButtons.js';
import { findingEmbed } from './mistakeFindings.js';

const LISTED = { findings: 5, names: 8, homework: 10 };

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

function sharedTitle({ topic, mistake }: SharedMistake): string {
  if (topic.kind !== 'position') return `As ${colourName(topic.colour)}: ${plainText(briefText(topic))}`;
  return `${briefName(openingNameOf(mistake.line))}: find ${numberedMove(mistake.better)}`;
}

/** In a position, each has their own wrong move, and may have a good one of their own too. */
function studentsText({ students, mistake: { line, better } }: SharedMistake): RichText {
  const named = students.map(({ name, topic }) => {
    const games = counted(topic.times, 'game');
    if (topic.kind !== 'position') return `${name} (${games})`;
    const [played, own] = [topic.moves[topic.moves.length - 1], topic.better ?? better.move].map((move) =>
      numberedMove(nextPly(line, move)),
    );
    return `${name} (${played} in ${games}${own === numberedMove(better) ? '' : `; their own good move is ${own}`})`;
  });
  return rich`${counted(students.length, 'student')} go wrong here: ${namesWords(named, LISTED.names)}.`;
}

export function classLessonReply(shared: readonly SharedMistake[], wanted: number): Reply {
  if (shared.length === 0)
    return {
      isPrivate: true,
      text: rich`No two of your students share a mistake yet. A new student's games take a few minutes to analyse.`,
      buttons: [ROSTER_BUTTON],
    };
  const at = clamp(wanted, 0, shared.length - 1);
  const { mistake } = shared[at];
  const stepTo = (label: string, index: number): Button[] =>
    shared[index] ? [classButton(label, 'teach', index)] : [];
  const subject = toLearn(mistake.line, mistake.better);
  const chapters = shared.map((each) => ({ title: sharedTitle(each), mistake: each.mistake }));
  return {
    isPrivate: true,
    embeds: [
      {
        title: sharedTitle(shared[at]),
        paragraphs: [
          studentsText(shared[at]),
          rich`${strong('On the board')}: ${movesSpan(mistake.line)}`,
          ...mistakeParagraphs(mistake),
        ],
        picture: mistakePicture('lesson', mistake),
        footer: `${at + 1} of ${shared.length}. ${MARKS_LEGEND} The counts are by a quick search. The PGN has all ${shared.length}, without names.`,
      },
    ],
    files: [{ name: 'lesson.pgn', text: mistakesPgn(chapters) }],
    buttons: [
      ...stepTo('Next', at + 1),
      ...stepTo('Back', at - 1),
      ...attemptButtons(mistake),
      ...lineButtons('Show me', 'lesson', subject),
      ...anyHomeworkButtons(subject),
      ROSTER_BUTTON,
    ],
  };
}
