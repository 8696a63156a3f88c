import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import type { Change, Shift } from '../../coach/player/change.js';
import type { PeerGroup } from '../../coach/player/peerGroup.js';
import type { Standing } from '../../model/fitness/fitness.js';
import { round } from '../../stats/describe.js';
import { accuracyLead, accuracyText, scanText } from '../accuracyWords.js';
import { code, type Reply, type RichText, rich, strong, type Verbosity } from '../reply.js';
import { counted, peersName } from '../words.js';

/** A percentile nearer the middle than this is ordinary, however sure it is. */
const NOTABLE_PERCENTILES = 15;

function fitnessLead(fitness: number, { percentile, interval: [low, high], peerFitness }: Standing): string {
  const isNotable = Math.abs(percentile - 50) >= NOTABLE_PERCENTILES;
  if (isNotable && low > 50 && fitness > peerFitness)
    return 'Your openings are more specialised than your peers’.';
  if (isNotable && high < 50 && fitness < peerFitness)
    return 'Your openings are less specialised than your peers’.';
  return 'Your openings are about as specialised as your peers’.';
}

function fitnessText({ fitness, standing }: RepertoireReport, form: Verbosity): RichText {
  const figure = `Opening fitness ${Math.round(fitness)}`;
  if (form === 'brief')
    return rich`${figure}, against ${standing ? `${Math.round(standing.peerFitness)} for ${peersName(standing.peers)}` : '50 for the average player'}.`;
  return standing
    ? rich`${strong(fitnessLead(fitness, standing))} ${figure}, against ${Math.round(standing.peerFitness)} for ${peersName(standing.peers)}.`
    : rich`${strong(figure)}: how specialised your openings are, against 50 for the average player.`;
}

function ratingComparison({ basis, rating }: PeerGroup, value: number, margin: number): string {
  if (basis !== 'rating') return 'chooses your peers, since your ratings are not from Lichess';
  if (Math.abs(value - rating) <= margin) return `fits your rating of ${rating}`;
  return `is well ${value > rating ? 'above' : 'below'} your rating of ${rating}`;
}

function strengthParagraphs(
  { strength, level, levelInterval, peerGroup }: RepertoireReport,
  form: Verbosity,
): RichText[] {
  if (level === null || levelInterval === null) return [];
  const { value, margin } = strength ?? { value: level, margin: levelInterval[1] - level };
  const [lead, name] = strength
    ? ['You play the opening like', 'strength']
    : ['Your first moves look like those of', 'opening level'];
  const comparison = form === 'full' ? ` That ${name} ${ratingComparison(peerGroup, value, margin)}.` : '';
  return [rich`${strong(`${lead} a Lichess ${round(value, -1)}.`)}${comparison}`];
}

function shiftWords({ by, margin }: Shift, step: number): string {
  return Math.abs(by) <= margin
    ? 'steady'
    : `${by > 0 ? 'up' : 'down'} ${step * Math.round(Math.abs(by) / step)}`;
}

function changeText(change: Change | undefined): RichText {
  if (!change) return rich`There are too few games to compare with last month.`;
  const level = change.level ? `, level ${shiftWords(change.level, 10)}` : '';
  return rich`Since last month: fitness ${shiftWords(change.fitness, 1)}${level} (${counted(change.recentGames, 'game')} against ${change.earlierGames} before).`;
}

function accuracyParagraphs({ accuracy, engine, games }: RepertoireReport, form: Verbosity): RichText[] {
  const scan = scanText(engine, accuracy?.games ?? 0, games.used);
  if (accuracy)
    return [form === 'full' ? accuracyText(accuracy) : [accuracyLead(accuracy)], ...(scan ? [scan] : [])];
  if (engine === 'absent') return [];
  return [
    engine && scan
      ? scan
      : rich`Your opening accuracy will stand here once ${code('/mistakes')} has been through your games.`,
  ];
}

/** In full, each says what it means, and has one comparison. */
export function figureParagraphs(report: RepertoireReport, form: Verbosity): RichText[] {
  return [
    ...strengthParagraphs(report, form),
    ...accuracyParagraphs(report, form),
    fitnessText(report, form),
    ...(report.change && form === 'full' ? [changeText(report.change)] : []),
  ];
}

function rangeWords(ends: readonly number[], decimals: number = 0): string {
  return ends.map((end) => round(end, decimals)).join('–');
}

function fitnessMethod({ fitness, fitnessInterval, standing }: RepertoireReport): RichText {
  const rank = standing ? ` You are above ${standing.percentile}% of ${peersName(standing.peers)}.` : '';
  return rich`${strong(`Fitness ${Math.round(fitness)}`)} (${rangeWords(fitnessInterval)}). An opening counts for more if only players with a wide repertoire get it. The average player has 50, and stronger ones tend to have more, so one figure is high for a beginner and low for an expert.${rank} It is not playing strength: do not change a sound opening to raise it.`;
}

function ratingMethods({ level, levelInterval, strength }: RepertoireReport): RichText[] {
  if (level === null || levelInterval === null) return [];
  const ofLevel = rich`${strong(`Level ${round(level, -1)}`)} (${rangeWords(levelInterval, -1)}). The Lichess blitz rating of players who choose your first ten moves, whether those are good or not.`;
  if (!strength) return [ofLevel];
  const { value, margin, games } = strength;
  return [
    ofLevel,
    rich`${strong(`Strength ${round(value, -1)}`)} (${rangeWords([value - margin, value + margin], -1)}). The level, together with what you give up on moves 5–12 in your latest ${counted(games, 'game')}. Both lean towards 1500: a beginner reads too high, and a master too low.`,
  ];
}

export function methodReply(report: RepertoireReport): Reply {
  return {
    embeds: [
      {
        title: 'How it is measured',
        paragraphs: [
          ...ratingMethods(report),
          rich`${strong('Accuracy')}. Stockfish says how much of your winning chances each of your first 12 moves gave up. Your opponents in the same games are the comparison.`,
          fitnessMethod(report),
          rich`${strong('Scores')}. "Expected" is what your rating and your opponents' predict. A line is better or worse after move 10 only if it differs from an even game by more than chance.`,
          rich`${strong('The map')}. Two openings are linked if more players get both than chance would explain. The unplayed ones have the greatest share of their links among yours: they are near you, which does not make them good.`,
          changeText(report.change),
        ],
        footer:
          'The true figure, or for level and strength your Lichess rating, lies within the brackets 19 times in 20.',
      },
    ],
  };
}
