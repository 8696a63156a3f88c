import type { Move } from '../../../chess/move.js';
import type { BriefFinding } from '../../findings/brief.js';
import type { StoredCard } from '../deck.js';
import type { ClockTask } from './clockTask.js';

/** A move to learn. */
export interface LearningTask {
  readonly kind: 'learn';
  readonly source: 'mistake' | 'gap' | 'suggestion';
  /** Up to and with that move. A theme has those of its clearest example. */
  readonly moves: readonly Move[];
  readonly cards: readonly StoredCard[];
  /** The player's games that have reached the position, when the plan was made. */
  readonly reached: number;
  readonly finding?: BriefFinding & { readonly id: string };
}

export interface DrillTask {
  readonly kind: 'drill';
  readonly days: number;
}

/** The database stores these, so their fields keep their names. */
export type Task = LearningTask | DrillTask | ClockTask;

/** A task, and the real points in 100 games that it is likely to win. */
export interface Valued<T extends Task = Task> {
  readonly task: T;
  readonly worth: number;
}

/** The same for the same work. */
export function taskKey(task: Task): string {
  if (task.kind === 'drill') return task.kind;
  return task.kind === 'clock' ? task.habit : String(task.cards[0].position);
}
