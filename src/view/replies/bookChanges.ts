import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import type { OwnedBook } from '../../coach/book/book.js';
import type { Built } from '../../coach/book/build.js';
import type { Refutations } from '../../coach/book/coverage.js';
import type { Clash } from '../../coach/book/edit.js';
import type { Brought, ImportProblem } from '../../coach/book/fromChapters.js';
import type { GoalLine } from '../../coach/training/goal.js';
import { changesText, importedWords, importProblemWords } from '../bookWords.js';
import { answerSpan, joined, moveSpan, movesSpan } from '../lineWords.js';
import { faultWords } from '../mistakeWords.js';
import { bookPgn } from '../pgn.js';
import { type Button, code, type Reply, type RichText, rich } from '../reply.js';
import { colourName, counted } from '../words.js';
import { bookButton } from './book.js';
import { drillButton } from './drill.js';
import { lessonButtons, lineButtons, MAX_BUTTON_PLIES } from './lineButtons.js';

const SHOWN = { changes: 4, problems: 5, refutations: 3 };

function onward(colour: Colour): Button[] {
  return [drillButton('Drill', 'start'), bookButton('My book', 'show', colour)];
}

export function builtReply(built: Built): Reply {
  const { book, positions, changes } = built;
  const lessons = changes.slice(0, SHOWN.changes).flatMap(({ line, answer }) => lessonButtons(line, answer));
  return {
    isPrivate: true,
    cards: [
      {
        title: `Your book for ${colourName(book.colour)} has your ${counted(positions, 'likeliest position')}`,
        paragraphs: changesText(built, SHOWN.changes),
      },
    ],
    buttons: [...lessons, ...onward(book.colour)],
  };
}

function refutationParagraphs({ judged, mistakes }: Refutations): RichText[] {
  if (mistakes.length === 0)
    return [rich`Stockfish refutes none of the ${counted(judged, 'likeliest move')} of yours.`];
  return [
    rich`Of your ${counted(judged, 'likeliest move')}, Stockfish faults ${mistakes.length}. They stay as they are${mistakes.length > SHOWN.refutations ? '; the likeliest are' : ''}:`,
    ...mistakes
      .slice(0, SHOWN.refutations)
      .map(
        (mistake) =>
          rich`• ${movesSpan([...mistake.line, mistake.played])} ${faultWords(mistake)}; it prefers ${answerSpan(mistake.better)}.`,
      ),
  ];
}

/** The message has the first few, and a file has them all. */
function problemsOf(problems: readonly ImportProblem[]): Pick<Reply, 'files'> & { paragraphs: RichText[] } {
  const words = problems.map(importProblemWords);
  const more = words.length - SHOWN.problems;
  return {
    paragraphs: [
      ...words.slice(0, SHOWN.problems).map((each) => rich`• ${each}`),
      ...(more > 0 ? [rich`And ${more} more, in the file.`] : []),
    ],
    files: more > 0 ? [{ name: 'left-out.txt', text: `${words.join('\n')}\n` }] : [],
  };
}

export function broughtReply(brought: Brought): Reply {
  const { book, clashes, refutations, replaced } = brought;
  const { paragraphs, files = [] } = problemsOf(brought.problems);
  return {
    isPrivate: true,
    text: refutations ? undefined : rich`Stockfish is checking what it found; this reply will be updated.`,
    cards: [
      {
        title: `${replaced ? 'Your new' : 'Added to your'} book for ${colourName(book.colour)}`,
        paragraphs: [
          [importedWords(brought)],
          ...(clashes > 0
            ? [rich`In ${counted(clashes, 'position')} your book had another move, and now either is right.`]
            : []),
          ...paragraphs,
          ...(refutations ? refutationParagraphs(refutations) : []),
        ],
      },
    ],
    files: [...files, ...(replaced ? fileOf(replaced, 'old-book') : [])],
    buttons: refutations ? onward(book.colour) : [],
  };
}

export function addedReply({ colour, line }: GoalLine, lines: number): Reply {
  const what = lines > 1 ? rich`the lesson on ${movesSpan(line)}` : [movesSpan(line)];
  return {
    isPrivate: true,
    text: rich`Your book for ${colourName(colour)} now has ${what}.`,
    buttons: onward(colour),
  };
}

export function clashReply(
  subject: GoalLine,
  action: 'addLine' | 'addLesson',
  clashes: readonly Clash[],
): Reply {
  const choice = (label: string, detail: string): Button[] =>
    lineButtons(label, action, subject, { detail, isInPlace: true });
  const fitsButton = subject.line.length <= MAX_BUTTON_PLIES;
  const differences = clashes.map(
    ({ added, present }) =>
      rich`${joined(present.map(moveSpan), ' or ')} where this has ${answerSpan(added)}`,
  );
  const how = fitsButton
    ? 'Nothing has changed yet.'
    : rich`To add it, give the ${code('clash')} option too.`;
  return {
    isPrivate: true,
    text: rich`Your book has ${joined(differences, ', and ')}. ${how}`,
    buttons: fitsButton
      ? [
          ...choice('Take the new move', 'r'),
          ...choice('Keep both', 'b'),
          { ...bookButton('Keep mine', 'show', subject.colour), isInPlace: true },
        ]
      : [],
  };
}

function fileOf({ player, book }: OwnedBook, name: string): NonNullable<Reply['files']> {
  return book.moves.size > 0 ? [{ name: `${name}-${book.colour}.pgn`, text: bookPgn(player, book) }] : [];
}

export function droppedReply(old: OwnedBook, line: Line, how: 'remove' | 'off'): Reply {
  const { colour } = old.book;
  const done =
    how === 'remove'
      ? `is out of your book for ${colourName(colour)}, with all that only it led to. The file has the book as it was`
      : `is switched off in your book for ${colourName(colour)}, until you add that line again`;
  return {
    isPrivate: true,
    text: rich`${moveSpan(line[line.length - 1])} ${done}.`,
    files: how === 'remove' ? fileOf(old, 'old-book') : [],
    buttons: onward(colour),
  };
}

export function exportReply(owned: OwnedBook, isRemoved: boolean): Reply {
  const name = colourName(owned.book.colour);
  if (owned.book.moves.size === 0) return { isPrivate: true, text: rich`You have no book for ${name}.` };
  return {
    isPrivate: true,
    text: isRemoved
      ? rich`Your book for ${name} is empty. This file brings it back.`
      : rich`Your book for ${name}. A Lichess study imports it, and so does ${code('/book')}.`,
    files: fileOf(owned, 'book'),
  };
}
