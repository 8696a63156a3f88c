import { dropLine } from '../app/book/changeBook.js';
import { browse } from '../app/explorer/browse.js';
import { planCardFor } from '../app/explorer/plans.js';
import { loadMember, memberSample } from '../app/member.js';
import type { Services } from '../app/runtime/services.js';
import { addLines } from '../app/training/chosenMoves.js';
import { Failure } from '../base/problem.js';
import { type Line, movesOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import { pathEnd, pathOf, plyAfter, wholeLine } from '../chess/path.js';
import { typedMove } from '../chess/typedMove.js';
import { namedOpening, searchOpenings } from '../coach/explorer/lookup.js';
import { openingReport } from '../coach/explorer/opening.js';
import { type Place, placeOf } from '../coach/explorer/place.js';
import type { Resolution } from '../coach/repertoire/book/edit.js';
import { addedReply, droppedReply } from '../view/replies/bookChanges.js';
import { browserClashReply, browserReply } from '../view/replies/browser.js';
import { BROWSER_ACTIONS, placeIn } from '../view/replies/browserButtons.js';
import { narrownessReply, openingReply } from '../view/replies/opening.js';
import { planReply } from '../view/replies/planCard.js';
import { SHARED_ACTIONS } from '../view/replies/roomButtons.js';
import type { Reply } from '../view/reply.js';
import { shortened } from '../view/words.js';
import type { Completion, Context, Prompt } from './command.js';
import { MOVE_PROMPT } from './prompt.js';
import { withShowButton } from './room/showButton.js';

const { go, back, start, type, figures, plan, add, replace, keepBoth, remove } = BROWSER_ACTIONS;
const CHOICE_LENGTH = 100;
const STEPS: readonly string[] = [go, back, start, type];

/** Nothing for a button that holds only a line, and perhaps the word `open`. */
function actionIn(state: readonly string[]): string | undefined {
  return state.length > 2 ? state[0].charAt(0) : undefined;
}

export function isStep(state: readonly string[]): boolean {
  return STEPS.includes(actionIn(state) ?? '');
}

export function promptOnOpening(state: readonly string[]): Prompt | undefined {
  return actionIn(state) === type || actionIn(state) === SHARED_ACTIONS.type
    ? { ...MOVE_PROMPT, title: 'The next move' }
    : undefined;
}

export function completeOpening({ model }: Services, typed: string): Completion[] {
  return searchOpenings(model(), typed).map(({ eco, name }) => ({
    name: shortened(`${name} (${eco})`, CHOICE_LENGTH),
    value: name.slice(0, CHOICE_LENGTH),
  }));
}

async function show(context: Context, place: Place): Promise<Reply> {
  const view = await browse(context.services, place, context.interaction.user.id);
  return withShowButton(context, { kind: 'browser', place }, browserReply(view));
}

async function addLine(context: Context, place: Place, line: Line, agreed?: Resolution): Promise<Reply> {
  const { services, interaction } = context;
  const member = loadMember(services, interaction.user.id);
  const added = await addLines(services, member, place.colour, [line], { agreed, isOffered: true });
  if (added.clashes.length > 0) return browserClashReply(place, added.clashes);
  const view = await browse(services, place, member.userId);
  return { ...browserReply(view, added), text: addedReply(added, line, false).text };
}

/** The board goes back to before the move, where the book's other moves are. */
async function removeLast({ services, interaction }: Context, place: Place, line: Line): Promise<Reply> {
  const dropped = await dropLine(services, interaction.user.id, place.colour, line, 'remove');
  const view = await browse(services, { ...place, path: pathOf(line.slice(0, -1)) }, interaction.user.id);
  const { text, files } = droppedReply(dropped, line, 'remove');
  return { ...browserReply(view, dropped), text, files };
}

function pressOnLine(context: Context, action: string, place: Place): Reply | Promise<Reply> {
  const { services, interaction } = context;
  const line = wholeLine(place.path);
  if (!line?.length) throw new Failure({ kind: 'commandGone' });
  switch (action) {
    case add:
      return addLine(context, place, line);
    case replace:
      return addLine(context, place, line, 'replace');
    case keepBoth:
      return addLine(context, place, line, 'both');
    case remove:
      return removeLast(context, place, line);
    case figures: {
      // After one ply, Black has no move to give figures for.
      const opening = { moves: movesOf(line), colour: line.length > 1 ? place.colour : undefined };
      return openingReply(
        openingReport(services.model(), opening, memberSample(services, interaction.user.id)),
      );
    }
    default:
      throw new Failure({ kind: 'commandGone' });
  }
}

export async function pressOnOpening(context: Context, state: readonly string[]): Promise<Reply> {
  const action = actionIn(state);
  if (action === undefined) {
    const moves = parseLineCode(state[0]);
    if (!moves?.length) throw new Failure({ kind: 'commandGone' });
    return state[1] === 'open'
      ? show(context, placeOf(namedOpening(moves)))
      : narrownessReply(openingReport(context.services.model(), { moves }, undefined));
  }
  const place = placeIn(state);
  if (!place) throw new Failure({ kind: 'commandGone' });
  if (action === plan) {
    const card = await planCardFor(context.services, place.path, place.colour);
    return withShowButton(context, { kind: 'plan', place }, planReply(card));
  }
  if (action !== type) return isStep(state) ? show(context, place) : pressOnLine(context, action, place);
  const { path } = place;
  const ply = plyAfter(path, typedMove(pathEnd(path), state[3]));
  return show(context, { ...place, path: { ...path, plies: [...path.plies, ply] } });
}
