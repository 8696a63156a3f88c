import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import type { Built } from '../../coach/repertoire/book/build.js';
import type { Changed } from '../../coach/repertoire/book/change.js';
import type { ImportProblem } from '../../coach/repertoire/book/chapters.js';
import type { Refutations } from '../../coach/repertoire/book/coverage.js';
import type { Clash } from '../../coach/repertoire/book/edit.js';
import type { MemberImport } from '../../coach/repertoire/book/importBook.js';
import type { LineToLearn } from '../../coach/training/goal.js';
import { changesText, importedWords, importProblemWords } from '../bookWords.js';
import { answerSpan, joined, moveSpan, movesSpan } from '../lineWords.js';
import { faultWords } from '../mistakeWords.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted } from '../words.js';
import { bookButton, onwardButtons, undoButtons } from './bookHistory.js';
import { lessonButtons, lineButtons, MAX_BUTTON_PLIES } from './lineButtons.js';

const SHOWN = { changes: 4, problems: 5, refutations: 3 };

export function builtReply(built: Built & Changed): Reply {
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
    buttons: [...lessons, ...onwardButtons(built)],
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

function oldFileOf({ colour, oldPgn }: Changed): NonNullable<Reply['files']> {
  return oldPgn ? [{ name: `old-book-${colour}.pgn`, text: oldPgn }] : [];
}

function followingParagraphs({ study, leavesStudy }: MemberImport): RichText[] {
  if (!study) return [];
  const { length } = study.chapterIds;
  const followed = length > 0 ? `${counted(length, 'chapter')} of that study` : 'that study';
  const left = leavesStudy ? ' It no longer follows the other one, whose lines stay.' : '';
  return [rich`Your book now follows ${followed}.${left}`];
}

/** Without `refutations`, the engine is still at work. */
export function importReply(imported: MemberImport, refutations: Refutations | undefined): Reply {
  const { colour, change, summary, study, isReplacement } = imported;
  const { paragraphs, files = [] } = problemsOf(summary.problems);
  const { clashes } = summary;
  const added = change ? 'Added to your' : 'Already in your';
  const wholeStudy = study?.chapterIds.length
    ? [bookButton('Add the whole study', 'study', colour, study.id)]
    : [];
  return {
    isPrivate: true,
    isFinished: true,
    text: refutations ? undefined : rich`Stockfish is checking what it found; this reply will be updated.`,
    cards: [
      {
        title: `${isReplacement ? 'Your new' : added} book for ${colourName(colour)}`,
        paragraphs: [
          [importedWords(summary)],
          ...followingParagraphs(imported),
          ...(clashes > 0
            ? [rich`In ${counted(clashes, 'position')} your book had another move, and now either is right.`]
            : []),
          ...paragraphs,
          ...(refutations ? refutationParagraphs(refutations) : []),
        ],
      },
    ],
    files: [...files, ...oldFileOf(imported)],
    buttons: refutations ? [...onwardButtons(imported), ...wholeStudy] : undoButtons(change),
  };
}

export function addedReply(changed: Changed, line: Line, lines: number): Reply {
  const what = lines > 1 ? rich`the lesson on ${movesSpan(line)}` : [movesSpan(line)];
  return {
    isPrivate: true,
    text: rich`Your book for ${colourName(changed.colour)} now has ${what}.`,
    buttons: onwardButtons(changed),
  };
}

export function clashReply(
  subject: LineToLearn,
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

export function droppedReply(changed: Changed, line: Line, how: 'remove' | 'off'): Reply {
  const name = colourName(changed.colour);
  const done =
    how === 'remove'
      ? `is out of your book for ${name}, with all that only it led to`
      : `is switched off in your book for ${name}, until you add that line again`;
  return {
    isPrivate: true,
    text: rich`${moveSpan(line[line.length - 1])} ${done}.${changed.oldPgn ? ' The file has the book as it was.' : ''}`,
    files: oldFileOf(changed),
    buttons: onwardButtons(changed),
  };
}

function noBookReply(colour: Colour): Reply {
  return { isPrivate: true, text: rich`You have no book for ${colourName(colour)}.` };
}

export function emptiedReply(changed: Changed): Reply {
  const { colour, change, oldPgn } = changed;
  if (!change) return noBookReply(colour);
  return {
    isPrivate: true,
    text: rich`Your book for ${colourName(colour)} is empty. ${strong('Undo')} brings it back${oldPgn ? ', and so does this file' : ''}.`,
    files: oldPgn ? [{ name: `book-${colour}.pgn`, text: oldPgn }] : [],
    buttons: undoButtons(change),
  };
}

/** `part` counts from 0. */
export function exportReply(
  colour: Colour,
  part: number,
  { pgn, parts }: { readonly pgn: string | undefined; readonly parts: number },
): Reply {
  if (!pgn) return noBookReply(colour);
  const which = parts > 1 ? `, part ${part + 1} of ${parts}` : '';
  return {
    isPrivate: true,
    text: rich`Your book for ${colourName(colour)}${which}. A Lichess study imports it, and so does ${code('/book')}.`,
    files: [{ name: `book-${colour}${parts > 1 ? `-${part + 1}` : ''}.pgn`, text: pgn }],
    buttons: part + 1 < parts ? [bookButton('Next part', 'export', colour, part + 1)] : [],
  };
}
