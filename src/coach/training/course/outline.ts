import type { PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import { endOf, type Line, movesOf, nextPly, pliesBy, repeatsPosition } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import type { MoveChance } from '../../player/chances.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { EngineState } from '../../player/sample.js';
import { checkMove, objectionTo } from '../../repertoire/correction.js';
import { likelyLines } from '../../repertoire/likelyLines.js';
import type { LineToLearn } from '../../repertoire/lineToLearn.js';
import { playedToEnd } from './lineEnd.js';
import { type CourseReply, commonMistake, repliesToCover } from './replies.js';

/** A move that peers often make, and that is a mistake. */
export interface Trap {
  readonly index: number;
  readonly move: Move;
  readonly share: number;
}

/** The moves of one screen. */
export interface OutlineStep {
  /** From the first move of the game. */
  readonly moves: readonly Move[];
  /** The first ply that is new. */
  readonly from: number;
  /** Where it ends at a branch. */
  readonly replies: readonly CourseReply[];
  readonly isEnd: boolean;
  /** The opponent's are moves of the step, and the player's stand beside them. */
  readonly traps: readonly Trap[];
}

/** A course's moves. The database stores it, so that no later search or game changes a course that is being read. */
export interface Outline {
  readonly colour: Colour;
  /** The opening's own moves. */
  readonly opening: readonly Move[];
  /** Depth first, the commonest reply first. None if no move of the player's is known. */
  readonly steps: readonly OutlineStep[];
  /** What kept the engine from helping. */
  readonly engine?: EngineState;
}

/** About twenty steps of half a minute, and in a sharp opening up to thirty. */
const MAX_LINES = 13;
/** After the opening's own moves: how far branches go, and the least that the main line does. */
const PLIES = { branching: 12, mainLine: 7 };
/** Of any other line after its branch: the reply and two moves of the player's. */
const SIDELINE_PLIES = 4;
const STEP_PLIES = 6;

/** The likeliest positions branch, until one has more replies than there is room for. By their moves. */
function branchesOf(
  player: CoachedPlayer,
  { colour, line: opening }: LineToLearn,
): Map<string, CourseReply[]> {
  const branches = new Map<string, CourseReply[]>();
  const seen = new Set<PositionKey>();
  let lines = 1;
  const movesAfter = (line: Line): MoveChance[] => {
    if (line.length < opening.length) return [{ move: opening[line.length].move, chance: 1 }];
    const board = endOf(line);
    if (seen.has(board.key()) || line.length >= opening.length + PLIES.branching) return [];
    seen.add(board.key());
    if (moverAt(line.length) === colour) {
      const move = player.repertoire.moveAt(board);
      return move === undefined ? [] : [{ move, chance: 1 }];
    }
    const replies = repliesToCover(player, board);
    lines += Math.max(0, replies.length - 1);
    if (lines <= MAX_LINES || branches.size === 0) branches.set(`${movesOf(line)}`, replies);
    return replies.map(({ move, share }) => ({ move, chance: share }));
  };
  for (const _ of likelyLines(movesAfter, 0)) if (lines > MAX_LINES) break;
  return branches;
}

/** Of the plies from `from` on. Only the player's first trap, so that a screen stays short. */
function trapsIn(player: CoachedPlayer, colour: Colour, line: Line, from: number): Trap[] {
  const { judge, popular } = player;
  const trapAt = (index: number, move: Move): Trap[] => {
    const share = popular.peers(line[index].before)?.moves.find((each) => each.move === move)?.share;
    return share === undefined ? [] : [{ index, move, share }];
  };
  const plies = line.slice(from);
  const theirs = plies
    .filter((ply) => moverAt(ply.index) !== colour && ply.index + 1 < line.length)
    .filter((ply) => judge.tentatively(() => judge.judge(ply)).verdict === 'mistake')
    .filter(({ index }) => objectionTo(player, line.slice(0, index + 1)))
    .flatMap(({ index, move }) => trapAt(index, move));
  const own = judge.firstConfirmed(pliesBy(colour, plies), 1, ({ before, index, move: taught }) => {
    const move = commonMistake(player, before);
    const way = line.slice(0, index);
    const mistake = move === undefined ? undefined : checkMove(player, way, nextPly(way, move));
    // A warning without a reason teaches nothing.
    const isTaught = mistake?.better.move === taught && mistake.explanation().faults.length > 0;
    return isTaught ? trapAt(index, mistake.played.move).at(0) : undefined;
  });
  return [...theirs, ...own];
}

export function outlineOf(player: CoachedPlayer, subject: LineToLearn): Outline {
  const { colour, line: opening, branchPly } = subject;
  const branches = branchesOf(player, subject);

  /** The line as far as the next branch, or else to its end. */
  const onward = (line: Line, leastPlies: number): { line: Line; replies: CourseReply[] } => {
    if (moverAt(line.length) === colour) {
      const own = player.repertoire.plyAfter(line);
      return own ? onward([...line, own], leastPlies) : { line: line.slice(0, -1), replies: [] };
    }
    const replies = (branches.get(`${movesOf(line)}`) ?? []).filter(({ move }) => {
      const reply = nextPly(line, move);
      return !repeatsPosition(line, reply) && player.repertoire.plyAfter([...line, reply]);
    });
    if (replies.length === 1) return onward([...line, nextPly(line, replies[0].move)], leastPlies);
    return { line: replies.length > 0 ? line : playedToEnd(player, colour, line, leastPlies), replies };
  };

  const stepsFrom = (start: Line, first: number, leastPlies: number): OutlineStep[] => {
    const { line, replies } = onward(start, leastPlies);
    const steps: OutlineStep[] = [];
    for (let from = first; from < line.length; ) {
      // A step ends in a move of the player's.
      const part = line.slice(0, from + STEP_PLIES - Number(moverAt(from) === colour));
      const isLast = part.length === line.length;
      steps.push({
        moves: movesOf(part),
        from,
        replies: isLast ? replies : [],
        isEnd: isLast && replies.length === 0,
        traps: trapsIn(player, colour, part, from),
      });
      from = part.length;
    }
    const sideline = line.length + SIDELINE_PLIES;
    return steps.concat(
      replies.flatMap(({ move }, place) =>
        stepsFrom(
          [...line, nextPly(line, move)],
          line.length,
          place === 0 ? Math.max(leastPlies, sideline) : sideline,
        ),
      ),
    );
  };

  return {
    colour,
    opening: movesOf(opening),
    steps: stepsFrom(opening, branchPly, opening.length + PLIES.mainLine),
  };
}
