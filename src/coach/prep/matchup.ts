import { type Colour, opposite } from '../../chess/colour.js';
import { FIRST_PLIES, type Line, type Ply, pliesBy } from '../../chess/line.js';
import { isWorthKeeping } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { Predictor } from './prediction.js';
import type { OwnMoves } from './side.js';

/** Two players, for a game in which the caller has `colour`. */
export interface Matchup {
  readonly colour: Colour;
  readonly caller: CoachedPlayer;
  readonly opponent: CoachedPlayer;
  readonly ownMove: OwnMoves;
  readonly predict: Predictor;
}

/** How the caller gets to the end of a line. */
export interface Route {
  /** That the opponent makes their moves of it. */
  readonly chance: number;
  /** The caller's moves that are not the ones they would play anyway. */
  readonly detours: readonly Ply[];
  /** Detours that are not known to be sound, and moves of their book that the judge faults. */
  readonly doubts: readonly Ply[];
}

/** What is left of a line's worth for each move that the caller must learn for the day. A first move is a new opening. */
const PER_DETOUR = { first: 0.2, later: 0.4 };

export function opponentColour({ colour }: Matchup): Colour {
  return opposite(colour);
}

/** That the opponent makes this move, once they are in its position. */
export function chanceOf({ predict }: Matchup, { before, move }: Ply): number {
  return predict(before).find((each) => each.move === move)?.chance ?? 0;
}

export function routeTo(matchup: Matchup, line: Line): Route {
  const { colour, caller, ownMove } = matchup;
  const chance = pliesBy(opponentColour(matchup), line).reduce((all, ply) => all * chanceOf(matchup, ply), 1);
  const own = pliesBy(colour, line).map((ply) => ({ ply, usual: ownMove(line.slice(0, ply.index)) }));
  const isDoubtful = ({ ply, usual }: (typeof own)[number]): boolean =>
    usual?.ply.move === ply.move
      ? usual.warning?.played.move === ply.move
      : !isWorthKeeping(caller.judge.judge(ply.before, ply.move));
  return {
    chance,
    detours: own.filter(({ ply, usual }) => usual?.ply.move !== ply.move).map(({ ply }) => ply),
    doubts: own.filter(isDoubtful).map(({ ply }) => ply),
  };
}

export function worthOf({ chance, detours }: Route): number {
  return detours.reduce(
    (worth, { index }) => worth * (index < FIRST_PLIES ? PER_DETOUR.first : PER_DETOUR.later),
    chance,
  );
}
