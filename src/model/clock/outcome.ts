import { z } from 'zod';
import { type Centipawns, winningChance } from '../../chess/evaluation.js';
import type { Game } from '../../games/game.js';
import { berserkSides, clocksLeft } from '../../games/moveTimes.js';
import { pointsFor, type UsableGame } from '../../games/usable.js';
import { clamp, round, sum } from '../../stats/describe.js';
import { dot } from '../../stats/linear.js';
import { fitLogistic, Observations, sigmoid } from '../../stats/logistic.js';
import { hasClocks } from './playerClock.js';

const situationSchema = z.object({
  centipawns: z.number(),
  ownSeconds: z.number(),
  otherSeconds: z.number(),
  incrementSeconds: z.number(),
  ply: z.number(),
});

/** A position and both clocks, seen from one side. */
export type Situation = Readonly<z.infer<typeof situationSchema>>;

/** An increment is worth about this many moves' worth of clock. */
const INCREMENTS = 10;
const AMPLE_SECONDS = 600;

// The scales of the features. Fitted weights depend on them, so they are part of the model's format.
const DECISIVE_PAWNS = 10;
const LEAD_PAWNS = 5;
const EDGE_PAWNS = 2;
const LEAST_MATE_CENTIPAWNS = 5000;
const CONVERSION_SECONDS = 25;
const SCRAMBLE_SECONDS = 10;
const LATE_PLY = 100;

/**
 * Every feature changes sign when the sides are swapped, so the two sides' scores add up to one; and
 * each rises with the eval or the clock, so that with positive weights neither can ever hurt.
 */
function featuresOf({ centipawns, ownSeconds, otherSeconds, incrementSeconds, ply }: Situation): number[] {
  const [own, other] = [ownSeconds, otherSeconds].map(
    (seconds) => 1 + seconds + INCREMENTS * incrementSeconds,
  );
  const pawns = clamp(centipawns / 100, -DECISIVE_PAWNS, DECISIVE_PAWNS);
  const lead = pawns / LEAD_PAWNS;
  const edge = Math.tanh(pawns / EDGE_PAWNS);
  const mate = Math.abs(centipawns) > LEAST_MATE_CENTIPAWNS ? Math.sign(centipawns) : 0;
  const ratio = Math.log(own / other);
  // A lead is only worth what its owner has time to convert.
  const leaderTime = 1 - Math.exp(-(centipawns > 0 ? own : other) / CONVERSION_SECONDS);
  const lateness = Math.min(ply, LATE_PLY) / LATE_PLY;
  return [
    lead * leaderTime,
    lead * leaderTime * lateness,
    edge * leaderTime,
    mate,
    ratio,
    ratio * (1 - lateness),
    Math.exp(-other / SCRAMBLE_SECONDS) - Math.exp(-own / SCRAMBLE_SECONDS),
  ];
}

const FEATURE_COUNT = 7;

export const outcomeSchema = z.object({
  games: z.int().positive(),
  weights: z.array(z.number()).length(FEATURE_COUNT),
});

export type OutcomeModel = z.infer<typeof outcomeSchema>;

/** Without a fitted model, this is Lichess's formula, which ignores the clocks. */
export function expectedScore(model: OutcomeModel | undefined, situation: Situation): number {
  return model
    ? sigmoid(dot(featuresOf(situation), model.weights))
    : winningChance(situation.centipawns as Centipawns);
}

export function withoutClocks(situation: Situation): Situation {
  return { ...situation, ownSeconds: AMPLE_SECONDS, otherSeconds: AMPLE_SECONDS };
}

/** White's situation after each ply, null without an eval. Unknown clocks count as ample. */
export function situationsOf(game: Game): (Situation | null)[] {
  const left = hasClocks(game) ? clocksLeft(game) : [];
  const berserk = berserkSides(game);
  const incrementSeconds = berserk.white || berserk.black ? 0 : (game.timeControl?.incrementSeconds ?? 0);
  const clocks: (number | null)[] = [left[0] ?? null, left[1] ?? left[0] ?? null];
  return game.moves.map((_, ply) => {
    clocks[ply % 2] = left[ply] ?? clocks[ply % 2];
    const centipawns = game.evals?.[ply] ?? null;
    const [white, black] = clocks;
    if (centipawns === null) return null;
    const isKnown = white !== null && black !== null;
    return {
      centipawns,
      ownSeconds: isKnown ? white : AMPLE_SECONDS,
      otherSeconds: isKnown ? black : AMPLE_SECONDS,
      incrementSeconds,
      ply,
    };
  });
}

/** Each second of one's own clock in pawns, when the position is level and both have `seconds`. */
export function priceOfSecond(model: OutcomeModel, seconds: number, incrementSeconds: number): number {
  const level: Situation = {
    centipawns: 0,
    ownSeconds: seconds,
    otherSeconds: seconds,
    incrementSeconds,
    ply: 60,
  };
  const gain = (change: Partial<Situation>): number => expectedScore(model, { ...level, ...change }) - 0.5;
  return gain({ ownSeconds: seconds + 1 }) / gain({ centipawns: 100 });
}

/** The clock at which a lead is cancelled, when the other side has `otherSeconds` and there is no increment. */
export function breakEvenSeconds(model: OutcomeModel, centipawns: number, otherSeconds: number): number {
  let ownSeconds = 0;
  while (
    ownSeconds < AMPLE_SECONDS &&
    expectedScore(model, { centipawns, ownSeconds, otherSeconds, incrementSeconds: 0, ply: 70 }) < 0.5
  )
    ownSeconds += 0.5;
  return ownSeconds;
}

export const scoredGameSchema = z.object({
  /** Tells games apart, to split them into folds. */
  print: z.number(),
  hasSiteEvals: z.boolean(),
  whitePoints: z.number(),
  situations: z.array(situationSchema),
});

/** What is kept of a timed game with evals. */
export type EvaluatedGame = z.infer<typeof scoredGameSchema>;

export function scoredGameOf(game: UsableGame, print: number): EvaluatedGame {
  const situations = situationsOf(game).filter((situation) => situation !== null);
  return {
    print,
    hasSiteEvals: game.site === 'lichess',
    whitePoints: pointsFor(game.result, 'white'),
    situations,
  };
}

const MIN_FITTED_GAMES = 200;

export function fitOutcome(games: readonly EvaluatedGame[]): OutcomeModel | undefined {
  if (games.length < MIN_FITTED_GAMES) return undefined;
  const examples = new Observations(FEATURE_COUNT, sum(games.map(({ situations }) => situations.length)));
  for (const { situations, whitePoints } of games)
    for (const situation of situations) examples.add(featuresOf(situation), whitePoints);
  const weights = fitLogistic(examples, 20);
  return { games: games.length, weights: weights.map((weight) => round(weight, 4)) };
}
