import { lineOf, makePly, pliesBy } from '../../../chess/line.js';
import { type BriefFinding, plainSan, wantedSan } from '../../findings/finding.js';
import type { Mended } from '../../findings/mended.js';
import { LIMITS } from '../../judge.js';
import { OPENING_PLIES } from '../../player/graphs.js';
import type { Scans, ScanWithLines } from '../../player/scan.js';
import { type Activity, isLearnt, type Progress, progressOf, type Visits, visitsIn } from '../assignment.js';
import { type ClockMeasure, type ClockTask, clockMeasure, isOnTarget } from './clockTask.js';
import type { DrillTask, LearningTask } from './tasks.js';

/** How far a task has come. The database stores these, so their fields keep their names. */
export type TaskProgress = { readonly isDone: boolean } & (
  | (LearningTask & Progress & { readonly isMended: boolean })
  | (DrillTask & { readonly practised: number })
  | (ClockTask & { readonly measure: ClockMeasure })
);

/** What the member has done since the plan was made. */
export interface WeekActivity extends Activity {
  readonly scans: Scans<ScanWithLines>;
  readonly practisedDays: number;
  readonly mended: readonly Mended[];
}

/** Whether the task is about a move in many positions of an opening. */
export function isAboutTheme({ finding }: Pick<LearningTask, 'finding'>): boolean {
  return finding !== undefined && wantedSan(finding) !== undefined;
}

/** The games of the theme's opening in which the quick search wanted its move. */
function visitsToTheme({ colour, moves, san }: BriefFinding, { games, scans }: WeekActivity): Visits {
  const inOpening = games.filter(
    (each) => each.colour === colour && moves.every((move, ply) => each.game.moves[ply] === move),
  );
  return visitsIn(
    scans(inOpening).map(({ sampled: { game }, bestLines, losses }) =>
      pliesBy(colour, lineOf(game.moves.slice(0, OPENING_PLIES)).slice(moves.length)).flatMap(
        ({ before, index, move }) => {
          const best = bestLines[index].at(0);
          if (best === undefined || plainSan(makePly(before, index, best)) !== san) return [];
          // A move that was as good is neither a miss nor a find.
          return move === best || losses[index] >= LIMITS.mistake ? move === best : [];
        },
      ),
    ),
  );
}

export function taskProgress(
  task: LearningTask | DrillTask | ClockTask,
  activity: WeekActivity,
): TaskProgress {
  const { games, practisedDays, mended } = activity;
  if (task.kind === 'drill') return { ...task, practised: practisedDays, isDone: practisedDays >= task.days };
  if (task.kind === 'clock') {
    const measure = clockMeasure(task, games);
    return { ...task, measure, isDone: isOnTarget(task, measure) };
  }
  const { cards, finding } = task;
  const progress = progressOf(task, activity);
  const visits = finding && isAboutTheme(task) ? visitsToTheme(finding, activity) : progress.visits;
  const isPlayed = !isAboutTheme(task) && visits.came > 0 && visits.played === visits.came;
  const isMended =
    finding?.kind === 'position' && mended.some(({ position }) => position === cards[0].position);
  return { ...task, ...progress, visits, isMended, isDone: isLearnt({ ...progress, cards }) || isPlayed };
}

/** A task that homework displaced counts only if it was done all the same. */
export function recapOf(tasks: readonly TaskProgress[], shown: number): TaskProgress[] {
  return tasks.filter(({ isDone }, i) => i < shown || isDone);
}
