import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { meritsOf } from '../explain/judged.js';
import type { Judgement } from '../judge.js';
import { movesAtLevel } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { CHOSEN_SOURCES, type ChosenSource } from '../repertoire/chosenMoves.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';
import type { Answer } from '../repertoire/repertoire.js';
import { secondWeaponAt } from '../suggest/suggest.js';
import type { CardSource } from './cards.js';
import type { Drill } from './deck.js';
import type { Narrowing } from './narrowing.js';
import type { Round } from './round.js';

const OPTIONS = 4;
const PLAYED_OPTIONS = 2;

/** Beside the answer: the player's own moves first, then their peers' errors, and then what the model expects. */
export function temptingMoves(player: CoachedPlayer, { before: board, move: answer }: Ply): Move[] {
  const { judge } = player;
  const soundLast = (moves: readonly Move[]): Move[] =>
    judge.tentatively(() => rankBy(moves, (move) => Number(!judge.isSound({ before: board, move }))));
  const movesIn = (choices: readonly { readonly move: Move }[] = []): Move[] =>
    choices.map(({ move }) => move);
  const ownMoves = movesIn(player.graphs[board.colourToMove].at(board)?.choices).filter(
    (move) => move !== answer,
  );
  const moves = [
    ...soundLast(ownMoves).slice(0, PLAYED_OPTIONS),
    ...soundLast(movesIn(player.popular.peers(board)?.moves)),
    ...soundLast(movesIn(movesAtLevel(player, board))),
  ];
  return [...new Set(moves)].filter((move) => move !== answer);
}

/** Sorted, so that order gives nothing away. */
function sortedOptions(plies: readonly Ply[]): Ply[] {
  return plies.toSorted((a, b) => a.san.localeCompare(b.san, 'en'));
}

export function asOptions(line: Line, moves: readonly Move[]): Ply[] {
  return sortedOptions(moves.map((move) => nextPly(line, move)));
}

export interface Question {
  readonly drill: Drill;
  /** Whose word its answer is, if that has been chosen, and else where its card is from. */
  readonly source: CardSource | ChosenSource;
  /** Only at a card's first showing. After that, the player finds the move. */
  readonly options: readonly Ply[];
  readonly due: number;
}

export function questionOn(player: CoachedPlayer, drill: Drill, due: number): Question {
  const { line, move } = drill;
  const answer = player.judge.tentatively(() => player.repertoire.answerAt(endOf(line)));
  const offered = drill.answers === 0 ? [move, ...temptingMoves(player, nextPly(line, move))] : [];
  const options = asOptions(line, offered.slice(0, OPTIONS));
  return {
    drill,
    source: CHOSEN_SOURCES.find((each) => each === answer?.source) ?? drill.source,
    options,
    due,
  };
}

export interface MarkedMove {
  readonly ply: Ply;
  readonly judgement: Judgement;
  readonly strong: StrongChoice | undefined;
  readonly merits: readonly Merit[];
  /** The book's. */
  readonly comment: string | undefined;
}

export interface Marking {
  readonly source: Answer['source'];
  readonly isRight: boolean;
  readonly isPassed: boolean;
  /** The given move is their book's or their lesson's, and a mistake. They have remembered it, so it passes. */
  readonly isOverruled: boolean;
  /** Whether the given move is what the player most often does there. */
  readonly isUsual: boolean;
  readonly given: MarkedMove;
  /** The given move, if that is right. */
  readonly answer: MarkedMove;
  /** Why the given move is bad, if it is. */
  readonly mistake: Mistake | undefined;
}

/** Another sound move is a slip of memory here. Elsewhere it passes, since a screen may have offered it. */
const LEARNT_BY_HEART: readonly Answer['source'][] = ['homework', 'goal', 'book'];

/** Nothing if no move is known there. */
export function mark(player: CoachedPlayer, line: Line, move: Move): Marking | undefined {
  const { judge, popular, repertoire, graphs } = player;
  const board = endOf(line);
  const wanted = repertoire.answerAt(board);
  if (!wanted) return undefined;
  const marked = (ply: Ply): MarkedMove => ({
    ply,
    judgement: judge.judge(ply),
    strong: popular.strongChoice(board, ply.move),
    merits: meritsOf(judge, line.at(-1), ply),
    comment: repertoire.commentOn(ply),
  });
  const given = marked(nextPly(line, move));
  const isRight = wanted.moves.includes(move);
  const answer = isRight ? given : marked(nextPly(line, wanted.moves[0]));
  const isOverruled = !isRight && repertoire.hasOverruled(given.ply);
  const isAsGood = (): boolean =>
    LEARNT_BY_HEART.includes(wanted.source)
      ? wanted.source === 'book' && secondWeaponAt(player, board) === move
      : repertoire.keeps(given.ply);
  return {
    source: wanted.source,
    isRight,
    isPassed: isRight || isOverruled || isAsGood(),
    isOverruled,
    isUsual: move === graphs[board.colourToMove].at(board)?.choices.at(0)?.move,
    given,
    answer,
    mistake: isRight ? undefined : checkMove(player, line, given.ply),
  };
}

export interface Marked {
  readonly line: Line;
  readonly marking: Marking;
  readonly waitMs: number;
}

/** What a drill shows next. */
export type DrillStep = (
  | { readonly kind: 'empty' }
  | { readonly kind: 'noMatch'; readonly narrowing: Narrowing }
  | { readonly kind: 'resting'; readonly positions: number; readonly waitMs: number }
  | ({ readonly kind: 'question' } & Question)
  /** A right answer, the opponent's reply, and the next question of the line. */
  | ({ readonly kind: 'nextInLine'; readonly marked: Marked; readonly reply: Ply } & Question)
  /** Without `marked`, the round's last question was skipped. */
  | {
      readonly kind: 'pause';
      readonly marked?: Marked;
      readonly due: number;
      readonly endedRound: Round | undefined;
    }
) & {
  /** The player has just answered a question that was no longer open. */
  readonly followsClosed?: boolean;
};
