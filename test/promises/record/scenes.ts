import { member } from '../../support/discord.js';
import { buttonOn } from './answers.js';
import { COACH, DEFENCE_LINE, DEFENDER, NOVICE, PUPIL, READER, SCHOLAR, STUDY, VETERAN } from './school.js';

const PICTURE = { files: ['png'] };

const scene = (what, ...steps) => ({ what, steps });

/** A member's steps: an old button or a command, with the facts that its answer must show. */
const stepsOf = (caller) => ({
  press: (message, label, expected = {}, typed = undefined) => ({
    button: buttonOn(message, label, caller),
    typed,
    expected,
  }),
  run: (name, values, expected = {}) => ({ name, values, caller, expected }),
});

const [reader, pupil, scholar, veteran, novice, coach] = [READER, PUPIL, SCHOLAR, VETERAN, NOVICE, COACH].map(
  stepsOf,
);

const defender = stepsOf(DEFENDER);

/** "1 of 3", in any words. */
const outOf = (part, whole) => `\\b${part}\\b[^\\d.\\n]{1,12}\\b${whole}\\b`;

function whatWasStored(on) {
  const { books } = on;
  return [
    scene('the book for White is whole', reader.press(books.white, 'Export', { book: { of: 'white' } })),
    scene('the book for Black is whole', reader.press(books.black, 'Export', { book: { of: 'black' } })),
    scene(
      'a study that has not changed leaves the book alone',
      reader.press(books.both, 'White', { says: ['White'], matches: ['\\b28\\b'] }),
      reader.press(books.white, 'Export', { book: { of: 'white' } }),
    ),
    scene('a drill keeps its day', veteran.press(on.early, 'd4', { says: ['d4'], days: [5, 5] })),
    scene(
      'each move of a line for Black keeps its day',
      defender.run('drill', {}, { matches: ['\\b3\\b'], days: [5, 5] }),
      defender.press(on.defence.open, 'Bf5', { says: ['3…Bf5'], days: [5, 5] }),
    ),
    scene(
      'a typed move answers the open question',
      novice.run('drill', { move: 'Nf6' }, { says: ['1…Nf6'] }),
    ),
    scene(
      'the plan has its tasks',
      // Before /week, which would make a plan that was lost again.
      pupil.press(on.plan, '1)', { says: ['2…f6', 'Nc6'] }),
      pupil.press(on.plan, '2)', { says: ['c5', 'Nf3'] }),
      pupil.run('week', {}, { says: ['Nc6', 'English', 'French'] }),
    ),
    scene(
      'a student has the homework, with what is learnt of it',
      pupil.press(on.week, '1)', { says: ['c4', 'g3', '6 March'], matches: [outOf(2, 2)] }),
      pupil.press(on.week, '2)', {
        says: ['French', '13 March'],
        matches: [outOf(1, 3)],
        fileSays: ['Keep it closed', 'd3', 'c5', 'd5'],
      }),
      scholar.run('week', {}, { says: ['English'], omits: ['French'], matches: [outOf(0, 2)] }),
    ),
    scene(
      'the coach has the class and its homework',
      coach.run('class', {}, { says: ['Pupil', 'Scholar', 'f6'], matches: [outOf(1, 2), outOf(0, 1)] }),
      coach.press(on.roster, 'Homework', { says: ['English', '6 March', 'French', '13 March', 'Pupil'] }),
      coach.press(on.homeworkList, '2', { says: ['French', 'Pupil'], matches: [outOf(1, 3)] }),
      coach.press(on.roster, 'Export', { files: ['csv'], fileSays: ['Pupil', 'Scholar'] }),
      coach.press(on.roster, 'Scholar', { says: ['Scholar', 'f6'], omits: ['Pupil'] }),
      coach.press(on.student, '1', { ...PICTURE, says: ['Scholar', 'f6', 'Nc6'] }),
      coach.press(on.roster, 'What should', { ...PICTURE, says: ['f6', 'Nc6'] }),
    ),
    scene(
      'the preparation opens',
      scholar.press(on.prep, 'PGN', { files: ['pgn'], fileSays: ['Rival', 'f6', 'Nxe5'] }),
      scholar.press(on.prep, 'Their games', { says: ['lichess.org/game00'] }),
      scholar.press(on.prep, 'Show me', { ...PICTURE, says: ['f6', 'Nxe5'] }),
      scholar.press(on.prep, 'Drill', { ...PICTURE, offers: ['e4'] }),
    ),
    scene('the goal is there', pupil.run('goal', {}, { says: ['Nbd7', 'exd5', '6. e3'] })),
    scene(
      'a deliberate move is not flagged, until that is undone',
      pupil.press(on.faulted, 'Accuracy', { says: ['Nxd5', 'f6'], omits: ['Ng5'] }),
      pupil.press(on.noted, 'Undo', { says: ['Ng5', 'Qxg5'] }),
      pupil.press(on.faulted, 'Accuracy', { says: ['Nxd5', 'Ng5'] }),
    ),
    scene(
      'reminders keep their hour and time zone',
      pupil.press(on.week, 'Reminders', { says: ['7:00', 'America/New_York'] }),
    ),
    scene(
      'the position of the week can be answered',
      stepsOf(member(27)).press(on.post, 'Qa5', { ...PICTURE, says: ['Qa5+', 'Qxg5'] }),
    ),
  ];
}

