import { type Line, pliesBy, sharedLines } from '../../chess/line.js';
import { type Move, target } from '../../chess/move.js';
import { flatMapSteps, type Steps } from '../../steps.js';
import { OPENING_PLIES } from '../player/graphs.js';
import { colourOf, costOf, type History, type Suspect } from './history.js';
import {
  type Candidate,
  commonestSan,
  gamesOfOpening,
  gamesWith,
  groupsInOpenings,
  type InCommon,
  type InOpening,
  inCommon,
  inOpening,
  lossPerGame,
  plainSan,
  type Theme,
} from './theme.js';

/** A move that the player keeps making at the wrong moment in one opening. */
export interface WrongMove extends Theme, InOpening {
  readonly kind: 'wrongMove';
  readonly san: string;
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
    return pliesBy(colourOf(suspect), line).some((ply) => plainSan(ply) === plainSan(suspect.played));
  }).length;
}

export function wrongMoves(history: History): Steps<Candidate<WrongMove>[]> {
  const lineOf = sharedLines();
  return flatMapSteps(
    groupsInOpenings(history.own, ({ played }) => played),
    (suspects): Candidate<WrongMove> | [] => {
      const times = gamesWith(suspects);
      const playedGames = gamesWithMove(history, suspects[0], lineOf);
      if (times < MIN_WRONG_SHARE * playedGames) return [];
      const repliesTo = ({ reply }: Suspect): string[] => (reply ? [plainSan(reply)] : []);
      const reply = inCommon(suspects, repliesTo);
      return {
        theme: {
          kind: 'wrongMove',
          ...inOpening(history, suspects[0]),
          san: commonestSan(suspects.map(({ played }) => played)),
          suspects,
          times,
          cost: costOf(lossPerGame(history, suspects)),
          playedGames,
          reply,
        },
        fits: () => true,
        isTypical: (each) => repliesTo(each).at(0) === reply?.what,
      };
    },
  );
}
