import { z } from 'zod';
import { type ClockModel, clockError, clockGroupFor } from '../clock/clock.js';
import { findScore, type Scorecard } from '../eval/scorecard.js';
import { type Model, PART_NAMES, type PartName } from '../model.js';
import { renewedTheory } from '../openings/theory.js';

export const verdictSchema = z.object({
  part: z.enum(PART_NAMES),
  outcome: z.enum(['replaced', 'worse', 'too little data']),
  measure: z.string(),
  active: z.number().optional(),
  candidate: z.number().optional(),
});

export type Verdict = z.infer<typeof verdictSchema>;

/** A model, and how it did on the held-out players. */
export interface ScoredModel {
  readonly model: Model;
  readonly evaluation: Scorecard;
}

interface Part {
  readonly measure: string;
  readonly isBetterHigh: boolean;
  /** Nothing if there is too little to judge by. */
  readonly merit: (
    scoredModel: ScoredModel,
    rival: ScoredModel,
    heldOutClocks: ClockModel,
  ) => number | undefined;
  /** The ids of its scores start so. */
  readonly scores: string;
  readonly take: (active: Model, candidate: Model) => Partial<Model>;
}

const MIN_HELD_OUT_PLAYERS = 30;

function scored(id: string): Part['merit'] {
  return ({ evaluation }: ScoredModel): number | undefined => {
    const score = findScore(evaluation.scores, id);
    return score && score.players >= MIN_HELD_OUT_PLAYERS ? score.value : undefined;
  };
}

const PARTS: Record<PartName, Part> = {
  forecast: {
    measure: 'best F1',
    isBetterHigh: true,
    merit: scored('forecast.online.f1'),
    scores: 'forecast.online.',
    take: (active, { online, map, codes }) =>
      active.map.pool === 'online' && map.pool === 'online' ? { online, map, codes } : { online },
  },
  fitness: {
    measure: 'Spearman with blitz rating',
    isBetterHigh: true,
    merit: scored('fitness.blitz'),
    scores: 'fitness.',
    take: (active, { fitness, repertoires }) => ({
      fitness,
      repertoires: active.repertoires.map(
        (old) => (old.from && repertoires.find(({ from }) => from === old.from)) || old,
      ),
    }),
  },
  level: {
    measure: 'error in rating points',
    isBetterHigh: false,
    merit: scored('level.error'),
    scores: 'level.',
    take: (_, { level }) => ({ level }),
  },
  peers: {
    measure: 'bits of surprise a move',
    isBetterHigh: false,
    merit: scored('peers.moves'),
    scores: 'peers.',
    take: (active, { peers, expectation, theory }) => ({
      peers,
      expectation,
      theory: renewedTheory(active.theory, theory),
    }),
  },
  clock: {
    measure: 'relative error of mean move times',
    isBetterHigh: false,
    merit: ({ model }, rival, heldOutClocks) => clockError(model.clock, rival.model.clock, heldOutClocks),
    scores: 'clock.',
    take: ({ clock: old }, { clock }) => {
      const lacking = old.groups.filter(
        ({ timeControl, from = 0 }) => !clockGroupFor(clock, timeControl, from),
      );
      const paper = {
        weak: clock.paper.weak ?? old.paper.weak,
        strong: clock.paper.strong ?? old.paper.strong,
      };
      return { clock: { groups: [...clock.groups, ...lacking], paper } };
    },
  },
  outcome: {
    measure: 'Brier score',
    isBetterHigh: false,
    merit: scored('outcome.brier'),
    scores: 'outcome.',
    take: (_, { outcome }) => ({ outcome }),
  },
  plans: {
    measure: 'share of plan moves made',
    isBetterHigh: true,
    merit: scored('plans.moves'),
    scores: 'plans.',
    take: (_, { plans }) => ({ plans }),
  },
  moves: {
    measure: 'bits of surprise a move',
    isBetterHigh: false,
    merit: scored('moves.surprise'),
    scores: 'moves.',
    take: (_, { moves }) => ({ moves }),
  },
};

function verdictOn(
  part: PartName,
  active: ScoredModel,
  candidate: ScoredModel,
  heldOutClocks: ClockModel,
): Verdict {
  const { measure, merit, isBetterHigh } = PARTS[part];
  const held = merit(active, candidate, heldOutClocks);
  const offered = merit(candidate, active, heldOutClocks);
  const scores = { measure, active: held, candidate: offered };
  if (offered === undefined) return { part, outcome: 'too little data', ...scores };
  const isWorse = held !== undefined && (isBetterHigh ? offered < held : offered > held);
  return { part, outcome: isWorse ? 'worse' : 'replaced', ...scores };
}

function withPart(model: Model, part: PartName, candidate: ScoredModel): Model {
  const { take, scores } = PARTS[part];
  const before = model.evaluation ?? { ...candidate.evaluation, scores: [], adoption: {} };
  return {
    ...model,
    ...take(model, candidate.model),
    refreshed: { ...model.refreshed, [part]: candidate.model.sources },
    evaluation: {
      ...before,
      scores: [
        ...before.scores.filter(({ id }) => !id.startsWith(scores)),
        ...candidate.evaluation.scores.filter(({ id }) => id.startsWith(scores)),
      ],
      adoption:
        part === 'forecast'
          ? { ...before.adoption, online: candidate.evaluation.adoption.online }
          : before.adoption,
    },
  };
}

/** The active model, with each part of the candidate that did no worse on the same held-out players. */
export function selectParts(
  active: ScoredModel,
  candidate: ScoredModel,
  heldOutClocks: ClockModel,
): { model: Model; verdicts: Verdict[] } {
  const verdicts = PART_NAMES.map((part) => verdictOn(part, active, candidate, heldOutClocks));
  const winners = verdicts.filter(({ outcome }) => outcome === 'replaced');
  return {
    model: winners.reduce((model, { part }) => withPart(model, part, candidate), active.model),
    verdicts,
  };
}
