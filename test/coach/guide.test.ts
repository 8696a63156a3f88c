import { describe, expect, it } from 'vitest';
import { makeFen, parseFen } from '../../src/chess/fen.js';
import { endOf, movesOf, parseLine, pliesFrom } from '../../src/chess/line.js';
import { pathOf } from '../../src/chess/path.js';
import { noteOn, openingNotes, readOpenings } from '../../src/coach/plans/guide/openings.js';
import { readStructures, structureDefinitions, structureOf } from '../../src/coach/plans/guide/structures.js';
import { guideOn } from '../../src/coach/plans/planCard.js';
import { namedNoteText, noteText } from '../../src/view/guideWords.js';
import { problemSentence } from '../../src/view/problems.js';

const plain = (text) => text.map((span) => span.text ?? span).join('');
const wordsOf = (note) => plain(noteText(note));

function boardOf(sans) {
  const line = parseLine(sans);
  expect(line).toHaveLength(sans.split(' ').length);
  return endOf(line);
}

function withColoursChanged(board) {
  const swapped = (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase());
  const ranks = makeFen(board).split(' ')[0].split('/').reverse();
  return parseFen(`${ranks.join('/').replace(/[a-z]/gi, swapped)} w - -`);
}

function refusal(read, text) {
  try {
    read({ path: 'guide.txt', text });
  } catch (error) {
    return plain(problemSentence(error.problem));
  }
  return 'accepted';
}

describe('the shipped guide', () => {
  it('has only legal lines, and sixty words at most to a note, not counting move numbers', () => {
    const notes = [
      ...openingNotes().values(),
      ...structureDefinitions().map(({ structure }) => structure.note),
    ];
    const length = (note) =>
      wordsOf(note)
        .split(' ')
        .filter((word) => !/^\d+\.$/.test(word)).length;
    expect(notes.length).toBeGreaterThan(180);
    expect(notes.filter((note) => length(note) > 60).map(({ name }) => name)).toEqual([]);
  });

  it('leaves no piece move outside the marks, where nothing would check it', () => {
    const notes = [
      ...openingNotes().values(),
      ...structureDefinitions().map(({ structure }) => structure.note),
    ];
    const isBare = ({ kind, text }) =>
      kind === 'words' && /\b[KQRBN]x?[a-h][1-8]|[a-h]x[a-h]|O-O|\.\.\.|…/.test(text);
    expect(notes.filter(({ parts }) => parts.some(isBare)).map(({ name }) => name)).toEqual([]);
  });
});

describe('the note on a line', () => {
  it('is the deepest, and says where it applies', () => {
    const note = noteOn(parseLine('e4 e6 d4 d5 e5 c5 c3 Nc6'));
    expect(note).toMatchObject({ name: 'French, Advance', index: 4 });
    expect(wordsOf(note)).toContain("Black's moves all attack d4: …c5");
  });

  it('is found by another move order', () => {
    expect(noteOn(parseLine('d4 d5 e4 e6 e5')).name).toBe('French, Advance');
  });

  it('may be that of the position from which the plies start', () => {
    const line = parseLine('e4 e6 d4 d5 e5 c5 c3');
    const rest = pliesFrom(parseFen(makeFen(line[5].before)), 5, movesOf(line.slice(5)));
    expect(noteOn(rest)).toMatchObject({ name: 'French, Advance', index: 4 });
    expect(noteOn(rest.slice(1))).toBeUndefined();
    expect(noteOn([])).toBeUndefined();
  });

  it('shows moves as moves, and marks a mistake', () => {
    expect(noteText(noteOn(parseLine('e4 e5 Qh5')))).toContainEqual({ kind: 'code', text: '2…g6? 3. Qxe5+' });
  });
});

