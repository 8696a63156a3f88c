import { moverAt } from '../../chess/colour.js';
import { type Line, lineOf, openingNameOf } from '../../chess/line.js';
import type { Expectation } from '../../model/players/expectation.js';
import { hashText } from '../../stats/random.js';
import { type CoachedPlayer, withChosen } from '../player/coachedPlayer.js';
import { gamesThrough, graphsThrough } from '../player/graphs.js';
import { isBeyondChance, type Results, resultsOf } from '../player/results.js';
import type { Clash } from '../repertoire/chosenMoves.js';
import { firstErrorIn } from '../repertoire/correction.js';
import { type LineToLearn, toLearn } from '../repertoire/lineToLearn.js';
import type { Activity, Assigned, Content, Progress } from './assignment.js';
import { contentOf, gamesSince, progressOf } from './assignment.js';
import { repliesAfter } from './cards.js';

/** The one line that a member works on. */
export interface Goal extends Assigned<'goal'> {
  /** The player's move to learn. A game counts as a try once it reaches the position after it. */
  readonly branchPly: number;
  /** Whether the weekly post may show it. */
  readonly isShared: boolean;
}

export interface GoalProgress extends Goal, Progress {
  readonly name: string;
  /** Up to the move that counts. */
  readonly line: Line;
  /** Absent until it has been tried. */
  readonly results: Results | undefined;
  /** Whether the results are over or under expectation by more than chance. */
  readonly verdict: 'working' | 'failing' | 'open';
}

export interface GoalStatus {
  readonly goal: GoalProgress;
  /** Games are counted only for a linked account. */
  readonly isLinked: boolean;
  /** Where homework or a deliberate move has the say. */
  readonly clashes: readonly Clash[];
  /** The goal that this one has just taken the place of. */
  readonly replaced?: LineToLearn;
}

/** The same for the same line. Buttons hold it, so it must not change. */
export function goalId({ colour, moves }: Pick<Goal, 'colour' | 'moves'>): string {
  return hashText(`${colour} ${moves}`).toString(36);
}

export function subjectOfGoal({
  colour,
  moves,
  branchPly,
}: Pick<Goal, 'colour' | 'moves' | 'branchPly'>): LineToLearn {
  return { colour, line: lineOf(moves), branchPly };
}

/** A goal that ends on the opponent's move gets the repertoire's answer, or else ends a move earlier. */
function withOwnMove({ repertoire }: CoachedPlayer, subject: LineToLearn): LineToLearn {
  const { colour, branchPly } = subject;
  if (moverAt(branchPly) === colour) return subject;
  const line = subject.line.slice(0, branchPly + 1);
  const answer = repertoire.plyAfter(line);
  if (answer) return toLearn(line, answer);
  return branchPly > 0 ? toLearn(line, line[branchPly - 1]) : subject;
}

/** With two moves beyond its end. Stored goals and old buttons may lack a move of the player's, or hold an error. */
export function goalOn(member: CoachedPlayer, wanted: LineToLearn): Content & Pick<Goal, 'branchPly'> {
  // Homework only outranks a goal for a while, and must not rewrite it.
  const player = withChosen(member, { ...member.repertoire.chosen, homework: undefined });
  const whole = withOwnMove(player, wanted);
  const better = firstErrorIn(player, whole.line, whole.colour, whole.branchPly)?.better;
  const subject = better ? { ...whole, line: [...whole.line.slice(0, better.index), better] } : whole;
  const beyond = repliesAfter(player, subject.line).flatMap((line) => {
    const answer = player.repertoire.plyAfter(line);
    return [line, ...(answer ? repliesAfter(player, [...line, answer], 1) : [])];
  });
  return { ...contentOf(subject, beyond), branchPly: subject.branchPly };
}

function verdictOn(results: Results): GoalProgress['verdict'] {
  if (!isBeyondChance(results)) return 'open';
  return results.score > results.expected ? 'working' : 'failing';
}

/** Its visits are to its one move, which a game may also reach by another move order. */
export function goalProgress(expectation: Expectation, goal: Goal, activity: Activity): GoalProgress {
  const { colour, moves, branchPly, setAtMs } = goal;
  const line = lineOf(moves.slice(0, branchPly + 1));
  const graphs = graphsThrough(gamesSince(activity.games, setAtMs), line);
  const tried = gamesThrough(graphs, colour, line);
  const results = tried.length > 0 ? resultsOf(expectation, tried) : undefined;
  return {
    ...goal,
    learnt: progressOf(goal, { ...activity, games: [] }).learnt,
    visits: {
      came: new Set([...tried, ...gamesThrough(graphs, colour, line.slice(0, -1))]).size,
      played: tried.length,
    },
    name: openingNameOf(lineOf(moves)),
    line,
    results,
    verdict: results ? verdictOn(results) : 'open',
  };
}
