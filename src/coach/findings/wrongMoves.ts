import { flatMapSteps, type Steps } from '../../base/steps.js';
import { type Line, pliesBy, sharedLines } from '../../chess/line.js';
import { type Move, target } from '../../chess/move.js';
import { OPENING_PLIES } from '../player/graphs.js';
import { plainSan } from './finding.js';
import { type History, playerColourOf, type Suspect } from './history.js';
import { skillIn, skillInCommon } from './skills.js';
import type { OpeningTheme, ThemeCandidate } from './theme.js';
import { gamesOfOpening, groupsInOpenings, type InCommon, inCommon, openingTheme } from './theme.js';

/** A move that the player keeps making at the wrong moment in one opening. */
export interface WrongMove extends OpeningTheme {
  readonly kind: 'wrongMove';
  /** The games in which they made it, rightly or wrongly. */
  readonly playedGames: number;
  /** The engine's reply. */
  readonly reply: InCommon<string> | undefined;
}

/** A move that is wrong less often is just one that they play a lot. */
const MIN_WRONG_SHARE = 0.4;

function gamesWithMove(history: History, suspect: Suspect, lineOf: (moves: readonly Move[]) => Line): number {
  const square = target(suspect.played.move);
  return gamesOfOpening(history, suspect).filter(({ game }) => {
    const moves = game.moves.slice(0, OPENING_PLIES);
    const line = lineOf(moves.slice(0, moves.findLastIndex((move) => target(move) === square) + 1));
    return pliesBy(playerColourOf(suspect), line).some((ply) => plainSan(ply) === plainSan(suspect.played));
  }).length;
}

export function wrongMoves(history: History): Steps<ThemeCandidate[]> {
  const lineOf = sharedLines();
  const repliesTo = ({ reply }: Suspect): string[] => (reply ? [plainSan(reply)] : []);
  const groups = groupsInOpenings(history.own, ({ played }) => played);
  return flatMapSteps(groups, (suspects): ThemeCandidate[] => {
    const theme = openingTheme(
      history,
      suspects,
      suspects.map(({ played }) => played),
    );
    const playedGames = gamesWithMove(history, suspects[0], lineOf);
    if (theme.times < MIN_WRONG_SHARE * playedGames) return [];
    const reply = inCommon(suspects, repliesTo);
    const commonSkill = reply ? undefined : skillInCommon(suspects);
    const isTypical = (each: Suspect): boolean =>
      commonSkill ? skillIn(each) === commonSkill.what : repliesTo(each).at(0) === reply?.what;
    return [{ theme: { kind: 'wrongMove', ...theme, playedGames, reply, commonSkill }, suspects, isTypical }];
  });
}
