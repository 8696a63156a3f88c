import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { type Centipawns, scoreFor } from '../../chess/evaluation.js';
import { endOf, type Line, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { isCapture, type Trade, tradeIn } from '../explain/trade.js';
import type { Judgement } from '../judge.js';
import { type Plans, plansAt } from '../plans/plans.js';
import { replyChances } from '../player/chances.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { type Book, entryOf, pliesAfter } from '../repertoire/book/book.js';
import { type Clash, clashesWith } from '../repertoire/book/edit.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';
import type { Card } from './deck.js';
import type { LineToLearn } from './goal.js';

/** A move of the opponent's, how often this player meets it, and their answer. */
export interface LessonReply {
  readonly ply: Ply;
  readonly chance: number;
  readonly answer: Ply;
}

/** One move of the player's, and what may come of it. */
export interface LessonStep {
  /** Up to and with that move. */
  readonly line: Line;
  /** An opening that is looked up, or a book, may have a move that the judge would not play. */
  readonly judgement: Judgement;
  readonly strong: StrongChoice | undefined;
  /** The book's, on that move. */
  readonly comment: string | undefined;
  /** Beside the one that the lesson goes on with. */
  readonly others: readonly LessonReply[];
  /** The commonest mistake of opponents there. */
  readonly trap: (LessonReply & { readonly mistake: Mistake }) | undefined;
}

export interface Lesson extends Advice {
  readonly subject: LineToLearn;
  /** None if no move of the player's is known. */
  readonly steps: readonly LessonStep[];
  /** The player's, over the whole line. */
  readonly trade: Trade;
  readonly score: Centipawns | undefined;
  readonly plans: Plans | undefined;
  /** Where the book has another move than the subject. */
  readonly clashes: readonly Clash[];
}

/** The player's moves after the one to learn. */
const FURTHER_MOVES = { least: 4, most: 8 };
const OTHER_REPLIES = { count: 2, chance: 0.1 };
const TRAP = { tried: 5, chance: 0.04 };

class Teacher {
  readonly unjudged: Board[] = [];

  constructor(
    private readonly player: CoachedPlayer,
    private readonly book: Book,
  ) {}

  private get colour(): Colour {
    return this.book.colour;
  }

  /** The subject, and then the main line until the player has made enough moves and nothing hangs. */
  mainLine({ line: given, branchPly }: LineToLearn): Line {
    let line = given;
    for (;;) {
      const isOwnTurn = moverAt(line.length) === this.colour;
      const further = pliesBy(this.colour, line.slice(branchPly)).length - 1;
      const next = isOwnTurn ? this.answerAfter(line) : this.mainReplyTo(line);
      const isQuiet = next && !isCapture(next) && !next.before.inCheck && !next.after.inCheck;
      const isDone = further >= (isQuiet ? FURTHER_MOVES.least : FURTHER_MOVES.most);
      if (!next || (isDone && !isOwnTurn)) return isOwnTurn ? line.slice(0, -1) : line;
      line = [...line, next];
    }
  }

  stepAt(main: Line, own: Ply): LessonStep {
    const { player } = this;
    const line = main.slice(0, own.index + 1);
    const replies = replyChances(player, this.colour, own.after).map(({ move, chance }) => ({
      ply: nextPly(line, move),
      chance,
    }));
    const answered = ({ ply, chance }: { ply: Ply; chance: number }): LessonReply | [] => {
      const answer = this.answerAfter([...line, ply]);
      return answer ? { ply, chance, answer } : [];
    };
    const trap = replies
      .slice(0, TRAP.tried)
      .filter(
        ({ ply, chance }) =>
          chance >= TRAP.chance && player.judge.judge(ply.before, ply.move).verdict === 'mistake',
      )
      .slice(0, 1)
      .flatMap(answered)
      .flatMap((reply) => {
        const { found: mistake, unjudged } = checkMove(player, line, reply.ply);
        this.unjudged.push(...unjudged);
        return mistake ? { ...reply, mistake } : [];
      })
      .at(0);
    const others = replies
      .filter(
        ({ ply, chance }) =>
          chance >= OTHER_REPLIES.chance && ply.move !== main[own.index + 1]?.move && ply !== trap?.ply,
      )
      .slice(0, OTHER_REPLIES.count)
      .flatMap(answered);
    const comment = entryOf(this.book, own)?.comment;
    return {
      line,
      judgement: player.judge.judge(own.before, own.move),
      strong: player.popular.strongChoice(own.before, own.move),
      comment,
      others,
      trap,
    };
  }

  private answerAfter(line: Line): Ply | undefined {
    const inBook = pliesAfter(this.book, line).at(0);
    if (!inBook) this.unjudged.push(...this.player.judge.unjudgedAt(endOf(line)));
    return inBook ?? this.player.judge.answerAfter(line);
  }

  /** The book's likeliest; or the likeliest that is no mistake, since that has a place of its own; or the engine's. */
  private mainReplyTo(line: Line): Ply | undefined {
    const { judge, engineEvals } = this.player;
    const board = endOf(line);
    const chances = replyChances(this.player, this.colour, board);
    const inBook = rankBy(
      pliesAfter(this.book, line),
      (ply) => chances.find(({ move }) => move === ply.move)?.chance ?? 0,
    );
    const likely = chances.find(({ move }) =>
      ['sound', 'dubious'].includes(judge.judge(board, move).verdict),
    );
    const move = inBook.at(0)?.move ?? likely?.move ?? engineEvals(board.key())?.bestLine.at(0);
    if (move === undefined) this.unjudged.push(board);
    return move === undefined ? undefined : nextPly(line, move);
  }
}

/** `book` is for the subject's colour, and has the say wherever it has a move. */
export function lessonOn(player: CoachedPlayer, book: Book, subject: LineToLearn): Lesson {
  const { colour, branchPly } = subject;
  const teacher = new Teacher(player, book);
  const main = teacher.mainLine(subject);
  const own = pliesBy(colour, main.slice(branchPly));
  const steps = own.map((ply) => teacher.stepAt(main, ply));
  const atEnd = player.engineEvals(endOf(main).key());
  return {
    subject,
    steps,
    trade: tradeIn(main, colour),
    score: atEnd && scoreFor(colour, atEnd.centipawns),
    plans: own.length > 0 ? plansAt(player.popular, own[0].after, colour) : undefined,
    clashes: clashesWith(book, [subject.line]),
    unjudged: [...teacher.unjudged, endOf(main)],
  };
}

/** Each ends in a move of the player's. */
export function linesOf({ steps }: Lesson): Line[] {
  return steps.flatMap(({ line, others, trap }) => [
    line,
    ...[...others, ...(trap ? [trap] : [])].map(({ ply, answer }) => [...line, ply, answer]),
  ]);
}

export function cardsOf(lesson: Lesson): Card[] {
  return linesOf(lesson).map((line) => ({ line: line.slice(0, -1), answer: line[line.length - 1] }));
}
