import { COACH_ROLE, member } from '../../support/discord.js';
import { account, lichessJson, pgn } from '../../support/games.js';

/** Follows a study as White, and has brought a file as Black. */
export const READER = member(21);
/** A student with a plan, a goal, reminders and a move that is played on purpose. */
export const PUPIL = member(22);
/** A student with a preparation, and no book. */
export const SCHOLAR = member(23);
/** Has drilled one move for weeks. */
export const VETERAN = member(24);
/** Is in the middle of a first round. */
export const NOVICE = member(25);
export const COACH = { ...member(26), roles: [COACH_ROLE] };
/** Has drilled a whole line of a study as Black, for as long as the veteran. */
export const DEFENDER = member(28);

const chapter = (name, Orientation, moves, tags = {}) =>
  pgn(moves, { Event: name, White: '?', Black: '?', Result: '*', Orientation, ...tags });

const PLAYED = { White: 'Other, Ann', Black: 'Rival, Bo', Result: '1-0' };

const versions = (before, after) => ({
  before: { pgn: before, modified: 'Thu, 01 Jan 2026 00:00:00 GMT' },
  after: { pgn: after, modified: 'Sat, 28 Feb 2026 00:00:00 GMT' },
});

const studyWith = (last) =>
  [
    chapter(
      'Open games',
      'white',
      '1. e4 { Best by test } e5 2. Nf3 Nc6 (2... d6 3. d4 $1) (2... Nf6 3. Nxe5 d6 4. Nf3) ' +
        '3. Bb5 { The Spanish [%cal Gb5c6] } (3. Bc4 Bc5 4. c3) a6 (3... Nf6 4. O-O Nxe4 5. d4) ' +
        '4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3',
    ),
    chapter('Sicilian', 'white', '1. e4 c5 2. Nf3 d6 (2... Nc6 3. Bb5) 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3'),
    chapter('The rest', 'white', `1. e4 e6 (${last}) 2. d4 d5 3. Nc3`),
    // A later program may read these three otherwise, and must not take that for the author's doing.
    chapter('A lesson', 'white', '1. e4 Nf6 2. e5 (2. Nc3) Nd5 3. d4', { ChapterMode: 'gamebook' }),
    chapter('A slip', 'white', '1. e4 g5 2. Ke2 $2'),
    chapter('A game', 'white', '1. e4 b6 2. d4 (2. Nf3) Bb7 3. Bd3', PLAYED),
  ].join('');

/** Its author later drops one line, and adds another. */
export const STUDY = {
  id: 'Repertoi',
  ...versions(studyWith('1... d5 2. exd5'), studyWith('1... g6 2. d4')),
  dropped: ['e4 d5', 'e4 d5 exd5'],
  added: ['e4 g6', 'e4 g6 d4'],
};

export const DEFENCE_LINE = '1. e4 c6 2. d4 d5 3. e5 Bf5';

/** Its author later makes the line longer. */
export const DEFENCE = {
  id: 'CaroKann',
  ...versions(
    chapter('Advance', 'black', DEFENCE_LINE),
    chapter('Advance', 'black', `${DEFENCE_LINE} 4. Nf3 e6`),
  ),
};

export const BLACK_BOOK = chapter(
  'Black',
  'black',
  '{ Solid first } 1. e4 (1. d4 d5 2. c4 e6 $5 { Café line, naïve but sound [%csl Rd5] } 3. Nc3 Nf6) ' +
    '(1. c4 e5) c6 $1 { My main defence } 2. d4 d5 3. e5 $14 Bf5 (3... c5 $6 { Too loose } 4. dxc5 e6) 4. Nf3 e6',
);

export const HOMEWORK_FILE = chapter('French', 'black', '1. e4 e6 { Keep it closed } 2. d4 (2. d3 c5) d5');

const NG5 = 'e4 e5 Nf3 Nc6 Bc4 Bc5 Ng5 Qxg5';
const DAMIANO = 'e4 e5 Nf3 f6 Nxe5 fxe5 Qh5+ Ke7 Qxe5+ Kf7';
const ELEPHANT = 'd4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5 Nxd5 Bxd8 Bb4+';
const SPANISH = 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4';

/** Each is [White, Black, moves, games]. The moves are given, so that the mistakes in them are known. */
const BATCHES = [
  ['Pupil', 'Other', NG5, 5],
  ['Other', 'Pupil', DAMIANO, 4],
  ['Pupil', 'Other', ELEPHANT, 3],
  ['Pupil', 'Other', 'e4 c5 d4 cxd4 c3 dxc3 Nxc3 Nc6', 6],
  ['Other', 'Pupil', SPANISH, 6],
  ['Other', 'Pupil', 'd4 Nf6 Bg5 c6 e3 Qa5+ Nd2 Qxg5 Ngf3 Qh5', 1],
  ['Other', 'Scholar', DAMIANO, 3],
  ['Scholar', 'Other', SPANISH, 6],
  ['Other', 'Rival', 'e4 e5 Nf3 f6 Bc4 Ne7', 14],
  ['Rival', 'Other', NG5, 6],
];

export function schoolGames(untilMs) {
  return BATCHES.flatMap(([white, black, moves, count]) =>
    Array.from({ length: count }, (_, i) => ({
      moves,
      winner: i % 2 === 0 ? 'black' : 'white',
      players: { white: account(white), black: account(black) },
    })),
  ).map((game, i) => lichessJson({ ...game, createdAt: untilMs - (i + 1) * 3_600_000 }, i));
}
