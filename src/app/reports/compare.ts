import { MIN_REPORT_GAMES, type Sample } from '../../coach/player/sample.js';
import { type Comparison, compare } from '../../coach/prep/compare.js';
import { Failure } from '../../problem.js';
import { type Analysis, coach, judged } from './analysis.js';

/** Gets a player's games, and tells `onStored` what is at hand if the rest is slow to come. */
export type SampleSource = (onStored: (sample: Sample) => void) => Promise<Sample>;

/** Two people may have one name, on two sites. */
function isOnePlayer(first: Sample, second: Sample): boolean {
  return first.name === second.name && first.played.at(0)?.game.site === second.played.at(0)?.game.site;
}

/** Both players' games wait their turns together. `onDraft` gets what can be said of those at hand. */
export async function comparePlayers(
  analysis: Analysis,
  sources: readonly [player: SampleSource, opponent: SampleSource],
  onDraft?: (draft: Comparison) => void,
): Promise<Comparison> {
  const atHand: (Sample | undefined)[] = [];
  const keep = (index: number, sample: Sample): Sample => {
    atHand[index] = sample;
    const [first, second] = atHand;
    const isLoading = atHand.some((each) => each?.shortfall?.kind === 'stillLoading');
    if (
      first &&
      second &&
      isLoading &&
      Math.min(first.played.length, second.played.length) >= MIN_REPORT_GAMES
    )
      onDraft?.(compare(coach(analysis, first), coach(analysis, second)));
    return sample;
  };
  const samples = await Promise.all(
    sources.map(async (source, i) => keep(i, await source((stored) => keep(i, stored)))),
  );
  if (isOnePlayer(samples[0], samples[1])) throw new Failure({ kind: 'ownOpponent', name: samples[1].name });
  const [player, opponent] = samples.map((sample) => coach(analysis, sample));
  return judged(analysis, () => compare(player, opponent));
}
