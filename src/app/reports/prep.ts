import { Failure } from '../../base/problem.js';
import type { Colour } from '../../chess/colour.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { MIN_REPORT_GAMES, type Sample } from '../../coach/player/sample.js';
import { scanSteps } from '../../coach/player/scan.js';
import { DEFAULT_WINDOW } from '../../coach/player/window.js';
import { type Comparison, compare } from '../../coach/prep/compare.js';
import { predictorFor } from '../../coach/prep/prediction.js';
import { type Preparation, preparationFor, type Scouted, scoutSteps } from '../../coach/prep/prep.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import { type Analysis, coach, engineState, judged, type ScanProgress, scanOpenings } from './analysis.js';

const PREPARING_MS = 2 * 60_000;

/** Gets a player's games, and tells `onStored` what is at hand if the rest is slow to come. */
export type SampleSource = (onStored: (sample: Sample) => void) => Promise<Sample>;

/** What the caller has chosen says nothing of their opponent. */
export async function scoutOpponent(
  analysis: Analysis,
  caller: CoachedPlayer,
  sample: Sample,
): Promise<Scouted> {
  const plain = { chosen: {}, judge: caller.judge };
  await yieldToEventLoop();
  const whole = coach(analysis, sample, plain);
  await yieldToEventLoop();
  const recent = coach(analysis, { ...sample, games: sample.games.slice(0, DEFAULT_WINDOW) }, plain);
  await inSteps(scanSteps(recent.scans, recent.sample.games));
  return inSteps(scoutSteps(whole, recent));
}

/** Waits for the engine to scan the opponent's latest games, and to confirm what is found. */
export async function prepare(
  analysis: Analysis,
  caller: CoachedPlayer,
  colour: Colour,
  scouted: Scouted,
  onScan: (progress: ScanProgress) => void,
): Promise<Preparation> {
  await scanOpenings(analysis, scouted.recent, scouted.recent.sample.games, onScan);
  return judged(analysis, caller, () => preparationFor(caller, colour, scouted, engineState(analysis)), {
    budgetMs: PREPARING_MS,
  });
}

/** Two people may have one name, on two sites. */
function isOnePlayer(first: Sample, second: Sample): boolean {
  return first.name === second.name && first.games.at(0)?.game.site === second.games.at(0)?.game.site;
}

/**
 * Both players' games wait their turns together. `onDraft` gets what can be said of those at hand, and `withOlder`
 * adds the opponent's games that a preparation has already fetched.
 */
export async function comparePlayers(
  analysis: Analysis,
  sources: readonly [player: SampleSource, opponent: SampleSource],
  {
    onDraft,
    withOlder,
  }: {
    readonly onDraft?: (draft: Comparison) => void;
    readonly withOlder?: (sample: Sample) => Promise<Sample>;
  } = {},
): Promise<Comparison> {
  const comparing = (player: CoachedPlayer, latest: Sample, all: Sample = latest): (() => Comparison) => {
    const plain = { chosen: {}, judge: player.judge };
    const recent = coach(analysis, latest, plain);
    const opponent = all === latest ? recent : coach(analysis, all, plain);
    const predict = predictorFor(opponent);
    return () => compare(player, { player: opponent, recent, predict });
  };
  const atHand: (Sample | undefined)[] = [];
  const keep = (index: number, sample: Sample): Sample => {
    atHand[index] = sample;
    const [first, second] = atHand;
    const isLoading = atHand.some((each) => each?.shortfall?.kind === 'stillLoading');
    if (first && second && isLoading && Math.min(first.games.length, second.games.length) >= MIN_REPORT_GAMES)
      onDraft?.(comparing(coach(analysis, first), second)());
    return sample;
  };
  const [own, theirs] = await Promise.all(
    sources.map(async (source, i) => keep(i, await source((stored) => keep(i, stored)))),
  );
  if (isOnePlayer(own, theirs)) throw new Failure({ kind: 'ownOpponent', name: theirs.name });
  const player = coach(analysis, own);
  return judged(analysis, player, comparing(player, theirs, await withOlder?.(theirs)));
}
