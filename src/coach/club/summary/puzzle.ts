import { scoreFor, winningChance } from '../../../chess/evaluation.js';
import { movesOf, nextPly, type Ply } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { recaptures, takesAtProfit } from '../../../chess/ply.js';
import { rankBy } from '../../../stats/group.js';
import type { History, Suspect } from '../../findings/history.js';
import { isError, isKnown, lossOf } from '../../judge.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { temptingMoves } from '../../training/question.js';

/** A position in which the player's opponent had just gone wrong, and the player found the move. */
export interface WeeklyPuzzle {
  /** Up to the position. */
  readonly moves: readonly Move[];
  /** The answer, and the engine's line after it. */
  readonly solution: readonly Move[];
  /** Moves that tempt, and are clearly worse. */
  readonly others: readonly Move[];
  readonly playedAtMs: number;
  /** It is more than taking what was left to be taken. */
  readonly isSubtle: boolean;
}

/** In winning chance: what the opponent's move gave up, and how much worse than the answer the others are. */
const MIN_LOSS = { blunder: 0.08, others: 0.05 };
/** A move that only gets back to level punishes nothing. */
const MIN_CHANCE = 0.58;
const OTHERS = { wanted: 3, tried: 6 };
const TRIED_POSITIONS = 3;
const SOLUTION_PLIES = 5;

function isSubtle(ply: Ply): boolean {
  return !takesAtProfit(ply);
}

function puzzleAfter(
  player: CoachedPlayer,
  { line: earlier, played, scan }: Suspect,
): WeeklyPuzzle | undefined {
  const { judge } = player;
  const line = [...earlier, played];
  const answer = nextPly(line, scan.sampled.game.moves[line.length]);
  const found = judge.evalOf(played.after);
  if (found?.bestLine[0] !== answer.move) return undefined;
  if (winningChance(scoreFor(played.after.colourToMove, found.centipawns)) < MIN_CHANCE) return undefined;
  const others = judge.firstConfirmed(
    temptingMoves(player, answer).slice(0, OTHERS.tried),
    OTHERS.wanted,
    (move) => {
      const judgement = judge.judge({ before: played.after, move });
      return isError(judgement) && isKnown(judgement) && lossOf(judgement) >= MIN_LOSS.others
        ? move
        : undefined;
    },
  );
  if (others.length < OTHERS.wanted) return undefined;
  return {
    moves: movesOf(line),
    solution: found.bestLine.slice(0, SOLUTION_PLIES),
    others,
    playedAtMs: scan.sampled.game.playedAtMs ?? 0,
    isSubtle: isSubtle(answer),
  };
}

/** The best of the games since then. Taking back is no puzzle. */
export function puzzleIn(history: History, sinceMs: number): WeeklyPuzzle | undefined {
  const punished = history.opponents.filter(
    ({
      scan: {
        sampled: { game },
      },
      played,
      reply,
      loss,
    }) =>
      (game.playedAtMs ?? 0) >= sinceMs &&
      loss >= MIN_LOSS.blunder &&
      reply !== undefined &&
      reply.move === game.moves[reply.index] &&
      !recaptures(played, reply),
  );
  const ranked = rankBy(punished, ({ reply, loss }) => Number(reply && isSubtle(reply)) + loss);
  const { player } = history;
  return player.judge
    .firstConfirmed(ranked.slice(0, TRIED_POSITIONS), 1, (each) => puzzleAfter(player, each))
    .at(0);
}
