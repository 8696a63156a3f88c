import { bookStatuses, exportMemberBook } from '../app/book/book.js';
import {
  buildMemberBook,
  changeBook,
  checkBook,
  dropLine,
  emptyMemberBook,
  undoChange,
} from '../app/book/changeBook.js';
import { importStudy, settleLoss } from '../app/book/studies.js';
import { planCardFor } from '../app/explorer/plans.js';
import { loadMember } from '../app/member.js';
import { lessonFor, takeOnLesson } from '../app/training/assignments.js';
import type { AddOptions } from '../app/training/chosenMoves.js';
import { addLines, markDeliberate } from '../app/training/chosenMoves.js';
import { drillAssignment } from '../app/training/drill.js';
import { Failure } from '../base/problem.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { type Line, lineOf, movesOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import { pathOf } from '../chess/path.js';
import { mistakeId } from '../coach/findings/finding.js';
import { NO_GAMES } from '../coach/player/sample.js';
import { BOOK_SIZES } from '../coach/repertoire/book/build.js';
import type { Added } from '../coach/repertoire/book/change.js';
import type { MemberImport } from '../coach/repertoire/book/importBook.js';
import { clashesWith } from '../coach/repertoire/chosenMoves.js';
import { type LineToLearn, ownPlies } from '../coach/repertoire/lineToLearn.js';
import { type Lesson, linesOf } from '../coach/training/lesson.js';
import { bookReply } from '../view/replies/book.js';
import {
  addedReply,
  builtReply,
  droppedReply,
  emptiedReply,
  exportReply,
  importReply,
} from '../view/replies/bookChanges.js';
import { undoReply, unfollowedReply } from '../view/replies/bookHistory.js';
import { bookClashReply, clashReply } from '../view/replies/clash.js';
import { drillButton, drillReply } from '../view/replies/drill.js';
import { FULL_STEP, lessonEndReply, lessonReply } from '../view/replies/lesson.js';
import { LINE_ACTIONS, lineButtons } from '../view/replies/lineButtons.js';
import { deliberateText } from '../view/replies/mistakes.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';
import { freshenOwnGames } from './player.js';
import { withShowButton } from './room/showButton.js';

const AGREED: Record<string, AddOptions['agreed']> = { r: 'replace', b: 'both', l: 'replaceLast' };

async function addOffered(
  context: Context,
  subject: LineToLearn,
  action: 'addLine' | 'addLesson',
  agreed: AddOptions['agreed'],
): Promise<Reply> {
  const { services, interaction } = context;
  const member = loadMember(services, interaction.user.id);
  const ofLesson = action === 'addLesson' ? linesOf(await lessonFor(services, member, subject)) : [];
  const added = await addLines(services, member, subject.colour, [subject.line, ...ofLesson], {
    agreed,
    isOffered: true,
  });
  if (added.clashes.length > 0) return bookClashReply(subject, action, added.clashes);
  // A button also settles the clash of a typed line, whose moves have yet to be checked.
  return agreed && action === 'addLine'
    ? showChecked(context, added, subject)
    : addedReply(added, subject.line, action === 'addLesson');
}

async function showChecked(
  { services, interaction, showDraft }: Context,
  added: Added,
  subject: LineToLearn,
): Promise<Reply> {
  const onWait = (): void => showDraft(addedReply(added, subject.line, false, 'checking'));
  return addedReply(
    added,
    subject.line,
    false,
    await checkBook(services, interaction.user.id, subject, onWait),
  );
}

export async function addTyped(
  context: Context,
  subject: LineToLearn,
  agreed: AddOptions['agreed'],
): Promise<Reply> {
  const { services, interaction } = context;
  const member = loadMember(services, interaction.user.id);
  const added = await addLines(services, member, subject.colour, [subject.line], {
    agreed,
    isOffered: false,
  });
  return added.clashes.length > 0
    ? bookClashReply(subject, 'addLine', added.clashes)
    : showChecked(context, added, subject);
}

export async function build(context: Context, colour: Colour, size: number): Promise<Reply> {
  await freshenOwnGames(context);
  return builtReply(await buildMemberBook(context.services, context.interaction.user.id, colour, size));
}

export async function empty({ services, interaction }: Context, colour: Colour): Promise<Reply> {
  return emptiedReply(await emptyMemberBook(services, interaction.user.id, colour));
}

export async function dropLast(
  { services, interaction }: Context,
  colour: Colour | undefined,
  line: Line,
  how: 'remove' | 'off',
): Promise<Reply> {
  return droppedReply(await dropLine(services, interaction.user.id, colour, line, how), line, how);
}

