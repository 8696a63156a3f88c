import { type Colour, opposite } from '../../chess/colour.js';
import { endOf, FIRST_PLIES, type Line, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { chosenAt } from '../repertoire/chosenMoves.js';
import { type Correction, errorIn } from '../repertoire/correction.js';
import type { Predictor } from './prediction.js';

/** Two players with one judge, for a game in which the caller has `colour`. */
export interface Matchup {
  readonly colour: Colour;
  readonly caller: CoachedPlayer;
  readonly opponent: CoachedPlayer;
  readonly predict: Predictor;
}

/** How the caller gets to the end of a line. */
export interface Route {
  /** That the opponent makes their moves of it. */
  readonly chance: number;
  /** The caller's moves that are not the ones they would play anyway. */
  readonly detours: readonly Ply[];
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

/** By what is known of the caller's moves, since many lines are weighed for each that is shown. */
export function routeTo(matchup: Matchup, line: Line): Route {
  const { judge, repertoire } = matchup.caller;
  return {
    chance: pliesBy(opponentColour(matchup), line).reduce((all, ply) => all * chanceOf(matchup, ply), 1),
    detours: judge.tentatively(() =>
      pliesBy(matchup.colour, line).filter(
        ({ before, move }) => !repertoire.answerAt(before)?.moves.includes(move),
      ),
    ),
  };
}

/** No detour leaves a move that the caller has chosen, and each is sound. */
export function isOpen({ caller: { judge, repertoire } }: Matchup, { detours }: Route): boolean {
  return !detours.some((ply) => repertoire.rulesOut(ply)) && detours.every((ply) => judge.isSound(ply));
}

export function routeWorth({ chance, detours }: Route): number {
  return detours.reduce(
    (worth, { index }) => worth * (index < FIRST_PLIES ? PER_DETOUR.first : PER_DETOUR.later),
    chance,
  );
}

/** The error that the caller would make after the line, by their book or by habit. */
export function warningAfter({ caller }: Matchup, line: Line): Correction | undefined {
  const { repertoire } = caller;
  const board = endOf(line);
  const usual = chosenAt(repertoire.chosen, board).at(0)?.moves[0] ?? repertoire.habitsAt(board).at(0);
  return usual === undefined ? undefined : errorIn(caller, line, nextPly(line, usual));
}