describe('structures', () => {
  it.each([
    ['Carlsbad', 'd4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3'],
    ["Isolated queen's pawn", 'e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6 Nf3 Be7 cxd5 Nxd5'],
    ['Hanging pawns', 'd4 d5 c4 e6 Nf3 Nf6 e3 b6 cxd5 exd5 Nc3 c5 dxc5 bxc5'],
    ['French chain', 'e4 e6 d4 d5 e5 c5 c3'],
    ['Maróczy Bind', 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6 c4'],
    ['Stonewall', 'd4 f5 g3 Nf6 Bg2 e6 Nf3 d5 c4 c6'],
    ['Closed Italian centre', 'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6'],
    ['Scheveningen', 'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6'],
    ['Boleslavsky hole', 'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be2 e5'],
    ['Caro-Slav', 'e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 Nf3 e6'],
    ["King's Indian chain", 'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 d5'],
    ['Modern Benoni', 'd4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6 e4'],
    ['Pawn triangle', 'd4 d5 Bf4 Nf6 e3 e6 c3 c5'],
    ['Open centre', 'e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nc3 d5 exd5 Nxd5'],
  ])('knows the %s for either colour', (name, sans) => {
    expect(structureOf(boardOf(sans)).name).toBe(name);
    expect(structureOf(withColoursChanged(boardOf(sans))).name).toBe(name);
  });

  it('turns round the sides, the squares, their colours and the plans', () => {
    const text =
      '== Wall\nWhite has: d4\nGame: a fight for e5\nWhite plays {Ne5}. Black has {...cxd4} and the light squares by the e3-pawn.';
    const [, { structure }] = readStructures({ path: 'guide.txt', text });
    expect(structure.kind).toBe('a fight for e4');
    expect(wordsOf(structure.note)).toBe(
      'Black plays …Ne4. White has cxd5 and the dark squares by the e6-pawn.',
    );
  });

  it('gives Black the minority attack in the Exchange Caro-Kann', () => {
    const { note } = structureOf(boardOf('e4 c6 d4 d5 exd5 cxd5 c3 e6'));
    expect(wordsOf(note)).toContain('Black uses the c-file, and pushes …b5');
  });

  it('has none before the pawns have taken a shape', () => {
    expect(structureOf(boardOf('Nf3 Nf6'))).toBeUndefined();
  });
});

describe('a slip in a guide file', () => {
  it.each([
    ['Moves: 1. e4 e4\nWords.', '"e4" is not a legal move'],
    ['Moves: 1. e4\nTry [1...Nf3].', '"Nf3" is not a legal move'],
    ['Moves: 1. e4\nTry [3. d4].', 'does not follow on'],
    ['Moves: 1. e4\nTry [e5].', 'does not begin with a move number'],
    ['Moves: 1. e4\nTry [1...e5.', 'a bracket has no partner'],
    ['Moves: 1. e4\nTry {castle}.', '{castle} is not one move'],
    ['Moves: 1. e4', 'it has no note'],
    ['Words.', 'no "Moves:" row'],
    ['Moves: 1. e4\nMoves: 1. e4\nWords.', 'reaches the position of "Mine"'],
    ['Moves: 1. e4\nWords.\n== Mine\nMoves: 1. d4\nWords.', 'the same name'],
  ])('in an opening is named with its file and entry: %j', (rows, detail) => {
    const said = refusal(readOpenings, `== Mine\n${rows}`);
    expect(said).toContain('guide.txt cannot be read at "Mine"');
    expect(said).toContain(detail);
  });

  it.each([
    ['White has: d9\nGame: slow\nWords.', '"d9" is neither'],
    ['White has: d4\nWords.', 'no "Game:" row'],
    ['Game: slow\nWords.', 'it names no pawns'],
    ['White has: d4\nGame: slow\nTry [1. d4].', 'no position to start from'],
    ['White has: d4\nGame: slow\nBlack lack: e\nWords.', '"Black lack:" is not a label'],
  ])('in a structure likewise: %j', (rows, detail) => {
    expect(refusal(readStructures, `== Mine\n${rows}`)).toContain(detail);
  });

  it("is not made by a Windows editor's marks", () => {
    expect(refusal(readOpenings, '\uFEFF== Mine\r\nMoves: 1.e4\r\nTry [1…e5].\r\n')).toBe('accepted');
  });
});

it.each([
  ['e4 e5 Qf3 Nf6', 'Napoleon Attack. '],
  ['e4 e5 Qf3 Nf6 c3 Nc6 h3 Be7', 'Napoleon Attack, as at move 2. '],
])("a plan's note after %s begins with %s", (sans, heading) => {
  const { note, noteMove } = guideOn(pathOf(parseLine(sans)));
  expect(plain(namedNoteText(note, noteMove))).toBe(heading + wordsOf(note));
});