/** The import is stored by now, so it is shown while the engine checks its moves. */
export async function showImport(
  { services, interaction, showDraft }: Context,
  imported: MemberImport,
): Promise<Reply> {
  const onWait = (): void => showDraft(importReply(imported, undefined));
  return importReply(imported, await checkBook(services, interaction.user.id, imported, onWait));
}

async function showLesson(context: Context, lesson: Lesson, detail: string): Promise<Reply> {
  const at = Number.parseInt(detail, 10) || 0;
  const { steps, subject } = lesson;
  const last = steps.at(-1);
  const reply =
    last && !steps[at]
      ? lessonEndReply(lesson, await planCardFor(context.services, pathOf(last.line), subject.colour))
      : lessonReply(lesson, at, detail.endsWith(FULL_STEP) ? 'full' : 'brief');
  return withShowButton(context, { kind: 'lesson', subject, step: at }, reply);
}

async function pressOnLine(
  context: Context,
  action: string,
  subject: LineToLearn,
  detail: string,
): Promise<Reply> {
  const { services, interaction } = context;
  const userId = interaction.user.id;
  if (action === LINE_ACTIONS.addLine) return addOffered(context, subject, 'addLine', AGREED[detail]);
  if (action === LINE_ACTIONS.addLesson) return addOffered(context, subject, 'addLesson', AGREED[detail]);
  if (action === LINE_ACTIONS.remove) return dropLast(context, subject.colour, subject.line, 'remove');
  if (action === LINE_ACTIONS.off) return dropLast(context, subject.colour, subject.line, 'off');
  if (action === LINE_ACTIONS.deliberate) {
    const lines = [subject.line];
    const clashes = markDeliberate(
      services,
      userId,
      { name: NO_GAMES.name, id: mistakeId(movesOf(subject.line)), lines },
      detail === 'r',
    );
    return clashes.length > 0
      ? clashReply(
          clashes,
          lineButtons('Take the new move', 'deliberate', subject, { detail: 'r', isInPlace: true }),
        )
      : { isPrivate: true, text: deliberateText(lines), buttons: [drillButton('Drill', 'start')] };
  }
  const member = loadMember(services, userId);
  const lesson = await lessonFor(services, member, subject);
  if (action !== LINE_ACTIONS.drillLesson) return showLesson(context, lesson, detail);
  // A lesson has the last say, so the player first settles a difference with their own earlier choices.
  const clashes = clashesWith({ ...member.repertoire.chosen, homework: undefined }, ownPlies(subject));
  return clashes.length > 0
    ? bookClashReply(subject, 'addLesson', clashes)
    : drillReply(drillAssignment(services, userId, takeOnLesson(services, userId, lesson)));
}

export async function pressOnBook(
  context: Context,
  [action, side, value, code, detail = '']: readonly string[],
): Promise<Reply> {
  const { services, interaction } = context;
  const userId = interaction.user.id;
  const colour = COLOURS.find((each) => each[0] === side);
  if (!colour) throw new Failure({ kind: 'commandGone' });
  const number = Number(value);
  switch (action) {
    case 'take':
    case 'keep':
      await settleLoss(services, userId, colour, action);
      return bookReply(await bookStatuses(services, userId, [colour]), Date.now());
    case 'show':
      return bookReply(await bookStatuses(services, userId, [colour]), Date.now());
    case 'build':
      return build(context, colour, BOOK_SIZES.find((size) => size === number) ?? BOOK_SIZES[0]);
    case 'empty':
      return empty(context, colour);
    case 'export':
      return exportReply(colour, number, await exportMemberBook(services, userId, colour, number));
    case 'undo':
      return undoReply(
        await undoChange(services, userId, { colour, id: number, latestId: Number(code ?? value) }),
        Date.now(),
      );
    case 'study':
      return showImport(
        context,
        await importStudy(services, userId, { id: value, chapterIds: [] }, { colour, replaces: false }),
      );
    case 'unfollow':
      return unfollowedReply(await changeBook(services, userId, 'stopFollowing', colour));
  }
  const moves = parseLineCode(code ?? '');
  // A lesson for the side to move begins after the line.
  if (!moves?.length || !(number >= 0 && number <= moves.length)) throw new Failure({ kind: 'commandGone' });
  return pressOnLine(context, action, { colour, line: lineOf(moves), branchPly: number }, detail);
}
