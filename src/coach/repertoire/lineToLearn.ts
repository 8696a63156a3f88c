import type { Colour } from '../../chess/colour.js';
import { type Line, type Ply, pliesBy } from '../../chess/line.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { errorIn } from './correction.js';

/** What a goal, a lesson or a piece of homework is about. */
export interface LineToLearn {
  readonly colour: Colour;
  readonly line: Line;
  /** The first of the player's moves to learn. */
  readonly branchPly: number;
}

/** That one move. `line` reaches at least its position. */
export function toLearn(line: Line, ply: Ply): LineToLearn {
  return { colour: ply.before.colourToMove, line: [...line.slice(0, ply.index), ply], branchPly: ply.index };
}

export function ownPlies({ colour, line, branchPly }: LineToLearn): Ply[] {
  return pliesBy(colour, line.slice(branchPly));
}

/** A line up to and with each of the player's moves. */
export function ownLines(subject: LineToLearn): Line[] {
  return ownPlies(subject).map(({ index }) => subject.line.slice(0, index + 1));
}

/** It ends at the first move for which another has been chosen or that is an error, with the repertoire's move. */
export function inRepertoire(player: CoachedPlayer, subject: LineToLearn): LineToLearn {
  const { repertoire } = player;
  const { line } = subject;
  const wrong = ownPlies(subject).find(
    (ply) => repertoire.rulesOut(ply) || errorIn(player, line.slice(0, ply.index), ply),
  );
  const answer = wrong && repertoire.plyAfter(line.slice(0, wrong.index));
  return answer ? { ...subject, line: [...line.slice(0, answer.index), answer] } : subject;
}
