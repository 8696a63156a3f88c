import type { Accuracy, ChanceAfterTen } from '../coach/player/accuracy.js';
import type { EngineState } from '../coach/player/sample.js';
import { round } from '../stats/describe.js';
import type { WithMargin } from '../stats/margin.js';
import { type RichText, rich, type Span, strong } from './reply.js';
import { counted, percent } from './words.js';

/** Closer than this to an even game is level, however many games show it. */
const LEVEL = 0.04;

export function inHundredths(chance: number): string {
  return (100 * chance).toFixed(1);
}

/** As it is shown, so that the figures bear out the words. */
function shown(chance: number): number {
  return Number(inHundredths(chance));
}

function shownExcess({ loss, peerLoss }: Accuracy): number {
  return round(shown(loss.value) - shown(peerLoss.value), 1);
}

function standingWords(accuracy: Accuracy): string {
  const { value, margin } = accuracy.excess;
  if (Math.abs(value) <= margin || Math.abs(shownExcess(accuracy)) <= shown(margin)) return 'level with';
  return value < 0 ? 'better than' : 'behind';
}

function changeWords({ change }: Accuracy): string {
  if (!change) return '';
  const direction = change.by < 0 ? 'Better' : 'Worse';
  const shift =
    Math.abs(change.by) <= change.margin ? 'Steady' : `${direction} by ${inHundredths(Math.abs(change.by))}`;
  return ` ${shift} since last month (${counted(change.recentGames, 'game')} against ${change.earlierGames}${change.hasOlderGames ? ' older ones' : ''}).`;
}

export function accuracyLead(accuracy: Accuracy): Span {
  return strong(`Opening accuracy: ${standingWords(accuracy)} your opponents.`);
}

export function accuracyText(accuracy: Accuracy): RichText {
  const { games, loss, peerLoss, excess } = accuracy;
  return rich`${accuracyLead(accuracy)} On moves 1–12 you give up ${inHundredths(loss.value)}% of winning chances a move, and they ${inHundredths(peerLoss.value)}%: a difference of ${Math.abs(shownExcess(accuracy)).toFixed(1)} ± ${inHundredths(excess.margin)} (${counted(games, 'game')}).${changeWords(accuracy)}`;
}

/** How the player stands. A difference within its margin counts as none. */
export function stanceWord({ value, margin }: WithMargin): 'better' | 'worse' | 'level' {
  if (Math.abs(value - 0.5) <= Math.max(LEVEL, margin)) return 'level';
  return value > 0.5 ? 'better' : 'worse';
}

/** It would not be level, but for its margin. */
export function isUnclear(chance: WithMargin): boolean {
  return stanceWord(chance) !== stanceWord({ ...chance, margin: 0 });
}

/** `worse after move 10 (41%)`. */
export function afterTenText(chance: ChanceAfterTen): RichText {
  const word = stanceWord(chance);
  const level = isUnclear(chance) ? 'unclear' : 'about level';
  return rich`${strong(word === 'level' ? level : word)} after move 10 (${percent(chance.value)})`;
}

/** Nothing if every game is scanned and the engine is done. */
export function scanText(engine: EngineState, scanned: number, games: number): RichText | undefined {
  const share = `${scanned.toLocaleString('en')} of ${counted(games, 'game')}`;
  if (engine === 'working')
    return scanned < games
      ? rich`Stockfish has been through ${share}; this reply will be updated.`
      : rich`Stockfish is checking what it found; this reply will be updated.`;
  if (scanned >= games) return undefined;
  if (engine === 'absent')
    return rich`The bot's engine is off, so only moves in common positions are judged.`;
  return engine === 'failed'
    ? rich`Stockfish has stopped answering after ${share}: ask again in a few minutes.`
    : rich`Stockfish has been through ${share} so far.`;
}
