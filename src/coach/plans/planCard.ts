import type { Board } from '../../chess/board.js';
import type { ByColour, Colour } from '../../chess/colour.js';
import { type Path, pathEnd } from '../../chess/path.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type CheckedMove, checkedPlans } from './checked.js';
import type { Note } from './guide/note.js';
import { noteOn } from './guide/openings.js';
import { type Structure, structureOf } from './guide/structures.js';
import { type ExampleGame, exampleGames } from './plans.js';

/** What both sides aim for at the end of a path, as one of them sees it. */
export interface PlanCard {
  readonly path: Path;
  readonly colour: Colour;
  readonly structure: Structure | undefined;
  /** The guide's words on the structure, or else on the opening. */
  readonly note: Note | undefined;
  readonly moves: ByColour<readonly CheckedMove[]>;
  readonly examples: readonly ExampleGame[];
}

/** The plans were fitted on openings, and say nothing of an endgame. */
const LEAST_PIECES = 20;

export function hasPlans({ pieceCount }: Board): boolean {
  return pieceCount >= LEAST_PIECES;
}

export function guideOn(path: Path): Pick<PlanCard, 'structure' | 'note'> {
  const structure = structureOf(pathEnd(path));
  return { structure, note: structure?.note ?? noteOn(path.plies) };
}

export function planCard(
  player: Pick<CoachedPlayer, 'model' | 'judge'>,
  path: Path,
  colour: Colour,
): PlanCard {
  const board = pathEnd(path);
  return {
    path,
    colour,
    ...guideOn(path),
    moves: hasPlans(board) ? checkedPlans(player, board) : { white: [], black: [] },
    examples: exampleGames(player.model, board),
  };
}
