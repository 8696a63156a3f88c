import { familyOf, type Opening } from '../../chess/book.js';
import { COLOURS } from '../../chess/colour.js';
import type { Move } from '../../chess/move.js';
import { classify } from '../../chess/replay.js';
import type { Popular } from '../../model/tree/peers.js';
import type { Guide } from '../guide.js';
import { answerFor, isGap } from '../repairs.js';
import type { Played } from '../sample.js';
import { type Turn, turnsOf } from '../turns.js';

/** A sound move for the player, in a position that they reach. */
export interface Candidate {
  readonly turn: Turn;
  readonly branch: Popular;
  /** From the first move, through the new one, to a move of the player's. */
  readonly line: readonly Move[];
  readonly opening: Opening;
  /** Whether the opening gets its name from the new move or after it. */
  readonly isNamed: boolean;
}

const MIN_REACH = 0.03;
/** A move that the player chooses more often than this is not news to them. */
const MAX_OWN_SHARE = 0.1;
/** A line goes on past the new move only while the opponent's reply is this predictable. */
const FORCING_SHARE = 0.7;

/** Plays on with the opponent's likeliest reply and the commonest sound answer, up to `moves` times. */
export function lineFrom(
  guide: Guide,
  turn: Turn,
  branch: Popular,
  moves: number,
  minReplyShare: number,
): Candidate | undefined {
  const line = [...turn.path, branch.move];
  let board = turn.board.after(branch.move);
  for (let i = 0; i < moves; i++) {
    const reply = guide.peerMoves(board)?.moves.at(0);
    const answer =
      reply && reply.share >= minReplyShare ? guide.soundMoves(board.after(reply.move)).at(0) : undefined;
    if (!reply || !answer) break;
    line.push(reply.move, answer.move);
    board = board.after(reply.move).after(answer.move);
  }
  const named = classify(line);
  return (
    named && {
      turn,
      branch,
      line,
      opening: { eco: named.eco, name: named.name },
      isNamed: named.plies > turn.path.length,
    }
  );
}

/** The player's own move order must reach the position often enough, transpositions aside. */
export function reachedTurns(played: readonly Played[], minGames: number): Turn[] {
  return COLOURS.flatMap((colour) => turnsOf(played, colour, minGames)).filter(
    ({ reach, pathGames, played }) => (reach * pathGames) / played.length >= MIN_REACH,
  );
}

export function candidatesFor(guide: Guide, turns: readonly Turn[]): Candidate[] {
  return turns.flatMap((turn) =>
    guide
      .soundMoves(turn.board)
      .filter(
        ({ move }) =>
          !turn.choices.some(
            (choice) => choice.move === move && choice.played.length > MAX_OWN_SHARE * turn.played.length,
          ),
      )
      // A gap has its answer in the repertoire report, and the two must not disagree.
      .filter(({ move }) => !isGap(turn) || move === answerFor(guide, turn)?.move)
      .flatMap((branch) => lineFrom(guide, turn, branch, 1, FORCING_SHARE) ?? []),
  );
}

/** The first candidates that differ from one another in both family and position. */
export function distinct(candidates: readonly Candidate[], count: number): Candidate[] {
  const picked: Candidate[] = [];
  for (const candidate of candidates) {
    const clashes = ({ turn, opening }: Candidate): boolean =>
      turn === candidate.turn ||
      familyOf(opening.name) === familyOf(candidate.opening.name) ||
      excludes(turn, candidate.turn);
    if (picked.length < count && !picked.some(clashes)) picked.push(candidate);
  }
  return picked;
}

/** A change of move in one position takes the player away from those that follow it. */
function excludes(a: Turn, b: Turn): boolean {
  const [shorter, longer] = a.path.length <= b.path.length ? [a, b] : [b, a];
  return a.colour === b.colour && shorter.path.every((move, ply) => move === longer.path[ply]);
}