function bookButtons({ books, mistake, lesson, lessonEnd, noBook, pages }) {
  const black = (changes) => reader.press(books.black, 'Export', { book: { of: 'black', ...changes } });
  const exported = (colour, ...lines) => scholar.press(pages[colour], 'Export', { lines });
  return [
    scene(
      'a clash is left, and then both moves are kept',
      reader.press(books.clash, 'Keep mine', { says: ['Black'] }),
      black({}),
      reader.press(books.clash, 'Keep both', { says: ['Nf6'] }),
      black({ added: ['d4 Nf6'] }),
    ),
    scene(
      'a gap is filled',
      reader.press(books.white, 'Add 3. Nf3', { says: ['Nf3'] }),
      reader.press(books.white, 'Export', {
        book: { of: 'white', added: ['e4 c6 Nc3 d5', 'e4 c6 Nc3 d5 Nf3'] },
      }),
    ),
    scene('a book is drilled', reader.press(books.white, 'Drill', PICTURE)),
    scene(
      'a lesson is stepped through and drilled',
      scholar.press(mistake, 'Show me', { ...PICTURE, says: ['Nc6'] }),
      scholar.press(lesson, 'Next', { ...PICTURE, says: ['Nc6 3.'] }),
      scholar.press(lessonEnd, 'Drill it', PICTURE),
    ),
    scene(
      'a move and its lesson are added',
      scholar.press(mistake, 'Add to my book', { says: ['Nc6'] }),
      exported('black', 'e4 e5 Nf3 Nc6'),
      scholar.press(lessonEnd, 'Add to my book', { says: ['Nc6'] }),
      exported('black', 'e4 e5 Nf3 Nc6 Bc4'),
    ),
    scene(
      'a book is built',
      scholar.press(noBook, 'Build 25', { says: ['White'] }),
      exported('white', 'e4 e5 Nf3 Nc6 Bb5'),
    ),
  ];
}

function drillButtons(on) {
  const { open, marked } = on.round;
  return [
    scene(
      'a question is answered in the box, and the round goes on',
      novice.press(open, 'Type', { says: ['1…Nf6'], days: [1, 4] }, 'Nf6'),
      novice.press(marked, 'Next', { ...PICTURE, offers: ['c5'] }),
      novice.run('drill', { move: 'c5' }, { says: ['1…c5'] }),
      novice.press(marked, 'Next', { offers: ['e5'] }),
      // The miss before the upgrade counts.
      novice.run('drill', { move: 'e5' }, { matches: [outOf(3, 4)] }),
    ),
    scene(
      'a question is skipped, and extra practice goes on',
      veteran.press(on.early, 'Skip', { days: [4, 4] }),
      veteran.press(on.resting, 'Practise', { ...PICTURE, offers: ['d4'] }),
    ),
    scene('a task is drilled', pupil.press(on.task, 'Drill', PICTURE)),
    scene('homework is drilled', pupil.press(on.ownFile, 'Drill it', { ...PICTURE, says: ['1. e4'] })),
    scene(
      'a goal is drilled and dropped',
      pupil.press(on.goal, 'Drill it', PICTURE),
      pupil.press(on.goal, 'Drop'),
      pupil.run('goal', {}, { omits: ['Nbd7'] }),
      pupil.press(on.faulted, 'Make it my goal'),
      pupil.run('goal', {}, { says: ['Nbd7', '6. e3'] }),
    ),
    scene(
      'findings are opened, kept on purpose and judged again',
      pupil.press(on.overview, '2', { ...PICTURE, says: ['Nxd5', 'e3'] }),
      pupil.press(on.faulted, 'I play this', { says: ['Nxd5'] }),
      pupil.press(on.faulted, 'Accuracy', { says: ['f6'], omits: ['Nxd5', 'Ng5'] }),
      pupil.press(on.overview, 'Judge those'),
      pupil.press(on.faulted, 'Accuracy', { says: ['Nxd5', 'Ng5'] }),
    ),
    scene(
      'reminders are stopped',
      pupil.press(on.reminders, 'Stop the plan', { sets: ['plan|on', 'drills|off'] }),
      pupil.press(on.reminders, 'Stop drill', { sets: ['plan|on', 'drills|on'] }),
    ),
  ];
}

