import type { PositionKey } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { type Line, makePly, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { replyChances } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { dueAmong, type Scheduled } from './deck.js';

export interface Round {
  readonly asked: number;
  /** The moves that were not found, as numbered SAN. */
  readonly missed: readonly string[];
  /** The positions of an assignment, or of a narrowed drill, that are still to be asked. The round keeps to them, and ends with the last. */
  readonly pending: readonly PositionKey[];
}

/** The opponent's move, and the card that it leads to. */
interface NextInLine {
  readonly reply: Ply;
  readonly card: Scheduled;
}

/** An answer, and what the next question depends on. */
interface Outcome {
  /** The move, if it was right. */
  readonly found: Ply | undefined;
  readonly nowMs: number;
  readonly luck: number;
  /** How many moves of both sides lead to a card. */
  readonly pliesTo?: (card: Scheduled) => number;
}

export const NEW_ROUND: Round = { asked: 0, missed: [], pending: [] };

/** About three minutes, at twelve seconds a move. A line that is under way may go on for a little longer. */
export const ROUND_MOVES = { usual: 15, most: 20 };
/** For a reply that is in the deck, but in nobody's games. */
const LEAST_CHANCE = 0.01;

export function withoutPending(round: Round, asked: PositionKey): Round {
  return { ...round, pending: round.pending.filter((position) => position !== asked) };
}

export function afterMove({ asked, missed, pending }: Round, answer: Ply, isPassed: boolean): Round {
  const round = { asked: asked + 1, missed: isPassed ? missed : [...missed, numberedMove(answer)], pending };
  return withoutPending(round, answer.before.key());
}

/** The pending positions, whatever their schedule and the day's limit say; without any, all that are due. */
export function dueIn({ pending }: Round, deck: readonly Scheduled[], nowMs: number): Scheduled[] {
  const first = deck.filter(({ position }) => pending.includes(position));
  return first.length > 0
    ? rankBy(first, ({ position }) => -pending.indexOf(position))
    : dueAmong(deck, nowMs);
}

function isOver({ asked }: Round, isInLine: boolean): boolean {
  return asked >= (isInLine ? ROUND_MOVES.most : ROUND_MOVES.usual);
}

/** The earliest due card on the way to this one, so that a line is played from there on. */
export function startOfLine(line: Line, card: Scheduled, due: readonly Scheduled[]): Scheduled {
  const byPosition = new Map(due.map((each) => [each.position, each]));
  const colour = line.length % 2;
  return (
    line.flatMap(({ before, index }) => (index % 2 === colour && byPosition.get(before.key())) || []).at(0) ??
    card
  );
}

/** Drawn by how often the player meets each reply: among those with a due card, or else with one that they have seen. */
function nextInLine(
  player: CoachedPlayer,
  { before, after, index }: Ply,
  { deck, due }: { readonly deck: readonly Scheduled[]; readonly due: readonly Scheduled[] },
  { luck, pliesTo }: Outcome,
): NextInLine | undefined {
  const replies = new Map(legalMoves(after).map((move) => [after.after(move).key(), move]));
  const following = (cards: readonly Scheduled[]): NextInLine[] =>
    cards.flatMap((card) => {
      const move = replies.get(card.position);
      return move === undefined ? [] : { reply: makePly(after, index + 1, move), card };
    });
  // A book may repeat a position. A due card is asked only once, but any other would lead round and round.
  const isFurther = (card: Scheduled): boolean => !pliesTo || pliesTo(card) > index;
  const ofDue = following(due);
  const choices =
    ofDue.length > 0 ? ofDue : following(deck).filter(({ card }) => card.answers > 0 && isFurther(card));
  const chances = replyChances(player, before.colourToMove, after);
  const weights = choices.map(({ reply }) =>
    Math.max(LEAST_CHANCE, chances.find(({ move }) => move === reply.move)?.chance ?? 0),
  );
  const drawn = luck * sum(weights);
  return choices.find((_, i) => drawn < sum(weights.slice(0, i + 1)));
}

/** What follows an answer, which has made `round` of `previous`. */
export function afterMarking(
  player: CoachedPlayer,
  [previous, round]: readonly [Round, Round],
  deck: readonly Scheduled[],
  outcome: Outcome,
): { readonly due: number; readonly next: NextInLine | undefined; readonly isEnded: boolean } {
  const { found, nowMs } = outcome;
  const due = dueIn(round, deck, nowMs);
  const isConfined = previous.pending.length > 0;
  const isDone = due.length === 0 || (isConfined && round.pending.length === 0);
  const goesOn = found && !isOver(round, true) && !(isConfined && isDone);
  const next = goesOn
    ? nextInLine(player, found, { deck: isConfined ? due : deck, due }, outcome)
    : undefined;
  return { due: due.length, next, isEnded: !next && (isOver(round, false) || isDone) };
}
