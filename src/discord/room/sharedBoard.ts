import { anybody } from '../../app/anybody.js';
import { browse } from '../../app/explorer/browse.js';
import { planCardFor } from '../../app/explorer/plans.js';
import { type Analysis, judged } from '../../app/reports/analysis.js';
import type { Services } from '../../app/runtime/services.js';
import { lessonFor } from '../../app/training/assignments.js';
import { outlineFor } from '../../app/training/course.js';
import { Failure } from '../../base/problem.js';
import { pathEnd, pathOf, plyAfter } from '../../chess/path.js';
import { typedMove } from '../../chess/typedMove.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { SharedBoard } from '../../coach/room/sharedBoard.js';
import { courseOf } from '../../coach/training/course/course.js';
import { placeButton, placeIn } from '../../view/replies/browserButtons.js';
import { courseButtons, noCourseReply } from '../../view/replies/course.js';
import { lessonReply } from '../../view/replies/lesson.js';
import { lineButtons } from '../../view/replies/lineButtons.js';
import { SHARED_ACTIONS } from '../../view/replies/roomButtons.js';
import {
  sharedBrowserReply,
  sharedCourseReply,
  sharedLessonReply,
  sharedPlanReply,
} from '../../view/replies/sharedBoard.js';
import { type Reply, rich } from '../../view/reply.js';
import { pressOnBook } from '../bookButtons.js';
import { type Context, isCoach } from '../command.js';
import { pressOnCourse } from '../courseButtons.js';
import { lineToLearnIn } from '../lineState.js';
import { toMessage } from '../message.js';
import { pressOnOpening } from '../openingButtons.js';
import { explainRefusal, requirePostingHere } from '../permissions.js';

/** Nothing for any other button of `/opening`. */
export function sharedActionIn(state: readonly string[]): string | undefined {
  return state.length > 2 ? Object.values(SHARED_ACTIONS).find((each) => each === state[0][0]) : undefined;
}

export function turnsSharedBoard(state: readonly string[]): boolean {
  return (sharedActionIn(state) ?? SHARED_ACTIONS.show) !== SHARED_ACTIONS.show;
}

function boardIn([head, ...words]: readonly string[]): SharedBoard {
  const taught = (['lesson', 'course'] as const).find((kind) => kind[0] === head[1]);
  if (taught) return { kind: taught, subject: lineToLearnIn(words), step: Number(words[3]) || 0 };
  const place = placeIn(words);
  if (!place) throw new Failure({ kind: 'commandGone' });
  if (head[0] !== SHARED_ACTIONS.type) return { kind: head[1] === 'p' ? 'plan' : 'browser', place };
  const { path } = place;
  const ply = plyAfter(path, typedMove(pathEnd(path), words[3]));
  return { kind: 'browser', place: { ...place, path: { ...path, plies: [...path.plies, ply] } } };
}

async function sharedLesson(analysis: Analysis, subject: LineToLearn, step: number): Promise<Reply> {
  const lesson = await lessonFor(analysis, anybody(analysis), subject);
  const { steps } = lesson;
  if (steps.length === 0) return lessonReply(lesson, 0);
  if (step < steps.length) return sharedLessonReply(lesson, step, undefined);
  const card = await planCardFor(analysis, pathOf(steps[steps.length - 1].line), subject.colour);
  return sharedLessonReply(lesson, steps.length, card);
}

/** Made again for each step, as a lesson is. */
async function sharedCourse(analysis: Analysis, subject: LineToLearn, wanted: number): Promise<Reply> {
  const player = anybody(analysis);
  const outline = await outlineFor(analysis, player, subject);
  if (outline.engine === 'working' || outline.steps.length === 0)
    return { ...noCourseReply(subject, outline.engine), buttons: [] };
  const step = outline.steps[wanted] ? wanted : 0;
  const kept = { ...outline, id: 0, step };
  return judged(analysis, player, () => sharedCourseReply(subject, courseOf(player, kept), step));
}

/** It knows nothing of who asked. A private reply says why there is no such board. */
async function sharedReply(services: Services, board: SharedBoard): Promise<Reply> {
  if ('subject' in board)
    return (board.kind === 'lesson' ? sharedLesson : sharedCourse)(services, board.subject, board.step);
  const { place } = board;
  return board.kind === 'plan'
    ? sharedPlanReply(await planCardFor(services, place.path, place.colour))
    : sharedBrowserReply(await browse(services, place, undefined));
}

function ownCopy(context: Context, board: SharedBoard): Promise<Reply> {
  if ('place' in board)
    return pressOnOpening(context, placeButton('', board.kind === 'plan' ? 'plan' : 'go', board.place).state);
  const { kind, subject, step } = board;
  return kind === 'course'
    ? pressOnCourse(context, courseButtons(subject)[0].state)
    : pressOnBook(context, lineButtons('', 'lesson', subject, { detail: String(step) })[0].state);
}

/** A coach's press changes the channel's board. Anybody else gets that board to themselves. */
export async function pressOnSharedBoard(context: Context, state: readonly string[]): Promise<Reply> {
  const { services, interaction, rooms } = context;
  const board = boardIn(state);
  if (!isCoach(services, interaction) || interaction.isChatInputCommand()) return ownCopy(context, board);
  const { channelId } = requirePostingHere(interaction);
  const reply = await sharedReply(services, board);
  if (reply.isPrivate) return reply;
  const message = await toMessage(reply);
  if (sharedActionIn(state) === SHARED_ACTIONS.show) {
    await rooms.channels
      .add(channelId, interaction.id, (channel) => channel.send(message))
      .catch(explainRefusal);
    return {
      isPrivate: true,
      text: rich`It is in the channel, without your book or games. A coach's buttons turn it for everybody.`,
    };
  }
  const { id } = interaction.message;
  await rooms.channels
    .add(channelId, id, (channel) => channel.messages.edit(id, { ...message, attachments: [] }))
    .catch(explainRefusal);
  return {};
}
