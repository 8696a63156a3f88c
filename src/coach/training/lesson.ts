import { type Centipawns, scoreFor } from '../../chess/evaluation.js';
import { endOf, type Line, makePly, type Ply, pliesFrom } from '../../chess/line.js';
import { explainMove, type Merit } from '../explain/explain.js';
import { type Trade, tradeIn } from '../explain/trade.js';
import type { Judgement } from '../judge.js';
import { isKnown } from '../judge.js';
import type { Note } from '../plans/guide/note.js';
import { noteOn } from '../plans/guide/openings.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import type { EngineState } from '../player/sample.js';
import { type LineToLearn, ownPlies } from '../repertoire/lineToLearn.js';
import type { Answer } from '../repertoire/repertoire.js';
import { mainLinePly } from '../repertoire/theory.js';
import { type Content, contentOf } from './assignment.js';
import { lessonLine } from './lessonLine.js';
import { type LessonReplies, repliesAfter } from './lessonReplies.js';

/** One move of the player's, and what may come of it. */
export interface LessonStep extends LessonReplies {
  /** Up to and with that move. */
  readonly line: Line;
  readonly judgement: Judgement;
  /** The repertoire's move, where a line that is looked up or offered has another. */
  readonly usual: Ply | undefined;
  /** The main line's move, where the player has another. */
  readonly ofMainLine: Ply | undefined;
  readonly source: Answer['source'] | undefined;
  readonly strong: StrongChoice | undefined;
  /** The book's, on that move. */
  readonly comment: string | undefined;
  readonly merits: readonly Merit[];
  /** What the opponent's next move of the lesson does. */
  readonly ofReply: readonly Merit[];
}

export interface Lesson {
  readonly subject: LineToLearn;
  /** None if no move of the player's is known. */
  readonly steps: readonly LessonStep[];
  /** The player's, over the whole line. */
  readonly trade: Trade;
  readonly score: Centipawns | undefined;
  /** The guide's, on the opening in which it begins. */
  readonly note: Note | undefined;
  /** With 'working', searches are outstanding, so it may come out otherwise next time. */
  readonly engine?: EngineState;
}

/** `extended` is the lesson's line, and the engine's after it. */
function stepAt(player: CoachedPlayer, main: Line, extended: Line, own: Ply): LessonStep {
  const { judge, repertoire, popular } = player;
  const judgement = judge.judge(own);
  const line = main.slice(0, own.index + 1);
  const ofMainLine = mainLinePly(player, line.slice(0, -1));
  const answer = repertoire.answerAt(own.before);
  return {
    line,
    judgement,
    usual:
      answer && !answer.moves.includes(own.move)
        ? makePly(own.before, own.index, answer.moves[0])
        : undefined,
    ofMainLine: ofMainLine?.move === own.move ? undefined : ofMainLine,
    source: answer?.source,
    strong: popular.strongChoice(own.before, own.move),
    comment: repertoire.commentOn(own),
    merits: explainMove(
      line.at(-2),
      extended.slice(own.index),
      isKnown(judgement) ? judgement.after : undefined,
    ),
    ofReply: own.index + 1 < main.length ? explainMove(own, extended.slice(own.index + 1)) : [],
    ...repliesAfter(player, line, main[own.index + 1]?.move),
  };
}

export function lessonOn(player: CoachedPlayer, subject: LineToLearn): Lesson {
  const { colour } = subject;
  const main = lessonLine(player, subject);
  const own = ownPlies({ ...subject, line: main });
  const atEnd = player.judge.evalOf(endOf(main));
  const extended = [...main, ...pliesFrom(endOf(main), main.length, atEnd?.bestLine ?? [])];
  return {
    subject,
    steps: own.map((ply) => stepAt(player, main, extended, ply)),
    trade: tradeIn(main, colour),
    score: atEnd && scoreFor(colour, atEnd.centipawns),
    note: own.length > 0 ? noteOn(main.slice(0, Math.max(own[0].index + 1, subject.line.length))) : undefined,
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
