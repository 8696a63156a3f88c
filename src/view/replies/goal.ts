import { type Colour, moverAt } from '../../chess/colour.js';
import { makeLineCode } from '../../chess/lineCode.js';
import { replay } from '../../chess/replay.js';
import type { Goal, GoalProgress } from '../../coach/goal.js';
import { hashText } from '../../stats/random.js';
import { briefName, movesSpan, resultsLine } from '../lineWords.js';
import { type Button, type Card, code, type Line, line, type Reply, strong } from '../reply.js';
import { colourName, counted, percent } from '../words.js';
import { drillButton } from './drill.js';

/** What fits in a button's id beside its owner. */
const MAX_GOAL_PLIES = 24;

export function goalButton(
  label: string,
  colour: Colour,
  sans: readonly string[],
  branchPly: number,
): Button {
  const moves = makeLineCode(replay(sans.slice(0, MAX_GOAL_PLIES)).moves);
  return { label, command: 'goal', state: ['set', colour, String(branchPly), moves] };
}

function goalName({ name, colour }: GoalProgress): string {
  return `${briefName(name)} as ${colourName(colour)}`;
}

function triesLine({ colour, moves, chances, results }: GoalProgress): Line {
  // A weak line may end in the opponent's move, which the player cannot choose.
  const isChoice = moverAt(moves.length - 1) === colour;
  if (!results)
    return isChoice && chances > 0
      ? line`not tried yet, in ${counted(chances, 'chance')}`
      : line`it has not come up yet`;
  // A count of points comes without its expectation, which a goal is judged by.
  const scored =
    results.games >= 10
      ? resultsLine(results)
      : line`${resultsLine(results)} (${percent(results.score)}, expected ${percent(results.expected)})`;
  return isChoice
    ? line`tried in ${results.games} of ${counted(chances, 'chance')}, scoring ${scored}`
    : line`you score ${scored}`;
}

export function goalAside(progress: GoalProgress): Pick<Reply, 'aside'> {
  return {
    aside: line`${strong('Your goal')}, ${goalName(progress)} ${movesSpan(progress.moves)}: ${triesLine(progress)}.`,
  };
}

/** Stands for a goal in its buttons, so that those of an old card cannot act on a later one. */
export function goalMark({ colour, moves }: Goal): string {
  return hashText(`${colour} ${moves}`).toString(36);
}

export function goalReply(goal: Goal, progress: GoalProgress, isLinked: boolean): Reply {
  const { isShared } = goal;
  const counting = isLinked
    ? line`Practise it with ${code('/drill')}, and play it. ${code('/repertoire')} counts your games with it from the day you set it.`
    : line`Practise it with ${code('/drill')}. Use ${code('/link')} so that your games with it are counted.`;
  const sharing = isShared
    ? 'The weekly post shows it in servers whose board you are on.'
    : 'The weekly post does not show it.';
  return {
    isPrivate: true,
    cards: [
      {
        title: `Your goal: ${goalName(progress)}`,
        lines: [line`${movesSpan(progress.moves)}: ${triesLine(progress)}.`, counting, [sharing]],
      },
    ],
    buttons: [
      drillButton('Drill it', 'start'),
      {
        label: isShared ? 'Stop sharing' : 'Share in the weekly post',
        command: 'goal',
        state: [isShared ? 'hide' : 'share', goalMark(goal)],
        isInPlace: true,
      },
      { label: 'Drop it', command: 'goal', state: ['drop', goalMark(goal)], isInPlace: true },
    ],
  };
}

export const NO_GOAL: Reply = {
  text: line`You have no goal. Press ${strong('Make it my goal')} under ${code('/suggest')}, or under a leak in ${code('/repertoire')}.`,
};

const LISTED_GOALS = 8;

/** Those with the most tries. */
export function goalsCard(goals: readonly { name: string; progress: GoalProgress }[]): Card {
  const busiest = goals.toSorted(
    (a, b) => (b.progress.results?.games ?? 0) - (a.progress.results?.games ?? 0),
  );
  return {
    title: 'Goals',
    lines: busiest
      .slice(0, LISTED_GOALS)
      .map(({ name, progress }) => line`${strong(name)}, ${goalName(progress)}: ${triesLine(progress)}.`),
    footer: goals.length > LISTED_GOALS ? `And ${goals.length - LISTED_GOALS} more` : undefined,
  };
}
