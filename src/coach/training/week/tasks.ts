import { lineOf, movesOf, nextPly } from '../../../chess/line.js';
import { type Advice, practiceLines } from '../../findings/advice.js';
import type { BriefFinding, Finding } from '../../findings/finding.js';
import { briefOf, findingId, isMistake, plainSan, wantedSan, worthOf } from '../../findings/finding.js';
import { unpreparedCost } from '../../findings/gaps.js';
import { isSlight, LEAST_COST } from '../../findings/slight.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { gamesThrough } from '../../player/graphs.js';
import { correctionOf } from '../../repertoire/correction.js';
import { type LineToLearn, toLearn } from '../../repertoire/lineToLearn.js';
import type { Suggestion } from '../../suggest/suggestion.js';
import { type Assigned, type Content, contentOf, type Unsaved } from '../assignment.js';
import type { ClockTask } from './clockTask.js';

/** A move to learn this week. A theme has the `moves` of its clearest example. */
export interface LearningTask extends Assigned<'task'> {
  /** A `gap` is the book's, and `unsettled` is one in the games. */
  readonly source: 'mistake' | 'leak' | 'gap' | 'unsettled' | 'suggestion';
  /** The player's games that have reached the position. */
  readonly reached: number;
  readonly finding?: BriefFinding & { readonly id: string };
}

export interface DrillTask {
  readonly kind: 'drill';
  readonly days: number;
}

/** The database stores these, so their fields keep their names. */
export type Task = Unsaved<LearningTask> | DrillTask | ClockTask;

/** A task, and the real points in 100 games that it is likely to win. */
export interface Valued<T extends Task = Task> {
  readonly task: T;
  readonly worth: number;
}

/** How often a move that is new to a player is taken up. */
const UPTAKE = 0.3;
const SOURCES: Partial<Record<Finding['kind'], LearningTask['source']>> = {
  leak: 'leak',
  bookGap: 'gap',
  gap: 'unsettled',
};

/** The same for the same work. Buttons hold it. */
export function taskKey(task: Task): string {
  if (task.kind === 'drill') return task.kind;
  return task.kind === 'clock' ? task.habit : String(task.cards[0].position);
}

export function subjectOfTask({ moves }: Pick<Content, 'moves'>): LineToLearn {
  const line = lineOf(moves);
  return toLearn(line, line[line.length - 1]);
}

function gamesAt({ graphs }: CoachedPlayer, { colour, line, branchPly }: LineToLearn): number {
  return gamesThrough(graphs, colour, line.slice(0, branchPly)).length;
}

export function findingTasks(
  player: CoachedPlayer,
  findings: readonly Advice[],
  setAtMs: number,
): Valued<Unsaved<LearningTask>>[] {
  return findings.flatMap((advice) => {
    const { kind, subject, correction } = advice;
    if (advice.cost < LEAST_COST || isSlight(advice)) return [];
    // A skill is trained by each day's exercises.
    if (!subject || kind === 'pattern' || worthOf(advice) === 0 || (kind === 'leak' && !correction))
      return [];
    const task: Unsaved<LearningTask> = {
      kind: 'task',
      ...contentOf(subject, practiceLines(advice)),
      chosen: [],
      setAtMs,
      source: SOURCES[kind] ?? 'mistake',
      reached: gamesAt(player, subject),
      finding: isMistake(advice) ? { ...briefOf(advice), id: findingId(advice) } : undefined,
    };
    return [{ task, worth: worthOf(advice) }];
  });
}

export function suggestionTasks(
  player: CoachedPlayer,
  suggestions: readonly Suggestion[],
  setAtMs: number,
): Valued<Unsaved<LearningTask>>[] {
  return (
    suggestions
      // A starter repertoire also names moves that the player makes already.
      .filter(({ triedGames, reachGames }) => 2 * triedGames <= reachGames)
      // Nobody has asked for a task, so it must not displace a good move of theirs.
      .filter(({ isSecondWeapon }) => !isSecondWeapon)
      .filter(
        ({ line, branchPly, reach }) => unpreparedCost(player, line[branchPly].before, reach) >= LEAST_COST,
      )
      .map(({ line, branchPly, reach, reachGames }) => ({
        task: {
          kind: 'task',
          ...contentOf(toLearn(line, line[branchPly])),
          chosen: [],
          setAtMs,
          source: 'suggestion',
          reached: reachGames,
        },
        worth: UPTAKE * unpreparedCost(player, line[branchPly].before, reach),
      }))
  );
}

/** With the repertoire's present move and the games' present counts. Nothing if the player has since chosen otherwise. */
export function presentTask<T extends Unsaved<LearningTask>>(player: CoachedPlayer, task: T): T | undefined {
  const { judge, repertoire } = player;
  const { finding, source } = task;
  const san = finding && wantedSan(finding);
  const lines = task.cards.flatMap((card) => {
    const line = lineOf(card.moves);
    const answer = judge.tentatively(() => repertoire.plyAfter(line));
    return answer && (san ?? plainSan(answer)) === plainSan(answer) ? { card, line, answer } : [];
  });
  if (lines.length === 0) return undefined;
  const [{ line, answer }] = lines;
  if (source === 'suggestion' && repertoire.rulesOut(nextPly(line, task.moves[line.length])))
    return undefined;
  const present = { ...task, moves: movesOf([...line, answer]), cards: lines.map(({ card }) => card) };
  if (finding?.kind !== 'position') return present;
  const played = nextPly(line, finding.moves[line.length]);
  const correction = judge.tentatively(() => correctionOf(player, line, played));
  // Its games may all have left the window.
  if (!correction || correction.times === 0) return correction && present;
  return { ...present, reached: correction.reached, finding: { ...finding, times: correction.times } };
}

/** A task of an earlier week is told as it was, unless the player has since chosen another move there. */
export function pastTask<T extends Unsaved<LearningTask>>(player: CoachedPlayer, task: T): T | undefined {
  const { line, branchPly } = subjectOfTask(task);
  return player.judge.tentatively(() => player.repertoire.rulesOut(line[branchPly]))
    ? presentTask(player, task)
    : task;
}
