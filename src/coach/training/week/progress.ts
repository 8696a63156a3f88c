import { lineOf, makePly, pliesBy } from '../../../chess/line.js';
import type { BriefFinding } from '../../findings/brief.js';
import type { Mended } from '../../findings/mended.js';
import { plainSan } from '../../findings/theme.js';
import { LIMITS } from '../../judge.js';
import { OPENING_PLIES } from '../../player/graphs.js';
import type { SampledGame } from '../../player/sample.js';
import type { Scans } from '../../player/scan.js';
import type { StoredCard } from '../deck.js';
import { type Visits, visitsIn, visitsTo } from '../visits.js';
import { type ClockMeasure, type ClockTask, clockMeasure, isOnTarget } from './clockTask.js';
import type { DrillTask, LearningTask, Task } from './task.js';

/** How far a task has come. The database stores these, so their fields keep their names. */
export type TaskProgress = { readonly isDone: boolean } & (
  | (LearningTask & { readonly isLearnt: boolean; readonly visits: Visits; readonly isMended: boolean })
  | (DrillTask & { readonly practised: number })
  | (ClockTask & { readonly measure: ClockMeasure })
);

/** What the member has done since the plan was made. */
export interface Activity {
  readonly games: readonly SampledGame[];
  readonly scans: Scans;
  readonly practisedDays: number;
  /** How many of the cards they have answered rightly. */
  readonly learntAmong: (cards: readonly StoredCard[]) => number;
  readonly mended: readonly Mended[];
}

/** Whether the task is about a move in many positions of an opening. */
export function isAboutTheme({ finding }: LearningTask): boolean {
  return finding?.kind === 'missedMove' || finding?.kind === 'unpunished';
}

/** The games of the theme's opening in which the quick search wanted its move. */
function visitsToTheme({ colour, moves, san }: BriefFinding, { games, scans }: Activity): Visits {
  const inOpening = games.filter(
    (each) => each.colour === colour && moves.every((move, ply) => each.game.moves[ply] === move),
  );
  return visitsIn(
    scans(inOpening).map(({ played: { game }, bestLines, losses }) =>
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

export function taskProgress(task: Task, activity: Activity): TaskProgress {
  const { games, practisedDays, learntAmong, mended } = activity;
  if (task.kind === 'drill') return { ...task, practised: practisedDays, isDone: practisedDays >= task.days };
  if (task.kind === 'clock') {
    const measure = clockMeasure(task, games);
    return { ...task, measure, isDone: isOnTarget(task, measure) };
  }
  const { cards, finding } = task;
  const visits = finding && isAboutTheme(task) ? visitsToTheme(finding, activity) : visitsTo(cards, games);
  const isLearnt = learntAmong(cards) === cards.length;
  const isPlayed = !isAboutTheme(task) && visits.came > 0 && visits.played === visits.came;
  const isMended =
    finding?.kind === 'position' && mended.some(({ position }) => position === cards[0].position);
  return { ...task, visits, isLearnt, isMended, isDone: isLearnt || isPlayed };
}
