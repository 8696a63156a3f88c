import { scoreFor } from '../../chess/evaluation.js';
import { type Line, nextPly, type Ply } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { gambitMoves } from '../findings/gambits.js';
import { LINKED_GAMES } from '../findings/positions.js';
import { isKnown, LIMITS, lossOf } from '../judge.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn, type PlayerChoice, type PlayerPosition } from '../player/graphs.js';
import { type Checked, checkMove, firstThatHold, type Mistake, REFUTED } from '../repertoire/correction.js';
import { chanceOf, type Matchup, opponentColour, type Route, routeTo, worthOf } from './matchup.js';

/** A mistake that the opponent repeats, and that the caller can steer to by sound moves. */
export interface Target {
  readonly mistake: Mistake;
  /** The caller's reply to it. */
  readonly answer: Ply;
  /** Through the mistake. */
  readonly route: Route;
  readonly times: number;
  readonly reached: number;
  readonly games: readonly GameRef[];
  readonly gambit: string | undefined;
  readonly worth: number;
}

interface Candidate {
  readonly position: PlayerPosition;
  readonly choice: PlayerChoice;
  readonly line: Line;
  readonly route: Route;
  readonly worth: number;
}

const MIN_TIMES = 2;
/** Over a mistake's limit by what a deeper search may take off it. */
const MIN_LOSS = 0.065;
/** More than this wins the game just the same. */
const DECISIVE_LOSS = 0.3;
/** A rarer slip is nothing to build a game on. */
const MIN_REPEAT_CHANCE = 0.2;
const LEAST_WORTH = 0.02;

function candidatesIn(matchup: Matchup): Candidate[] {
  const { opponent } = matchup;
  const lossBy = (played: Ply, { sources }: PlayerChoice): number => {
    const judgement = opponent.judge.judge(played.before, played.move);
    if (isKnown(judgement))
      return judgement.verdict === 'sound' || lossOf(judgement) < MIN_LOSS ? 0 : lossOf(judgement);
    const scan = opponent
      .scans(sources.slice(0, 1))
      .find((each) => each.played.game.moves[played.index] === played.move);
    const loss = scan?.losses[played.index] ?? 0;
    return loss >= LIMITS.mistake ? loss : 0;
  };
  return decisionsIn(opponent.graphs, MIN_TIMES)
    .filter(({ board }) => board.colourToMove === opponentColour(matchup))
    .flatMap((position) =>
      position.choices
        .filter(({ sources }) => sources.length >= MIN_TIMES)
        .flatMap((choice): Candidate | [] => {
          const played = nextPly(position.line, choice.move);
          const loss = lossBy(played, choice);
          if (loss === 0 || chanceOf(matchup, played) < MIN_REPEAT_CHANCE) return [];
          const line = [...position.line, played];
          const route = routeTo(matchup, line);
          if (worthOf(route) < LEAST_WORTH) return [];
          return { position, choice, line, route, worth: worthOf(route) * Math.min(loss, DECISIVE_LOSS) };
        }),
    );
}

/** By a search of the position after the punishment, which sees a move further than the one that found the mistake. */
function lossAfter({ engineEvals }: CoachedPlayer, { before }: Ply, { after }: Ply): number | undefined {
  const [start, end] = [before, after].map((board) => engineEvals(board.key()));
  const colour = before.colourToMove;
  return (
    start &&
    end &&
    lossOf({ before: scoreFor(colour, start.centipawns), after: scoreFor(colour, end.centipawns) })
  );
}

/** By the chance of getting there times what is won. */
export function targetsOf(matchup: Matchup, count: number): Advice & { readonly found: readonly Target[] } {
  const { caller, opponent } = matchup;
  const gambits = gambitMoves(opponent.graphs);
  const check = (
    { position, choice, line, route, worth }: Candidate,
    kept: readonly Target[],
  ): Checked<Target> => {
    const played = line[line.length - 1];
    // Whoever punishes the earlier mistake does not come here.
    if (
      kept.some(({ mistake }) =>
        position.line.some(({ after }) => after.key() === mistake.played.after.key()),
      )
    )
      return REFUTED;
    const verdicts = route.doubts.map(({ before, move }) => caller.judge.judge(before, move).verdict);
    if (verdicts.some((verdict) => verdict !== 'unknown')) return REFUTED;
    const { found: mistake, unjudged } = checkMove(opponent, position.line, played);
    if (!mistake && unjudged.length === 0) return REFUTED;
    const answer = caller.judge.answerAfter(line);
    const lacking = [
      ...unjudged,
      ...caller.judge.unjudgedAt(played.after),
      ...route.doubts.flatMap(({ before, after }) => [before, after]),
    ];
    if (!mistake || !answer || route.doubts.length > 0) return { found: undefined, unjudged: lacking };
    const lasting = lossAfter(caller, played, answer);
    if (lasting === undefined) lacking.push(played.before, answer.after);
    else if (lasting < MIN_LOSS) return REFUTED;
    const gambit = gambits.find((each) => each.played.after.key() === played.after.key())?.name;
    const games = choice.sources.slice(0, LINKED_GAMES).map(gameRef);
    return {
      found: {
        mistake,
        answer,
        route,
        times: choice.sources.length,
        reached: position.sources.length,
        games,
        gambit,
        worth,
      },
      unjudged: lacking,
    };
  };
  return firstThatHold(
    rankBy(candidatesIn(matchup), ({ worth }) => worth),
    count,
    check,
  );
}
