import { type Colour, moverAt } from '../../../chess/colour.js';
import { type Centipawns, scoreFor } from '../../../chess/evaluation.js';
import { endOf, type Line, lineOf, makePly, type Ply, pliesBy, sharedLines } from '../../../chess/line.js';
import { pathOf } from '../../../chess/path.js';
import { distinctBy } from '../../../stats/group.js';
import type { Merit } from '../../explain/explain.js';
import { meritsOf } from '../../explain/judged.js';
import type { Judgement } from '../../judge.js';
import type { Note } from '../../plans/guide/note.js';
import { noteOn } from '../../plans/guide/openings.js';
import { type PlanCard, planCard } from '../../plans/planCard.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { EngineState } from '../../player/sample.js';
import { type Mistake, objectionTo } from '../../repertoire/correction.js';
import type { Answer } from '../../repertoire/repertoire.js';
import { type Content, contentOf } from '../assignment.js';
import type { Outline, OutlineStep } from './outline.js';
import type { CourseReply } from './replies.js';

/** A member's course, and the step that they last saw. */
export interface KeptCourse extends Outline {
  readonly id: number;
  readonly step: number;
}

export interface CourseMove {
  readonly ply: Ply;
  readonly merits: readonly Merit[];
  /** Only the player's moves are judged. */
  readonly judgement: Judgement;
  /** The book's, on that move. */
  readonly comment: string | undefined;
  /** The move that the player has chosen there, if it is another. */
  readonly chosen: { readonly source: Answer['source']; readonly ply: Ply } | undefined;
  /** For the opponent's move, what is wrong with it; for the player's, what peers wrongly play instead. */
  readonly trap: { readonly mistake: Mistake; readonly share: number } | undefined;
}

export interface CourseStep {
  /** From the first move of the game. */
  readonly line: Line;
  /** Whether a line of the course ends here. */
  readonly isEnd: boolean;
  /** Those that are new. */
  readonly moves: readonly CourseMove[];
  /** Its first move, if that is one of a branch's. */
  readonly reply: CourseReply | undefined;
  /** Where it ends at a branch, with the step of each. */
  readonly replies: readonly (CourseReply & { readonly ply: Ply; readonly step: number })[];
  /** The player's, at a line's end. */
  readonly score: Centipawns | undefined;
  readonly plan: PlanCard | undefined;
  /** The guide's, where the step enters an opening that has one. */
  readonly note: Note | undefined;
}

/** The moves of an outline with their reasons. A step is explained only when it is asked for. */
export interface Course {
  readonly id: number;
  readonly colour: Colour;
  readonly opening: Line;
  readonly stepCount: number;
  readonly lineCount: number;
  readonly stepAt: (at: number) => CourseStep;
  readonly engine: EngineState;
}

function moveIn(
  player: CoachedPlayer,
  colour: Colour,
  { traps }: OutlineStep,
  line: Line,
  ply: Ply,
): CourseMove {
  const { judge, repertoire } = player;
  const { before, index } = ply;
  const trap = traps.find((each) => each.index === index);
  const mistake = trap && objectionTo(player, [...line.slice(0, index), makePly(before, index, trap.move)]);
  const answer = moverAt(index) === colour && repertoire.rulesOut(ply) && repertoire.answerAt(before);
  return {
    ply,
    merits: meritsOf(judge, line[index - 1], ply),
    judgement: moverAt(index) === colour ? judge.judge(ply) : { verdict: 'unknown' },
    comment: moverAt(index) === colour ? repertoire.commentOn(ply) : undefined,
    chosen: answer ? { source: answer.source, ply: makePly(before, index, answer.moves[0]) } : undefined,
    trap: mistake && { mistake, share: trap.share },
  };
}

function stepIn(player: CoachedPlayer, { colour, opening, steps }: Outline, at: number): CourseStep {
  const step = steps[at];
  const { moves, from, isEnd } = step;
  const line = lineOf(moves);
  const parent = steps.find((each) => `${each.moves}` === `${moves.slice(0, from)}`);
  const note = noteOn(at === 0 ? lineOf(opening) : line);
  const atEnd = isEnd ? player.judge.evalOf(endOf(line)) : undefined;
  return {
    line,
    isEnd,
    moves: line.slice(from).map((ply) => moveIn(player, colour, step, line, ply)),
    reply: parent?.replies.find(({ move }) => move === moves[from]),
    replies: step.replies.map((reply) => ({
      ...reply,
      ply: makePly(endOf(line), line.length, reply.move),
      step: steps.findIndex(
        (each) => `${each.moves.slice(0, each.from + 1)}` === `${[...moves, reply.move]}`,
      ),
    })),
    score: atEnd && scoreFor(colour, atEnd.centipawns),
    plan: isEnd ? planCard(player, pathOf(line), colour) : undefined,
    note:
      at === 0 || note?.name !== noteOn(line.slice(0, Math.max(from, opening.length)))?.name
        ? note
        : undefined,
  };
}

export function courseOf(player: CoachedPlayer, kept: KeptCourse): Course {
  const { id, colour, opening, steps, engine } = kept;
  return {
    id,
    colour,
    opening: lineOf(opening),
    stepCount: steps.length,
    lineCount: steps.filter(({ isEnd }) => isEnd).length,
    stepAt: (at: number): CourseStep => stepIn(player, kept, at),
    engine,
  };
}

/** The main line first. */
export function courseLines({ steps }: Outline): Line[] {
  const toLine = sharedLines();
  return steps.filter(({ isEnd }) => isEnd).map(({ moves }) => toLine(moves));
}

/** The player's moves from that ply on, in every line. */
export function ownCoursePlies(outline: Outline, from: number): Ply[] {
  return courseLines(outline).flatMap((line) => pliesBy(outline.colour, line.slice(from)));
}

/** Whether the player has since chosen another move than one that their repertoire gave it. */
export function isOutdated({ repertoire }: CoachedPlayer, outline: Outline): boolean {
  return ownCoursePlies(outline, outline.opening.length).some((ply) => repertoire.rulesOut(ply));
}

export function courseContent(outline: Outline): Content {
  const { colour, steps } = outline;
  const lines = courseLines(outline).map((line) => contentOf({ colour, line, branchPly: steps[0].from }));
  return {
    ...lines[0],
    cards: distinctBy(
      lines.flatMap(({ cards }) => cards),
      ({ position }) => position,
    ),
    chosen: [...new Map(lines.flatMap(({ chosen }) => chosen))],
  };
}
