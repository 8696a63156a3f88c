import { scoreFor } from '../../chess/evaluation.js';
import { type Line, nextPly, type Ply } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { meritsOf } from '../explain/judged.js';
import { scannedLoss } from '../findings/positions.js';
import { CLEAR_LOSS, isError, isKnown, type Judge, LIMITS, lossOf } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, latestRefs } from '../player/gameRef.js';
import { decisionsIn } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import { type Mistake, objectionTo } from '../repertoire/correction.js';
import { chosenGambit } from '../repertoire/gambits.js';
import {
  chanceOf,
  isOpen,
  type Matchup,
  opponentColour,
  type Route,
  routeTo,
  routeWorth,
} from './matchup.js';

/** A mistake that the opponent repeats, and that the caller can steer to by sound moves. */
export interface Target {
  readonly mistake: Mistake;
  /** The caller's reply to it. */
  readonly answer: Ply;
  readonly merits: readonly Merit[];
  /** Through the mistake. */
  readonly route: Route;
  readonly games: readonly GameRef[];
  readonly gambit: string | undefined;
  readonly worth: number;
}

interface TargetCandidate {
  readonly games: readonly SampledGame[];
  readonly line: Line;
  readonly route: Route;
  readonly worth: number;
}

const MIN_TIMES = 2;
/** More than this wins the game just the same. */
const DECISIVE_LOSS = 0.3;
/** A rarer slip is nothing to build a game on. */
const MIN_REPEAT_CHANCE = 0.2;
const LEAST_WORTH = 0.02;

function lossBy(opponent: CoachedPlayer, played: Ply, games: readonly SampledGame[]): number {
  const judgement = opponent.judge.tentatively(() => opponent.judge.judge(played));
  if (isKnown(judgement))
    return isError(judgement) && lossOf(judgement) >= CLEAR_LOSS ? lossOf(judgement) : 0;
  const loss = scannedLoss(opponent, games.slice(0, 1), played);
  return loss >= LIMITS.mistake ? loss : 0;
}

function candidatesIn(matchup: Matchup): TargetCandidate[] {
  return decisionsIn(matchup.opponent.graphs, MIN_TIMES)
    .filter(({ board }) => board.colourToMove === opponentColour(matchup))
    .flatMap((position) =>
      position.choices
        .filter(({ sources }) => sources.length >= MIN_TIMES)
        .flatMap(({ move, sources: games }): TargetCandidate[] => {
          const played = nextPly(position.line, move);
          const loss = lossBy(matchup.opponent, played, games);
          if (loss === 0 || chanceOf(matchup, played) < MIN_REPEAT_CHANCE) return [];
          const line = [...position.line, played];
          const route = routeTo(matchup, line);
          const worth = routeWorth(route) * Math.min(loss, DECISIVE_LOSS);
          return routeWorth(route) < LEAST_WORTH ? [] : [{ games, line, route, worth }];
        }),
    );
}

/** By a search of the position after the punishment, which sees a move further than the one that found the mistake. */
function lossAfter(judge: Judge, { before }: Ply, { after }: Ply): number | undefined {
  const [start, end] = [before, after].map((board) => judge.evalOf(board));
  const colour = before.colourToMove;
  return (
    start &&
    end &&
    lossOf({ before: scoreFor(colour, start.centipawns), after: scoreFor(colour, end.centipawns) })
  );
}

/** By the chance of getting there times what is won. */
export function prepTargetsOf(matchup: Matchup, count: number): Target[] {
  const { caller, opponent } = matchup;
  const check = (
    { games, line, route, worth }: TargetCandidate,
    kept: readonly Target[],
  ): Target | undefined => {
    const played = line[line.length - 1];
    // Whoever punishes the earlier mistake does not come here.
    const isPassed = ({ mistake }: Target): boolean =>
      line.some(({ before }) => before.key() === mistake.played.after.key());
    if (kept.some(isPassed) || !isOpen(matchup, route)) return undefined;
    const mistake = objectionTo(opponent, line);
    const answer = mistake && caller.repertoire.plyAfter(line);
    if (!answer || (lossAfter(caller.judge, played, answer) ?? CLEAR_LOSS) < CLEAR_LOSS) return undefined;
    return {
      mistake,
      answer,
      merits: meritsOf(caller.judge, played, answer),
      route,
      games: latestRefs(games),
      gambit: chosenGambit(opponent.graphs, played),
      worth,
    };
  };
  return caller.judge.firstConfirmed(
    rankBy(candidatesIn(matchup), ({ worth }) => worth),
    count,
    check,
  );
}
