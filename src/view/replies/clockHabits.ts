import type { ClockHabit } from '../../coach/clock/habits/index.js';
import type { LongThink } from '../../coach/clock/longThink.js';
import { correctionText, verdictText } from '../judgementWords.js';
import { answerSpan, briefName, movesSpan } from '../lineWords.js';
import { type RichText, rich } from '../reply.js';
import { clockTime, colourName, counted, percent, seconds } from '../words.js';

interface HabitWords {
  readonly headline: string;
  readonly evidence: RichText;
  readonly habit: string | RichText;
}

function longThinkText({ colour, line, name, games, seconds: own, peerSeconds }: LongThink): RichText {
  return rich` The thinking starts as ${colourName(colour)} in the ${briefName(name)}, after ${movesSpan(line)}: ${seconds(own)} against ${seconds(peerSeconds)}, in ${counted(games, 'game')}.`;
}

function longThinkAdvice({ usual, answer, warning }: LongThink): RichText {
  const earlier = warning ? rich` Better still, do not get there: ${correctionText(warning)}` : '';
  if (!answer)
    return rich`Work out your move there once, away from the board, and then play it at once.${earlier}`;
  if (answer.move === usual.ply.move)
    return rich`Your usual ${answerSpan(answer)} is ${usual.judgement.verdict === 'sound' ? 'sound' : 'your choice'}, so play it at once.${earlier}`;
  const doubt =
    usual.judgement.verdict === 'sound' ? '' : rich`Your usual ${verdictText(usual.ply, usual.judgement)} `;
  return rich`${doubt}Learn ${answerSpan(answer)}, and play it at once.${earlier}`;
}

/** `peers` names the group that move times are compared with; other habits are compared with the opponents. */
export function habitWords(finding: ClockHabit, peers: string): HabitWords {
  switch (finding.kind) {
    case 'slowOpening':
      return {
        headline: finding.longThink
          ? 'You are slow in openings that you know'
          : 'You are slow in the opening',
        evidence: rich`On moves 2–10 you take ${seconds(finding.seconds)} a move; ${peers} take ${seconds(finding.peerSeconds)}.${finding.longThink ? longThinkText(finding.longThink) : ''}`,
        habit: finding.longThink
          ? longThinkAdvice(finding.longThink)
          : 'Make plain developing moves quickly, and think once the pieces are out.',
      };
    case 'rushedMiddlegame':
      return {
        headline: 'You rush the middlegame',
        evidence: rich`On moves 11–30 you take ${seconds(finding.seconds)} a move; ${peers} take ${seconds(finding.peerSeconds)}.`,
        habit: 'From move 11, find a second candidate before you play the first.',
      };
    case 'slowMiddlegame':
      return {
        headline: 'The middlegame eats your clock',
        evidence: rich`On moves 11–30 you take ${seconds(finding.seconds)} a move; ${peers} take ${seconds(finding.peerSeconds)}.`,
        habit: 'When two quiet moves look equally good, play either.',
      };
    case 'evenPace':
      return {
        headline: 'You keep one pace, whatever the position',
        evidence: rich`Your three longest thinks take ${percent(finding.longest)} of your middlegame time; your opponents' take ${percent(finding.otherLongest)} (${counted(finding.games, 'game')}).`,
        habit: 'Play forced moves at once, and spend the savings on two or three real decisions.',
      };
    case 'copiedPace':
      return {
        headline: "You copy your opponent's pace",
        evidence: rich`Your time follows their last move's (correlation ${finding.correlation.toFixed(2)}) more than theirs follows yours (${finding.otherCorrelation.toFixed(2)}), in ${counted(finding.games, 'game')}.`,
        habit: 'After a quick reply, take your hand off the mouse and look at what changed.',
      };
    case 'timeInHand':
      return {
        headline: 'You lose with time in hand',
        evidence: rich`In ${counted(finding.games, 'game')} that you lost on the board, you still had ${clockTime(finding.seconds)} on average. Your opponents had ${clockTime(finding.otherSeconds)} when they lost (${finding.otherGames}).`,
        habit: 'When the position turns sharp, stop and spend that time.',
      };
    case 'timeTrouble': {
      const { lowSeconds, share, otherShare, flags, otherFlags, judgedFlags, winningFlags } = finding;
      const thrown =
        winningFlags > 0
          ? ` Of the ${judgedFlags} that an engine has seen, you were winning in ${winningFlags}: ${counted(winningFlags, 'point')} gone.`
          : '';
      return {
        headline: 'You get into time trouble',
        evidence: rich`You fall under ${clockTime(lowSeconds)} in ${percent(share)} of games, your opponents in ${percent(otherShare)}. You lost ${flags} on time and won ${otherFlags}.${thrown}`,
        habit: 'Look at both clocks every five moves, and speed up whenever you are behind.',
      };
    }
    case 'snapBlunders':
      return {
        headline: 'Your snap moves go wrong',
        evidence: rich`In ${counted(finding.games, 'analysed game')} you blundered ${counted(finding.blunders, 'time')} on a snap move, with time on the clock; your opponents did ${counted(finding.otherBlunders, 'time')}.`,
        habit: 'Before an obvious move, look once at every check and capture that it allows.',
      };
    case 'lowClockBlunders':
      return {
        headline: 'You blunder on a low clock',
        evidence: rich`In ${counted(finding.games, 'analysed game')} you blundered ${counted(finding.blunders, 'time')} with under ${clockTime(finding.lowSeconds)}; your opponents did ${counted(finding.otherBlunders, 'time')}.`,
        habit: 'Short of time, keep every piece defended and offer trades.',
      };
  }
}
