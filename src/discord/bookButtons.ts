import { bookStatuses, exportMemberBook } from '../app/book/book.js';
import { addLines, buildMemberBook, changeBook, undoChange, vetImport } from '../app/book/changeBook.js';
import { importStudy, settleLoss } from '../app/book/studies.js';
import { drillCards } from '../app/training/drill.js';
import { lessonFor } from '../app/training/lesson.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { lineOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import { BOOK_SIZES } from '../coach/repertoire/book/build.js';
import type { Resolution } from '../coach/repertoire/book/edit.js';
import type { MemberImport } from '../coach/repertoire/book/importBook.js';
import type { LineToLearn } from '../coach/training/goal.js';
import { cardsOf, linesOf } from '../coach/training/lesson.js';
import { Failure } from '../problem.js';
import { bookReply } from '../view/replies/book.js';
import { addedReply, builtReply, clashReply, exportReply, importReply } from '../view/replies/bookChanges.js';
import { undoReply, unfollowedReply } from '../view/replies/bookHistory.js';
import { drillReply } from '../view/replies/drill.js';
import { lessonReply } from '../view/replies/lesson.js';
import { LINE_ACTIONS } from '../view/replies/lineButtons.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';
import { freshenOwnGames } from './player.js';

const RESOLUTIONS: Record<string, Resolution | undefined> = { r: 'replace', b: 'both' };

export async function add(
  context: Context,
  subject: LineToLearn,
  action: 'addLine' | 'addLesson',
  resolution?: Resolution,
): Promise<Reply> {
  const { services, interaction } = context;
  const ofLesson =
    action === 'addLesson' ? linesOf(await lessonFor(services, interaction.user.id, subject)) : [];
  const lines = [subject.line, ...ofLesson];
  const { clashes, ...changed } = await addLines(
    services,
    interaction.user.id,
    subject.colour,
    lines,
    resolution,
  );
  return clashes.length > 0
    ? clashReply(subject, action, clashes)
    : addedReply(changed, subject.line, lines.length);
}

export async function build(context: Context, colour: Colour, size: number): Promise<Reply> {
  await freshenOwnGames(context);
  return builtReply(await buildMemberBook(context.services, context.interaction.user.id, colour, size));
}

/** The import is stored by now, so it is shown while the engine checks its moves. */
export async function showImport(
  { services, interaction, showDraft }: Context,
  imported: MemberImport,
): Promise<Reply> {
  const onWait = (): void => showDraft(importReply(imported, undefined));
  return importReply(imported, await vetImport(services, interaction.user.id, imported, onWait));
}

async function pressOnLine(
  context: Context,
  action: string,
  subject: LineToLearn,
  detail: string,
): Promise<Reply> {
  const { services, interaction } = context;
  if (action === LINE_ACTIONS.addLine) return add(context, subject, 'addLine', RESOLUTIONS[detail]);
  if (action === LINE_ACTIONS.addLesson) return add(context, subject, 'addLesson', RESOLUTIONS[detail]);
  const lesson = await lessonFor(services, interaction.user.id, subject);
  if (action !== LINE_ACTIONS.drillLesson) return lessonReply(lesson, Number(detail) || 0);
  // The drill asks for the book's move, so the player settles a difference first.
  return lesson.clashes.length > 0
    ? clashReply(subject, 'addLesson', lesson.clashes)
    : drillReply(drillCards(services, interaction.user.id, 'lesson', cardsOf(lesson)));
}

export async function pressOnBook(
  context: Context,
  [action, side, value, code, detail]: readonly string[],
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
  if (!moves) throw new Failure({ kind: 'commandGone' });
  return pressOnLine(context, action, { colour, line: lineOf(moves), branchPly: number }, detail);
}
