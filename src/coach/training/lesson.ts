import { type Colour, moverAt } from '../../chess/colour.js';
import { type Centipawns, scoreFor } from '../../chess/evaluation.js';
import { endOf, type Line, makePly, nextPly, type Ply } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { isCapture, type Trade, tradeIn } from '../explain/trade.js';
import type { Judgement } from '../judge.js';
import { type Plans, plansAt } from '../plans/plans.js';
import { replyChances } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { type Book, emptyBook, entryOf, pliesAfter } from '../repertoire/book/book.js';
import { type Mistake, objectionTo } from '../repertoire/correction.js';
import { type LineToLearn, ownPlies } from '../repertoire/lineToLearn.js';
import type { Answer } from '../repertoire/repertoire.js';
import { type Content, contentOf } from './assignment.js';

/** A move of the opponent's, how often this player meets it, and their answer. */
interface LessonReply {
  readonly ply: Ply;
  readonly chance: number;
  readonly answer: Ply;
}

/** One move of the player's, and what may come of it. */
export interface LessonStep {
  /** Up to and with that move. */
  readonly line: Line;
  readonly judgement: Judgement;
  /** The repertoire's move, where a line that is looked up or offered has another. */
  readonly usual: Ply | undefined;
  readonly source: Answer['source'] | undefined;
  readonly strong: StrongChoice | undefined;
  /** The book's, on that move. */
  readonly comment: string | undefined;
  /** Beside the one that the lesson goes on with. */
  readonly others: readonly LessonReply[];
  /** The commonest mistake of opponents there. */
  readonly trap: (LessonReply & { readonly mistake: Mistake }) | undefined;
}

export interface Lesson {
  readonly subject: LineToLearn;
  /** None if no move of the player's is known. */
  readonly steps: readonly LessonStep[];
  /** The player's, over the whole line. */
  readonly trade: Trade;
  readonly score: Centipawns | undefined;
  readonly plans: Plans | undefined;
}

/** The player's moves after the one to learn. */
const FURTHER_MOVES = { least: 4, most: 8 };
const OTHER_REPLIES = { count: 2, chance: 0.1 };
const TRAP = { tried: 5, chance: 0.04 };

function bookOf({ repertoire }: CoachedPlayer, colour: Colour): Book {
  return repertoire.chosen.books?.[colour] ?? emptyBook(colour);
}

/** The book's likeliest; or the likeliest that is no mistake, since that has a place of its own; or the engine's. */
function mainReplyTo(player: CoachedPlayer, colour: Colour, line: Line): Ply | undefined {
  const { judge } = player;
  const before = endOf(line);
  const chances = replyChances(player, colour, before);
  const inBook = rankBy(
    pliesAfter(bookOf(player, colour), line),
    (ply) => chances.find(({ move }) => move === ply.move)?.chance ?? 0,
  );
  const likely = judge.tentatively(() =>
    chances.find(({ move }) => ['sound', 'dubious'].includes(judge.judge({ before, move }).verdict)),
  );
  const move = inBook.at(0)?.move ?? likely?.move ?? judge.evalOf(before)?.bestLine.at(0);
  return move === undefined ? undefined : nextPly(line, move);
}

/** The subject, and then the main line until the player has made enough moves and nothing hangs. */
function mainLineOf(player: CoachedPlayer, subject: LineToLearn): Line {
  const { colour } = subject;
  for (let { line } = subject; ; ) {
    const isOwnTurn = moverAt(line.length) === colour;
    const further = ownPlies({ ...subject, line }).length - 1;
    const next = isOwnTurn ? player.repertoire.plyAfter(line) : mainReplyTo(player, colour, line);
    const isQuiet = next && !isCapture(next) && !next.before.inCheck && !next.after.inCheck;
    const isDone = further >= (isQuiet ? FURTHER_MOVES.least : FURTHER_MOVES.most);
    if (!next || (isDone && !isOwnTurn)) return isOwnTurn ? line.slice(0, -1) : line;
    line = [...line, next];
  }
}

function stepAt(player: CoachedPlayer, main: Line, own: Ply): LessonStep {
  const { judge, repertoire, popular } = player;
  const colour = own.before.colourToMove;
  const line = main.slice(0, own.index + 1);
  const replies = replyChances(player, colour, own.after).map(({ move, chance }) => ({
    ply: nextPly(line, move),
    chance,
  }));
  const answered = ({ ply, chance }: { ply: Ply; chance: number }): LessonReply[] => {
    const answer = repertoire.plyAfter([...line, ply]);
    return answer ? [{ ply, chance, answer }] : [];
  };
  const trap = replies
    .slice(0, TRAP.tried)
    .filter(
      ({ ply, chance }) =>
        chance >= TRAP.chance && judge.tentatively(() => judge.judge(ply)).verdict === 'mistake',
    )
    .slice(0, 1)
    .flatMap(answered)
    .flatMap((reply) => {
      const mistake = objectionTo(player, [...line, reply.ply]);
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
  const answer = repertoire.answerAt(own.before);
  return {
    line,
    judgement: judge.judge(own),
    usual:
      answer && !answer.moves.includes(own.move)
        ? makePly(own.before, own.index, answer.moves[0])
        : undefined,
    source: answer?.source,
    strong: popular.strongChoice(own.before, own.move),
    comment: entryOf(bookOf(player, colour), own)?.comment,
    others,
    trap,
  };
}

export function lessonOn(player: CoachedPlayer, subject: LineToLearn): Lesson {
  const { colour } = subject;
  const main = mainLineOf(player, subject);
  const own = ownPlies({ ...subject, line: main });
  const atEnd = player.judge.evalOf(endOf(main));
  return {
    subject,
    steps: own.map((ply) => stepAt(player, main, ply)),
    trade: tradeIn(main, colour),
    score: atEnd && scoreFor(colour, atEnd.centipawns),
    plans: own.length > 0 ? plansAt(player.popular, own[0].after, colour) : undefined,
  };
}

/** Each ends in a move of the player's. */
export function linesOf({ steps }: Lesson): Line[] {
  return steps.flatMap(({ line, others, trap }) => [
    line,
    ...[...others, ...(trap ? [trap] : [])].map(({ ply, answer }) => [...line, ply, answer]),
  ]);
}

export function lessonContent(lesson: Lesson): Content {
  return contentOf(
    lesson.subject,
    linesOf(lesson).map((line) => line.slice(0, -1)),
  );
}
