import { bookReports, exportedBook } from '../app/training/book.js';
import { addLines, buildMemberBook } from '../app/training/changeBook.js';
import { drillCards } from '../app/training/drill.js';
import { lessonFor } from '../app/training/lesson.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { lineOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import { BOOK_SIZES } from '../coach/book/build.js';
import type { Resolution } from '../coach/book/edit.js';
import { cardsOf, linesOf } from '../coach/lesson/lesson.js';
import type { GoalLine } from '../coach/training/goal.js';
import { Failure } from '../problem.js';
import { bookReply } from '../view/replies/book.js';
import { addedReply, builtReply, clashReply, exportReply } from '../view/replies/bookChanges.js';
import { drillReply } from '../view/replies/drill.js';
import { lessonReply } from '../view/replies/lesson.js';
import { LINE_ACTIONS } from '../view/replies/lineButtons.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';
import { freshenOwnGames } from './player.js';

const RESOLUTIONS: Record<string, Resolution | undefined> = { r: 'replace', b: 'both' };

export async function add(
  context: Context,
  subject: GoalLine,
  action: 'addLine' | 'addLesson',
  resolution?: Resolution,
): Promise<Reply> {
  const { services, interaction } = context;
  const ofLesson =
    action === 'addLesson' ? linesOf(await lessonFor(services, interaction.user.id, subject)) : [];
  const lines = [subject.line, ...ofLesson];
  const clashes = addLines(services, interaction.user.id, subject.colour, lines, resolution);
  return clashes.length > 0 ? clashReply(subject, action, clashes) : addedReply(subject, lines.length);
}

export async function build(context: Context, colour: Colour, size: number): Promise<Reply> {
  await freshenOwnGames(context);
  return builtReply(await buildMemberBook(context.services, context.interaction.user.id, colour, size));
}

async function pressOnLine(
  context: Context,
  action: string,
  subject: GoalLine,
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
  [action, side, number, code, detail]: readonly string[],
): Promise<Reply> {
  const { services, interaction } = context;
  const colour = COLOURS.find((each) => each[0] === side);
  if (!colour) throw new Failure({ kind: 'commandGone' });
  if (action === 'show') return bookReply(await bookReports(services, interaction.user.id, [colour]));
  if (action === 'build')
    return build(context, colour, BOOK_SIZES.find((size) => size === Number(number)) ?? BOOK_SIZES[0]);
  if (action === 'export') return exportReply(exportedBook(services, interaction.user.id, colour), false);
  const moves = parseLineCode(code ?? '');
  if (!moves) throw new Failure({ kind: 'commandGone' });
  return pressOnLine(context, action, { colour, line: lineOf(moves), branchPly: Number(number) }, detail);
}
