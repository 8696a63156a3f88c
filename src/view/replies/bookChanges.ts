import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { MemberBuilt } from '../../coach/repertoire/book/build.js';
import type { Added, Changed } from '../../coach/repertoire/book/change.js';
import type { ImportProblem } from '../../coach/repertoire/book/chapters.js';
import type { BookCheckup } from '../../coach/repertoire/book/coverage.js';
import type { MemberImport } from '../../coach/repertoire/book/importBook.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import { changesText, importedWords, importProblemWords, mistakeBullets } from '../bookWords.js';
import { joined, moveSpan, movesSpan } from '../lineWords.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted } from '../words.js';
import { bookButton, onwardButtons, undoButtons } from './bookHistory.js';
import { clashesText } from './clash.js';
import { changeButtons, lessonButtons, lineButtons } from './lineButtons.js';

const SHOWN = { changes: 4, problems: 5, mistakes: 3 };

export function builtReply(built: MemberBuilt): Reply {
  const { book, positions, changes } = built;
  const lessons = changes.slice(0, SHOWN.changes).flatMap(({ line, better }) => lessonButtons(line, better));
  return {
    isPrivate: true,
    embeds: [
      {
        title: `Your book for ${colourName(book.colour)} now has ${counted(positions, 'position')}`,
        paragraphs: changesText(built, SHOWN.changes, built.engine),
      },
    ],
    buttons: [...lessons, ...onwardButtons(built)],
  };
}

const CHECKING = rich`Stockfish is checking what it found; this reply will be updated.`;

function checkupParagraphs({ judged, mistakes, clashes }: BookCheckup): RichText[] {
  const found = mistakes.length > 0 ? counted(mistakes.length, 'mistake') : 'no mistake';
  const checked = rich`Stockfish has checked ${counted(judged, 'move')} of yours, and finds ${found}.`;
  return [
    ...(judged > 0 ? [checked] : []),
    ...mistakeBullets(mistakes.slice(0, SHOWN.mistakes)),
    ...(clashes.length > 0 ? [rich`${clashesText(clashes)} That has the say over your book.`] : []),
  ];
}

function checkupButtons({ mistakes, clashes }: BookCheckup): Button[] {
  return [
    ...mistakes.slice(0, SHOWN.mistakes).flatMap(changeButtons),
    ...clashes
      .filter(({ source }) => source !== 'homework')
      .slice(0, SHOWN.mistakes)
      .flatMap(({ line, added }) =>
        lineButtons(`Take ${numberedMove(added)}`, 'addLine', toLearn(line, added), { detail: 'l' }),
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

/** Without `checkup`, the engine is still at work. */
export function importReply(imported: MemberImport, checkup: BookCheckup | undefined): Reply {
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
    text: checkup ? undefined : CHECKING,
    embeds: [
      {
        title: `${isReplacement ? 'Your new' : added} book for ${colourName(colour)}`,
        paragraphs: [
          [importedWords(summary)],
          ...followingParagraphs(imported),
          ...(clashes > 0
            ? [rich`In ${counted(clashes, 'position')} your book had another move, and now either is right.`]
            : []),
          ...paragraphs,
          ...(checkup ? checkupParagraphs(checkup) : []),
        ],
      },
    ],
    files: [...files, ...oldFileOf(imported)],
    buttons: checkup
      ? [...onwardButtons(imported), ...wholeStudy, ...checkupButtons(checkup)]
      : undoButtons(change),
  };
}

/** A typed line is checked, and is `checking` until then. */
export function addedReply(
  added: Added,
  line: Line,
  isLesson: boolean | 'course',
  checkup?: BookCheckup | 'checking',
): Reply {
  const what = isLesson
    ? rich`the ${isLesson === 'course' ? 'course' : 'lesson'} on ${movesSpan(line)}`
    : [movesSpan(line)];
  const kept = rich`It also has your usual ${joined(added.usual.map(moveSpan), ' and ')}, so either is right.`;
  const checked = typeof checkup === 'object' ? checkup : undefined;
  const paragraphs = checked ? checkupParagraphs(checked) : [];
  const hasRemarks = checked !== undefined && checked.mistakes.length + checked.clashes.length > 0;
  const sentences = [
    rich`Your book for ${colourName(added.colour)} now has ${what}.`,
    ...(added.usual.length > 0 ? [kept] : []),
    ...(added.endsGoal ? [rich`That ends your goal.`] : []),
    ...(checkup === 'checking' ? [CHECKING] : []),
    ...(hasRemarks ? [] : paragraphs),
  ];
  return {
    isPrivate: true,
    isFinished: true,
    text: joined(sentences, ' '),
    embeds: hasRemarks ? [{ title: 'Before you learn it', paragraphs }] : [],
    buttons: [...onwardButtons(added), ...(checked ? checkupButtons(checked) : [])],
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
