import type { Board } from '../../chess/board.js';
import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { Popular } from '../../model/tree/peers.js';
import type { Judgement } from '../judge.js';
import type { PlayerGraphs } from '../player/graphs.js';
import { entryAt } from './book/book.js';
import { CHOSEN_SOURCES, type ChosenMoves, type ChosenSource, chosenAt } from './chosenMoves.js';
import { chosenGambit } from './gambits.js';
import { isOversight, keepingMaterialFirst, type Practice, theoryMoves } from './theory.js';

/** What the player plays in a position, and on whose word. */
export interface Answer {
  readonly source: ChosenSource | 'gambit' | 'habit' | 'theory' | 'engine';
  /** The one to name comes first. Only a book has others, which are as right. */
  readonly moves: readonly Move[];
}

interface Background extends Practice {
  readonly graphs: PlayerGraphs;
  /** Of those who are rated above the player, commonest first. */
  readonly strongerMoves: (board: Board) => readonly Popular[];
}

export const MIN_HABIT_GAMES = 2;
/** Each costs a search. */
const TRIED_STRONGER_MOVES = 2;

/** The verdicts at which a source loses its say. A book may hold what an engine merely dislikes. */
const OVERRULED_IF: Record<ChosenSource, readonly Judgement['verdict'][]> = {
  homework: [],
  goal: ['dubious', 'mistake'],
  deliberate: [],
  book: ['mistake'],
  lesson: ['mistake'],
  task: ['dubious', 'mistake'],
};

export function isChosen(answer: Answer | undefined): boolean {
  return CHOSEN_SOURCES.some((source) => source === answer?.source);
}

/** Every screen and card asks this which move to name, so that they agree. */
export class Repertoire {
  constructor(
    private readonly background: Background,
    readonly chosen: ChosenMoves,
  ) {}

  with(chosen: ChosenMoves): Repertoire {
    return new Repertoire(this.background, chosen);
  }

  /** A chosen move; else the gambit that they usually play; else a sound move. An overruled move only if none is known. */
  answerAt(board: Board): Answer | undefined {
    const chosen = chosenAt(this.chosen, board);
    for (const { source, moves } of chosen) {
      const standing = moves.filter((move) => this.stands(source, board, move));
      if (standing.length > 0) return { source, moves: standing };
    }
    const usual = this.habitsAt(board).at(0);
    if (
      usual !== undefined &&
      this.isGambit({ before: board, move: usual }) &&
      !isOversight(this.background, board, usual)
    )
      return { source: 'gambit', moves: [usual] };
    return this.soundAnswerAt(board) ?? chosen.at(0);
  }

  moveAt(board: Board): Move | undefined {
    return this.answerAt(board)?.moves[0];
  }

  plyAfter(line: Line): Ply | undefined {
    const move = this.moveAt(endOf(line));
    return move === undefined ? undefined : nextPly(line, move);
  }

  /** The sound move that this player would find and keep most easily, or else the engine's best. */
  soundAnswerAt(board: Board): Answer | undefined {
    for (const [source, move] of this.candidatesAt(board))
      if (this.background.judge.isSound({ before: board, move })) return { source, moves: [move] };
    return undefined;
  }

  /** Whether no screen may correct it: it is sound, chosen or a gambit of theirs. */
  keeps(ply: Pick<Ply, 'before' | 'move'>): boolean {
    const { before, move } = ply;
    if (this.background.judge.isSound(ply)) return true;
    if (chosenAt(this.chosen, before).length === 0) return this.isGambit(ply);
    return this.answerAt(before)?.moves.includes(move) ?? false;
  }

  /** Whether somebody has chosen another move there. */
  rulesOut({ before, move }: Ply): boolean {
    const answer = chosenAt(this.chosen, before).length > 0 ? this.answerAt(before) : undefined;
    return isChosen(answer) && !answer?.moves.includes(move);
  }

  /** Whether it would be the answer, were it not an error. */
  hasOverruled({ before, move }: Ply): boolean {
    const first = chosenAt(this.chosen, before).at(0);
    return first?.moves.includes(move) === true && !this.stands(first.source, before, move);
  }

  isDeliberate({ before, move }: Pick<Ply, 'before' | 'move'>): boolean {
    return this.chosen.deliberate?.get(before.key()) === move;
  }

  /** Their book's, also on a move that is switched off. */
  commentOn({ before, move }: Pick<Ply, 'before' | 'move'>): string | undefined {
    const book = this.chosen.books?.[before.colourToMove];
    return book && entryAt(book, before.key(), move)?.comment;
  }

  isGambit(ply: Pick<Ply, 'before' | 'move'>): boolean {
    return chosenGambit(this.background.graphs, ply) !== undefined;
  }

  /** Commonest first. */
  habitsAt(board: Board): Move[] {
    return (this.background.graphs[board.colourToMove].at(board)?.choices ?? [])
      .filter(({ sources }) => sources.length >= MIN_HABIT_GAMES)
      .map(({ move }) => move);
  }

  private stands(source: ChosenSource, before: Board, move: Move): boolean {
    const ply = { before, move };
    if (OVERRULED_IF[source].length === 0 || this.isDeliberate(ply) || this.isGambit(ply)) return true;
    return !OVERRULED_IF[source].includes(this.background.judge.judge(ply).verdict);
  }

  private *candidatesAt(board: Board): Generator<[Answer['source'], Move]> {
    const { judge, strongerMoves } = this.background;
    for (const move of this.habitsAt(board))
      if (!isOversight(this.background, board, move)) yield ['habit', move];
    for (const { move } of theoryMoves(this.background, board)) yield ['theory', move];
    const ofStronger = strongerMoves(board).slice(0, TRIED_STRONGER_MOVES);
    for (const { move } of keepingMaterialFirst(this.background, board, ofStronger)) yield ['theory', move];
    for (const move of judge.bestMoves(board)) yield ['engine', move];
  }
}
