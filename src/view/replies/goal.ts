import { openingNameOf } from '../../chess/line.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import { type GoalProgress, type GoalStatus, goalId } from '../../coach/training/goal.js';
import { briefName, MIN_PERCENT_GAMES, movesSpan, resultsText } from '../lineWords.js';
import { type Button, code, type Embed, type Reply, type RichText, rich, strong } from '../reply.js';
import { learntWords } from '../taskWords.js';
import { colourName, counted, percent } from '../words.js';
import { clashesText } from './clash.js';
import { drillButton } from './drill.js';
import { buttonsHolding } from './lineButtons.js';
import { openButton } from './openButtons.js';

/** With `set`, a coach is first asked whom it is for. */
export function goalButtons(
  label: string,
  subject: LineToLearn,
  word: 'set' | 'own' | 'take' = 'set',
): Button[] {
  return buttonsHolding(subject, (words) => ({
    label,
    command: 'goal',
    state: [word, subject.colour, ...words],
    isInPlace: word === 'take',
  }));
}

function goalName({ name, colour }: Pick<GoalProgress, 'name' | 'colour'>): string {
  return `${briefName(name)} as ${colourName(colour)}`;
}

function triesText({ visits: { came: chances }, results }: GoalProgress): RichText {
  if (!results)
    return chances > 0
      ? rich`not tried yet, in ${counted(chances, 'chance')}`
      : rich`it has not come up since you set it`;
  // A count of points comes without its expectation, which a goal is judged by.
  const scored =
    results.games >= MIN_PERCENT_GAMES
      ? resultsText(results)
      : rich`${resultsText(results)} (${percent(results.score)}, expected ${percent(results.expected)})`;
  return rich`tried in ${results.games} of ${counted(chances, 'chance')}, scoring ${scored}`;
}

const VERDICTS: Record<GoalProgress['verdict'], string> = {
  working: ' It is working.',
  failing: ' That is worse than bad luck explains, so review those games.',
  open: ' That is within chance of what was expected.',
};

export function goalAside(progress: GoalProgress): Pick<Reply, 'aside'> {
  return {
    aside: rich`${strong('Your goal')}, ${goalName(progress)} ${movesSpan(progress.line)}: ${triesText(progress)}.`,
  };
}

function replacedText({ colour, line, branchPly }: LineToLearn): RichText {
  const name = goalName({ name: openingNameOf(line), colour });
  return rich`This replaces your goal ${name}, ${movesSpan(line.slice(0, branchPly + 1))}.`;
}

export function goalReply(status: GoalStatus | undefined): Reply {
  if (!status) return NO_GOAL;
  const { goal, isLinked, clashes, replaced } = status;
  const sharing = goal.isShared
    ? 'The weekly post shows it in servers whose leaderboard you are on.'
    : 'The weekly post does not show it.';
  const button = (label: string, action: string): Button => ({
    label,
    command: 'goal',
    state: [action, goalId(goal)],
    isInPlace: true,
  });
  return {
    isPrivate: true,
    text: replaced && replacedText(replaced),
    embeds: [
      {
        title: `Your goal: ${goalName(goal)}`,
        paragraphs: [
          rich`${movesSpan(goal.line)}: ${triesText(goal)}.${goal.results ? VERDICTS[goal.verdict] : ''}`,
          ...(goal.learnt > 0 ? [[`${learntWords(goal)}.`]] : []),
          ...(clashes.length > 0 ? [rich`${clashesText(clashes)} That has the say for now.`] : []),
          ...(isLinked ? [] : [rich`Use ${code('/link')} so that your games with it are counted.`]),
          [sharing],
        ],
      },
    ],
    buttons: [
      { ...drillButton('Drill it', 'goal'), isMain: true },
      goal.isShared ? button('Stop sharing', 'hide') : button('Share in the weekly post', 'share'),
      button('Drop it', 'drop'),
      ...(replaced ? goalButtons('Go back to the old goal', replaced, 'own') : []),
    ],
  };
}

const NO_GOAL: Reply = {
  text: rich`You have no goal. Press ${strong('Make it my goal')} under a suggestion or a mistake.`,
  buttons: [{ ...openButton('Suggest a line', 'suggest'), isMain: true }, openButton('Mistakes', 'mistakes')],
};

const LISTED_GOALS = 8;

/** Those with the most tries. */
export function goalsEmbed(goals: readonly { name: string; progress: GoalProgress }[]): Embed {
  const busiest = goals.toSorted(
    (a, b) => (b.progress.results?.games ?? 0) - (a.progress.results?.games ?? 0),
  );
  return {
    title: 'Goals',
    paragraphs: busiest
      .slice(0, LISTED_GOALS)
      .map(({ name, progress }) => rich`${strong(name)}, ${goalName(progress)}: ${triesText(progress)}.`),
    footer: goals.length > LISTED_GOALS ? `And ${goals.length - LISTED_GOALS} more` : undefined,
  };
}
