import type { Board } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { type Line, nextPly, type Ply } from '../../chess/line.js';
import { capturedRole, movedRole, pawnValue } from '../../chess/material.js';
import type { Move } from '../../chess/move.js';
import { KNIGHT } from '../../chess/piece.js';
import { rankBy } from '../../stats/group.js';
import { isWorthKeeping, type Judgement } from '../judge.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { type BookMove, movesOn } from '../repertoire/book/book.js';
import { checkMove, type Mistake, REFUTED } from '../repertoire/correction.js';
import type { Card, CardSource, Drill } from './deck.js';
import type { Round } from './round.js';

const OPTIONS = 4;
const PLAYED_OPTIONS = 2;

/** Where nobody's games tell: a capture, a check, or a move of a knight or bishop is what a player would look at. */
function temptationOf(board: Board, move: Move): number {
  const isForcing = capturedRole(board, move) !== undefined || board.after(move).inCheck;
  return 2 * Number(isForcing) + Number(pawnValue(movedRole(board, move)) === pawnValue(KNIGHT));
}

function usualMove({ graphs }: CoachedPlayer, { answer: { before } }: Card): Move | undefined {
  return graphs[before.colourToMove].at(before)?.choices.at(0)?.move;
}

/** Beside the answer: the player's own moves first, and then their peers' errors. */
export function temptingMoves(player: CoachedPlayer, card: Card): Move[] {
  const { before: board, move: answer } = card.answer;
  const soundLast = (moves: readonly Move[]): Move[] =>
    rankBy(moves, (move) => Number(player.judge.judge(board, move).verdict !== 'sound'));
  const movesIn = (choices: readonly { readonly move: Move }[] = []): Move[] =>
    choices.map(({ move }) => move);
  const played = movesIn(player.graphs[board.colourToMove].at(board)?.choices).filter(
    (move) => move !== answer,
  );
  const moves = [
    ...soundLast(played).slice(0, PLAYED_OPTIONS),
    ...soundLast(movesIn(player.popular.peers(board)?.moves)),
    ...rankBy(soundLast(legalMoves(board)), (move) => temptationOf(board, move)),
  ];
  return [...new Set(moves)].filter((move) => move !== answer);
}

/** Sorted, so that order gives nothing away. */
export function asOptions(line: Line, moves: readonly Move[]): Ply[] {
  return moves.map((move) => nextPly(line, move)).sort((a, b) => a.san.localeCompare(b.san, 'en'));
}

export function optionsFor(player: CoachedPlayer, card: Card): Ply[] {
  return asOptions(card.line, [card.answer.move, ...temptingMoves(player, card)].slice(0, OPTIONS));
}

export interface MarkedMove {
  readonly ply: Ply;
  readonly judgement: Judgement;
  readonly strong: StrongChoice | undefined;
}

export interface Marking extends Advice {
  /** It is the card's answer, or another move that the book has there, unless a coach has set it. */
  readonly isRight: boolean;
  /** Another sound move passes too, except in a line that is being learnt, where it is still a slip of memory. */
  readonly isPassed: boolean;
  /** Whether the given move is what the player most often does there. */
  readonly isUsual: boolean;
  readonly given: MarkedMove;
  /** The given move, if that is right. */
  readonly answer: MarkedMove;
  /** Why the given move is bad, if it is. */
  readonly mistake: Mistake | undefined;
  /** The book's, on the answer. */
  readonly comment: string | undefined;
}

const LEARNT_BY_HEART: readonly CardSource[] = ['homework', 'goal', 'book', 'lesson', 'prep'];

export function mark(
  player: CoachedPlayer,
  drill: Drill,
  move: Move,
  inBook: readonly BookMove[] = [],
): Marking {
  const { judge, popular } = player;
  const marked = (ply: Ply): MarkedMove => ({
    ply,
    judgement: judge.judge(ply.before, ply.move),
    strong: popular.strongChoice(ply.before, ply.move),
  });
  const given = marked(nextPly(drill.line, move));
  const isInBook = drill.source !== 'homework' && movesOn(inBook).some((each) => each.move === move);
  const isRight = move === drill.answer.move || isInBook;
  const answer = isRight ? given : marked(drill.answer);
  const { found: mistake, unjudged } = isRight ? REFUTED : checkMove(player, drill.line, given.ply);
  return {
    isRight,
    isPassed: isRight || (isWorthKeeping(given.judgement) && !LEARNT_BY_HEART.includes(drill.source)),
    isUsual: move === usualMove(player, drill),
    given,
    answer,
    mistake,
    comment: inBook.find((each) => each.move === answer.ply.move)?.comment,
    unjudged,
  };
}

export interface Question {
  readonly drill: Drill;
  readonly options: readonly Ply[];
  readonly due: number;
}

export interface Marked {
  readonly drill: Drill;
  readonly marking: Marking;
  readonly waitMs: number;
}

/** What a drill shows next. */
export type DrillStep = (
  | { readonly kind: 'empty' }
  | { readonly kind: 'resting'; readonly positions: number; readonly waitMs: number }
  | ({ readonly kind: 'question' } & Question)
  /** A right answer, the opponent's reply, and the next question of the line. */
  | ({ readonly kind: 'sequel'; readonly marked: Marked; readonly reply: Ply } & Question)
  | ({ readonly kind: 'marked'; readonly due: number; readonly endedRound: Round | undefined } & Marked)
) & {
  /** The player has just answered a question that was no longer open. */
  readonly followsClosed?: boolean;
};
