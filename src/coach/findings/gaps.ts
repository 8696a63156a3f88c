import type { Colour } from '../../chess/colour.js';
import { type Line, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn, type PlayerPosition } from '../player/graphs.js';
import type { StrongChoice } from '../player/popularMoves.js';

/** A position that the player often meets, and has no settled answer to. */
export interface Gap {
  readonly colour: Colour;
  readonly line: Line;
  readonly games: number;
  readonly tried: readonly { readonly ply: Ply; readonly games: number }[];
  readonly answer: { readonly ply: Ply; readonly strong?: StrongChoice; readonly isOwn: boolean } | undefined;
}

const MIN_GAP_GAMES = 6;
const MIN_GAP_ANSWERS = 3;
const MAX_GAPS = 3;

export function isGap({ line, choices, sources }: PlayerPosition): boolean {
  return (
    line.length > 0 &&
    sources.length >= MIN_GAP_GAMES &&
    choices.length >= MIN_GAP_ANSWERS &&
    2 * choices[0].sources.length <= sources.length
  );
}

/** Advice further down a line must not build on a move that other advice replaces. */
export function followsAdvice({ judge, graphs }: CoachedPlayer, colour: Colour, line: Line): boolean {
  return pliesBy(colour, line).every((ply) => {
    const position = graphs[colour].at(ply.before);
    if (position && isGap(position)) return (judge.answerAt(ply.before) ?? ply.move) === ply.move;
    return judge.correctionOf(ply) === undefined;
  });
}

function gapAt({ judge, popular }: CoachedPlayer, { board, line, sources, choices }: PlayerPosition): Gap {
  const ply = judge.answerAfter(line);
  return {
    colour: board.colourToMove,
    line,
    games: sources.length,
    tried: choices.map((choice) => ({ ply: nextPly(line, choice.move), games: choice.sources.length })),
    answer: ply && {
      ply,
      strong: popular.strongChoice(board, ply.move),
      isOwn: choices.some(({ move }) => move === ply.move),
    },
  };
}

/** The most unsettled first. */
export function gapsOf(player: CoachedPlayer): Gap[] {
  const unsettled = decisionsIn(player.graphs, MIN_GAP_GAMES).filter(
    (position) =>
      isGap(position) &&
      !player.judge.hasDeliberateMove(position.board) &&
      followsAdvice(player, position.board.colourToMove, position.line),
  );
  return rankBy(unsettled, ({ sources, choices }) => sources.length - choices[0].sources.length)
    .slice(0, MAX_GAPS)
    .map((position) => gapAt(player, position));
}
