import { movesOf, nextPly, type Ply } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { rankBy } from '../../../stats/group.js';
import { takesAtProfit } from '../../explain/tactics.js';
import { recaptures } from '../../explain/trade.js';
import type { History, Suspect } from '../../findings/history.js';
import { isError, isKnown, lossOf } from '../../judge.js';
import { type Checked, firstThatHold, REFUTED } from '../../repertoire/correction.js';
import { temptingMoves } from '../../training/question.js';

/** A position in which the player's opponent had just gone wrong, and the player found the move. */
export interface Puzzle {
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
const OTHERS = { wanted: 3, tried: 6 };
const TRIED_POSITIONS = 3;
const SOLUTION_PLIES = 5;

function isSubtle({ before, move }: Ply): boolean {
  return !takesAtProfit(before, move);
}

function puzzleAfter({ player }: History, { line: earlier, played, scan }: Suspect): Checked<Puzzle> {
  const line = [...earlier, played];
  const answer = nextPly(line, scan.played.game.moves[line.length]);
  const bestLine = player.engineEvals(played.after.key())?.bestLine;
  if (!bestLine) return { found: undefined, unjudged: [played.after] };
  if (bestLine[0] !== answer.move) return REFUTED;

  const tempting = temptingMoves(player, { line, answer }).slice(0, OTHERS.tried);
  const others = firstThatHold(tempting, OTHERS.wanted, (move): Checked<Move> => {
    const judgement = player.judge.judge(played.after, move);
    if (judgement.verdict === 'unknown') return { found: undefined, unjudged: [played.after.after(move)] };
    return isError(judgement) && isKnown(judgement) && lossOf(judgement) >= MIN_LOSS.others
      ? { found: move, unjudged: [] }
      : REFUTED;
  });
  if (others.found.length < OTHERS.wanted) return { found: undefined, unjudged: others.unjudged };
  const puzzle = {
    moves: movesOf(line),
    solution: bestLine.slice(0, SOLUTION_PLIES),
    others: others.found,
    playedAtMs: scan.played.game.playedAtMs ?? 0,
    isSubtle: isSubtle(answer),
  };
  return { found: puzzle, unjudged: [] };
}

/** The best of the games since then. Taking back is no puzzle. */
export function puzzleIn(history: History, sinceMs: number): Checked<Puzzle> {
  const punished = history.opponents.filter(
    ({
      scan: {
        played: { game },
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
  const { found, unjudged } = firstThatHold(ranked.slice(0, TRIED_POSITIONS), 1, (each) =>
    puzzleAfter(history, each),
  );
  return { found: found.at(0), unjudged };
}
