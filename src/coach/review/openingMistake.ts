import { scoreFor } from '../../chess/evaluation.js';
import { type Line, type Ply, pliesBy } from '../../chess/line.js';
import type { Game } from '../../games/game.js';
import { LIMITS, lossOf } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { OPENING_PLIES } from '../player/graphs.js';
import type { GameSide, SampledGame } from '../player/sample.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';

export interface OpeningMistake {
  readonly mistake: Mistake;
  /** The player's earlier games with the same move in the same position, newest first. */
  readonly before: readonly GameRef[];
}

/** By the game's own evals, which may be shallow. */
function isSuspect({ evals }: Game, { index, before: { colourToMove } }: Ply): boolean {
  const before = evals?.[index - 1] ?? undefined;
  const after = evals?.[index] ?? undefined;
  if (before === undefined || after === undefined) return false;
  return (
    lossOf({ before: scoreFor(colourToMove, before), after: scoreFor(colourToMove, after) }) >= LIMITS.dubious
  );
}

function earlierGames(
  { graphs }: CoachedPlayer,
  { game, colour }: GameSide,
  { before, move }: Ply,
): SampledGame[] {
  const same = graphs[colour].at(before)?.choices.find((choice) => choice.move === move)?.sources ?? [];
  const at = same.findIndex(
    (each) => each.game.playedAtMs === game.playedAtMs && `${each.game.moves}` === `${game.moves}`,
  );
  return same
    .slice(at + 1)
    .filter((each) => (each.game.playedAtMs ?? 0) <= (game.playedAtMs ?? Number.POSITIVE_INFINITY));
}

/** The reviewed side's first mistake in the first twelve moves. A dubious move is not enough. */
export function firstOpeningMistake(
  player: CoachedPlayer,
  side: GameSide,
  line: Line,
): OpeningMistake | undefined {
  const { judge } = player;
  const check = (ply: Ply): Mistake | undefined => {
    const { verdict } = judge.tentatively(() => judge.judge(ply));
    const isOpen = verdict === 'unknown' && isSuspect(side.game, ply);
    return verdict === 'mistake' || isOpen ? checkMove(player, line.slice(0, ply.index), ply) : undefined;
  };
  const mistake = judge.firstConfirmed(pliesBy(side.colour, line.slice(0, OPENING_PLIES)), 1, check).at(0);
  return mistake && { mistake, before: earlierGames(player, side, mistake.played).map(gameRef) };
}
