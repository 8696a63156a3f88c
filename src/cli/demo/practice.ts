import { makeExercises, solved } from '../../app/exercises/make.js';
import type { Analysis } from '../../app/reports/analysis.js';
import { afterAction, answered, type SparringContext, screenOf } from '../../app/sparring/turn.js';
import { boardAfter } from '../../chess/fen.js';
import { movesOf } from '../../chess/line.js';
import type { Mix } from '../../coach/exercises/exercise.js';
import { markAnswer, type Solution } from '../../coach/exercises/solution.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { drawMove, humanMoves } from '../../coach/player/humanMoves.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { newGame, type SparringGame } from '../../coach/sparring/game.js';
import type { SparringScreen } from '../../coach/sparring/screen.js';
import { startAttempt } from '../../coach/training/attempt.js';
import { afterStep, type Today } from '../../coach/training/today/today.js';
import { rankBy } from '../../stats/group.js';
import { seededRandom } from '../../stats/random.js';
import { movesSpan } from '../../view/lineWords.js';
import { attemptReply } from '../../view/replies/attempt.js';
import { sparringReply } from '../../view/replies/sparring.js';
import { todayReply } from '../../view/replies/today.js';
import { type RichText, rich } from '../../view/reply.js';
import { type Beat, type Scene, type ScenePosition, toMove } from './scene.js';

const SEEDS = { exercise: 3, sparring: 1 };
const SPARRED_MOVES = { first: 4, afterMistake: 2 };
/** A tactic needs no knowledge of the opening, so a stranger can solve it. */
const TACTICS: Mix = { punish: 1, defend: 0, safety: 1, plan: 0, natural: 0 };
const MADE_EXERCISES = 2;

const ONE_STEP: Today = {
  day: 1,
  madeAtMs: 0,
  steps: [{ kind: 'exercise', id: 0 }],
  results: [],
  isHinted: false,
  taps: 0,
  streak: { days: 0, lastDay: 0 },
};

function winsSomething({ exercise, merits }: Solution): boolean {
  return exercise.kind === 'punish' && 'won' in merits[0];
}

/** Clearest is an answer that wins something, and next one that avoids a loss. */
function clarityOf(solution: Solution): number {
  const fault = solution.trick?.explanation().faults.at(0);
  return winsSomething(solution) ? 2 : Number(fault !== undefined && 'won' in fault);
}

/** Where the point is to avoid a move, only the screen after a miss gives all of the reason. */
function answerBeat({ judge }: CoachedPlayer, solution: Solution): Beat {
  const { line, answer, trick } = solution;
  const given = trick && !winsSomething(solution) ? trick.played : answer;
  const feedback = { kind: 'exercise', solution, ...markAnswer(judge, solution, given.move) } as const;
  const isRight = given === answer;
  const today = afterStep(
    ONE_STEP,
    { kind: 'exercise', moves: movesOf([...line, answer]), isRight, isNew: true },
    0,
  );
  return {
    name: 'answer',
    narration: isRight
      ? rich`The player finds it.`
      : rich`The player misses it, even with a hint, and is shown why.`,
    reply: todayReply(
      isRight
        ? { kind: 'end', version: 0, today, right: feedback, due: 0, isEngineOff: false }
        : { kind: 'miss', version: 0, today, feedback },
    ),
  };
}

function exerciseBeats(player: CoachedPlayer, solution: Solution): Beat[] {
  const { line } = solution;
  const question = {
    name: 'exercise',
    narration: rich`Each day brings a few fresh positions from the player's own openings. Try this one, after ${movesSpan(line)}.`,
    reply: todayReply({ kind: 'exercise', version: 0, today: ONE_STEP, solution }),
    position: toMove(line),
  };
  return [question, answerBeat(player, solution)];
}

/** Without an engine no exercise can be made, so the mistake serves as one. */
export async function exerciseScenes(
  analysis: Analysis,
  player: CoachedPlayer,
  mistake: Mistake | undefined,
): Promise<Scene[]> {
  const title = 'An exercise';
  const request = {
    count: MADE_EXERCISES,
    mix: TACTICS,
    rating: player.peerGroup.rating,
    random: seededRandom(SEEDS.exercise),
  };
  const made = await makeExercises(analysis, player, request);
  const solution = rankBy(
    made.map((exercise) => solved(analysis, exercise)),
    clarityOf,
  ).at(0);
  if (solution) return [{ title, command: '/week', beats: exerciseBeats(player, solution) }];
  if (!mistake) return [];
  const attempt = startAttempt(mistake);
  const beat = {
    name: 'exercise',
    narration: rich`The button "Try it" turns the mistake into a question.`,
    reply: attemptReply(attempt),
    position: toMove(attempt.question?.stage === 'punish' ? [...mistake.line, mistake.played] : mistake.line),
  };
  return [{ title, command: '/mistakes', beats: [beat] }];
}

async function sparredFor(
  context: SparringContext,
  start: SparringGame,
  count: number,
): Promise<SparringGame> {
  const random = seededRandom(SEEDS.sparring);
  let game = answered(context, start);
  for (let moves = 0; moves < count && game.stage === 'move'; moves++) {
    const position = { board: boardAfter(game.moves), lastMoves: game.moves };
    const move = drawMove(humanMoves(context.player.model, game.opponent, position), random);
    game = await afterAction(context, game, { kind: 'move', move });
  }
  return game;
}

function sparringBeat(name: string, narration: RichText, screen: SparringScreen): Beat {
  return {
    name,
    narration,
    reply: sparringReply({ id: 0, version: 0, screen }),
    position: { line: screen.line, colour: screen.game.colour },
  };
}

/** The player's moves are drawn like the opponent's. If the coach stops one, they try again. */
export async function sparringScene(
  analysis: Analysis,
  player: CoachedPlayer,
  start: ScenePosition,
): Promise<Scene> {
  const context = { analysis, player, withGames: (): CoachedPlayer => player };
  const game = await sparredFor(
    context,
    newGame(player, { ...start, seed: SEEDS.sparring }),
    SPARRED_MOVES.first,
  );
  const screen = await screenOf(context, game);
  const moves = movesSpan(screen.line.slice(start.line.length));
  const narration = rich`The player tries the line against an opponent who moves like people of their rating. The game goes ${moves}.`;
  const beats = [sparringBeat('sparring', narration, screen)];
  if (screen.stage === 'mistake' && screen.mistake) {
    const { better } = screen.mistake;
    const mended = await afterAction(context, game, { kind: 'move', move: better.move });
    const later = await screenOf(context, await sparredFor(context, mended, SPARRED_MOVES.afterMistake));
    const goesOn = rich`They take it back, and the game goes on with ${movesSpan(later.line.slice(better.index))}.`;
    beats.push(sparringBeat('second-try', goesOn, later));
  }
  return { title: 'Sparring', command: '/play', beats };
}
