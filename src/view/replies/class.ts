import {
  type Concern,
  type Enrolment,
  ROSTER_DAYS,
  type RosterRow,
  type StudentRow,
  trendOf,
} from '../../coach/club/class/classRoster.js';
import { isLearnt } from '../../coach/training/assignment.js';
import { SITES } from '../../games/sites.js';
import { clamp } from '../../stats/describe.js';
import { inHundredths } from '../accuracyWords.js';
import { briefText } from '../briefWords.js';
import { type Button, code, type Reply, type RichText, rich, strong, withMain } from '../reply.js';
import { counted, listed } from '../words.js';

const PAGE_STUDENTS = 8;

export function classButton(label: string, ...state: (string | number)[]): Button {
  return { label, command: 'class', state: state.map(String), isInPlace: true };
}

export const ROSTER_BUTTON: Button = classButton('Back to the class', 'roster');

/** The second word of a button to join, for the present list. The first release's has none. */
export const PRESENT_LIST = '2';

const SEEN: readonly string[] = [
  'your chess name, whether you have proved that it is yours, and how many games you played lately',
  'on how many days you drilled',
  'your opening accuracy and its trend',
  'your opening mistakes, with links to those games',
  'whether you have learnt their homework, and played it',
];
const ALSO_SEEN: readonly string[] = [
  'which moves you missed in homework, what you played instead, and whether you did its exercises and games',
  'your results by pawn structure, and where your strength stands in the class',
];
const IN_LESSONS = rich`A lesson may show the channel a position from your games, without your name, and tell a partner your chess name.`;

function bullets(items: readonly string[]): RichText[] {
  return items.map((item) => rich`• ${item}`);
}

function enrolmentButtons({ student }: Enrolment): Button[] {
  if (!student) return withMain([classButton('Join, and let the coaches see this', 'join', PRESENT_LIST)]);
  const messages = student.wantsMessages
    ? classButton('Stop homework messages', 'messages', 'off')
    : { ...classButton('Send me homework by direct message', 'messages', 'on'), isMain: student.sharesMore };
  return [
    ...(student.sharesMore ? [] : withMain([classButton('Agree to this too', 'agree', PRESENT_LIST)])),
    messages,
    classButton('Leave the class', 'leave'),
  ];
}

/** Whoever presses Join has been told all that a coach is ever shown. */
export function enrolmentReply(enrolment: Enrolment): Reply {
  const { student, roleId } = enrolment;
  const coaches = roleId
    ? rich`Manage Server or the role ${{ kind: 'role', id: roleId }}`
    : rich`Manage Server`;
  const asking = student && !student.sharesMore ? [rich`${strong('New, and only if you agree')}:`] : [];
  return {
    isPrivate: true,
    embeds: [
      {
        title: student ? "You are in this server's class" : "Join this server's class?",
        paragraphs: [
          rich`Its coaches are those with ${coaches}; admins can change who that is. They ${student ? 'see' : 'will see'}, and can export:`,
          ...bullets(SEEN),
          ...asking,
          ...bullets(ALSO_SEEN),
          IN_LESSONS,
          [],
          rich`They do not see your book, goal, plan or preparation. Homework comes in ${code('/week')}, and leaves your book as it is. You can leave at any time, with ${code('/class')}.`,
        ],
      },
    ],
    buttons: enrolmentButtons(enrolment),
  };
}

export const CONCERN_WORDS: Record<Concern, string> = {
  overdue: 'homework overdue',
  slipping: 'accuracy slipping',
  noGames: 'not playing',
  noDrills: 'not drilling',
};

/** Empty unless an account lacks the proof that the server asks for. */
export function unprovenWords({ unprovenSites }: StudentRow): string {
  return unprovenSites.length > 0
    ? `unproven on ${listed(unprovenSites.map((site) => SITES[site].name))}`
    : '';
}

/** For after a student's name. */
export function unprovenMark(row: StudentRow): string {
  const words = unprovenWords(row);
  return words && ` (${words})`;
}

/** For a footer. Empty if none of them is marked. */
export function unprovenNote(rows: readonly StudentRow[]): string {
  return rows.some(unprovenWords)
    ? "An unproven account could be anybody's; /link shows the student how to prove it."
    : '';
}

export function activityWords({ games, practisedDays }: StudentRow): string {
  return `${counted(games, 'game')}, drilled on ${counted(practisedDays, 'day')}`;
}

export function lossWords({ accuracy, isAnalysed }: StudentRow): string {
  if (!accuracy) return isAnalysed ? '' : ' Not analysed yet.';
  const trend = trendOf(accuracy);
  return ` Loses ${inHundredths(accuracy.loss.value)}% a move (opponents ${inHundredths(accuracy.peerLoss.value)}%)${trend ? `, ${trend}` : ''}.`;
}

export function homeworkWords({ homework }: StudentRow): string {
  const playedCount = homework.filter(({ visits }) => visits.played > 0).length;
  return homework.length > 0
    ? ` Homework: ${homework.filter(isLearnt).length} of ${homework.length} learnt, ${playedCount} played.`
    : '';
}

function rowParagraphs(row: RosterRow): RichText[] {
  const { student, concerns, costliest } = row;
  const flags = concerns.length > 0 ? ` ⚠️ ${listed(concerns.map((concern) => CONCERN_WORDS[concern]))}` : '';
  const mistake = costliest ? rich` Costliest: ${briefText(costliest)}.` : '';
  return [
    rich`${strong(student.name)}${flags}${unprovenMark(row)}`,
    rich`${activityWords(row)}.${lossWords(row)}${mistake}${homeworkWords(row)}`,
  ];
}

export function rosterReply(rows: readonly RosterRow[], wantedPage: number): Reply {
  const asStudent = classButton('What students agree to', 'enrolment');
  if (rows.length === 0) {
    const how = rich`Nobody has joined yet. Ask your students to use ${code('/link')}, and then ${code('/class')} in this server.`;
    return { isPrivate: true, embeds: [{ title: 'Your class', paragraphs: [how] }], buttons: [asStudent] };
  }
  const pages = Math.ceil(rows.length / PAGE_STUDENTS);
  const page = clamp(wantedPage, 0, pages - 1);
  const shown = rows.slice(page * PAGE_STUDENTS, (page + 1) * PAGE_STUDENTS);
  const turn = (label: string, to: number): Button[] =>
    to >= 0 && to < pages ? [classButton(label, 'roster', to)] : [];
  const notes = [
    `Games and drills are of the last ${ROSTER_DAYS} days. The loss is of winning chances on moves 1–12, and its trend is against a month ago.`,
    unprovenNote(shown),
    pages > 1 && `Page ${page + 1} of ${pages}.`,
  ];
  return {
    isPrivate: true,
    embeds: [
      {
        title: `Your class: ${counted(rows.length, 'student')}`,
        paragraphs: shown.flatMap(rowParagraphs),
        footer: notes.filter(Boolean).join(' '),
      },
    ],
    buttons: [
      { ...classButton('What should I teach?', 'teach', 0), isMain: true },
      classButton('Homework', 'homework'),
      { ...classButton('Export as CSV', 'csv'), isInPlace: false },
      ...turn('Previous', page - 1),
      ...turn('Next', page + 1),
      ...shown.map(({ student }) => classButton(student.name, 'student', student.id)),
      asStudent,
    ],
  };
}