function classButtons(on) {
  const listed = (expected) => coach.press(on.roster, 'Homework', expected);
  return [
    scene(
      'homework is moved, cancelled and set',
      coach.press(on.line, 'Change the date', { says: ['10 March'] }, '2026-03-10'),
      coach.press(on.file, 'Cancel'),
      listed({ says: ['English', '10 March'], omits: ['French'] }),
      coach.press(on.finding, 'Homework for', { says: ['Scholar', 'Nc6'], omits: ['Pupil'] }),
      coach.press(on.teaching, 'Homework for one', { says: ['Pupil', 'Nc6'], omits: ['Scholar'] }, 'Pupil'),
      coach.press(on.teaching, 'Homework for all', { says: ['Pupil', 'Scholar', 'Nc6'] }),
    ),
    scene(
      'a student leaves and joins',
      scholar.press(on.enrolled, 'Leave'),
      coach.press(on.student, 'Back to the class', { says: ['Pupil'], omits: ['Scholar'] }),
      scholar.press(on.invitation, 'Join'),
      coach.press(on.student, 'Back to the class', { says: ['Pupil', 'Scholar'] }),
    ),
  ];
}

function nextWeek(on) {
  const { added, dropped } = STUDY;
  return [
    scene(
      'a drill goes on from its run of right answers',
      veteran.press(on.early, 'd4', { days: [45, 180] }),
    ),
    {
      ...scene(
        "the study's update leaves the member's own lines, removals and switches alone",
        reader.run('book', {}),
        reader.press(on.books.white, 'Export', { book: { of: 'white', added, dropped } }),
      ),
      isAwaited: true,
    },
    {
      ...scene(
        'a study for Black is followed too',
        defender.run('book', {}),
        defender.press(on.defence.page, 'Export', { lines: ['e4 c6 d4 d5 e5 Bf5 Nf3 e6'] }),
      ),
      isAwaited: true,
    },
    scene(
      "a move keeps its line and its run of right answers through the study's update",
      defender.press(on.defence.open, 'Bf5', {
        says: [`${DEFENCE_LINE} 4. Nf3`],
        days: [45, 180],
        offers: ['e6'],
      }),
    ),
    scene('the other book is as it was', reader.press(on.books.black, 'Export', { book: { of: 'black' } })),
    scene(
      'a clash is settled for the new move',
      reader.press(on.books.clash, 'Take the new', { says: ['Nf6'] }),
      reader.press(on.books.black, 'Export', { book: { of: 'black', added: ['d4 Nf6'], off: ['d4 d5'] } }),
    ),
  ];
}

/**
 * Each visit is to a new copy of the database. A member may send only twenty commands in a burst.
 * `version` is that of the studies on Lichess, and `direct` is the one direct message that is due then.
 */
export function visitsFor(messages, postedMs) {
  const toPupil = (says) => ({ user: PUPIL.user, says });
  return [
    { when: 'at once', atMs: postedMs + 20 * 60_000, version: 'before', scenes: whatWasStored(messages) },
    {
      when: 'the next morning',
      atMs: Date.parse('2026-02-25T12:01Z'),
      version: 'before',
      direct: toPupil(['drill']),
      scenes: [...bookButtons(messages), ...drillButtons(messages), ...classButtons(messages)],
    },
    {
      when: 'the next week',
      atMs: Date.parse('2026-03-02T12:01Z'),
      version: 'after',
      direct: toPupil(['Nc6', 'French']),
      scenes: nextWeek(messages),
    },
  ];
}
