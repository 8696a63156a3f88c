import { opposite } from '../../chess/colour.js';
import type { Guess } from '../../coach/prep/prediction.js';
import type { Preparation } from '../../coach/prep/prep.js';
import type { Target } from '../../coach/prep/targets.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { mistakeJson } from './mistakes.js';
import { correctionJson, countsJson, gameRefJson, lineResultsJson, sansOf } from './shared.js';

function guessJson({ line, next, probability }: Guess): object {
  return {
    colour: next.before.colourToMove,
    moves: sansOf(line),
    next: next.san,
    probability: round(probability, 3),
  };
}

function targetJson({ mistake, answer, route, games, gambit }: Target): object {
  const { times, reached } = mistake;
  return {
    ...mistakeJson(mistake),
    answer: answer.san,
    probability: round(route.chance, 3),
    detours: sansOf(route.detours),
    times,
    reached,
    gambit,
    games: games.map(gameRefJson),
  };
}

function preparationJson({
  colour,
  lines,
  change,
  targets,
  weakLine,
  dangers,
  clock,
  isThin,
}: Preparation): object {
  return {
    colour,
    opponentColour: opposite(colour),
    isThin,
    lines: lines.map(({ line, name, chance, games, warning }) => ({
      moves: sansOf(line),
      name,
      probability: round(chance, 3),
      times: games.length,
      warning: warning && correctionJson(warning),
    })),
    change: change && { moves: sansOf(change.line), now: change.now.san, before: change.before.san },
    targets: targets.map(targetJson),
    weakLine: weakLine && lineResultsJson(weakLine),
    dangers: dangers.map(({ line, chance, gambit, pitfall, answer }) => ({
      moves: sansOf(line),
      probability: round(chance, 3),
      gambit,
      pitfall: pitfall?.san,
      answer: answer.san,
    })),
    clock: clock?.kind,
  };
}

export function prepJson(
  guesses: readonly Guess[],
  preparations: readonly Preparation[],
  hasPlayer: boolean,
): object {
  return {
    opponent: preparations[0].opponent,
    games: countsJson(preparations[0].games),
    expect: guesses.map(guessJson),
    targets: rankBy(
      preparations.flatMap(({ targets }) => targets),
      ({ worth }) => worth,
    ).map(targetJson),
    plan: hasPlayer ? preparations.map(preparationJson) : undefined,
  };
}
