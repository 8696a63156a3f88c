import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { distinctBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { meritsOf } from '../explain/judged.js';
import { replyChances } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Mistake, objectionTo } from '../repertoire/correction.js';
import { MAIN_LINE_GAMES } from '../repertoire/theory.js';

/** A move of the opponent's, how often this player meets it, and their answer. */
export interface LessonReply {
  readonly ply: Ply;
  readonly chance: number;
  /** Why it is covered: the player meets it, strong players choose it, or the engine does. */
  readonly kind: 'likely' | 'strong' | 'best';
  readonly answer: Ply;
  readonly merits: readonly Merit[];
}

export interface LessonReplies {
  /** Beside the one that the lesson goes on with. */
  readonly others: readonly LessonReply[];
  /** The commonest mistake of opponents there. */
  readonly trap: (LessonReply & { readonly mistake: Mistake }) | undefined;
}

const LIKELY = { count: 2, chance: 0.1 };
/** Of strong players' replies beside their commonest. */
const STRONG_SHARE = 0.25;
const TRAP = { tried: 5, chance: 0.04 };

/** `line` ends in the player's move, and the lesson goes on with `main`. */
export function repliesAfter(player: CoachedPlayer, line: Line, main: Move | undefined): LessonReplies {
  const { judge, repertoire, popular } = player;
  const before = endOf(line);
  const chances = replyChances(player, line[line.length - 1].before.colourToMove, before);
  const answered = (kind: LessonReply['kind'], move: Move): LessonReply[] => {
    const ply = nextPly(line, move);
    const answer = repertoire.plyAfter([...line, ply]);
    const chance = chances.find((each) => each.move === move)?.chance ?? 0;
    return answer ? [{ ply, chance, kind, answer, merits: meritsOf(judge, ply, answer) }] : [];
  };
  const trap = chances
    .slice(0, TRAP.tried)
    .filter(
      ({ move, chance }) =>
        chance >= TRAP.chance &&
        move !== main &&
        judge.tentatively(() => judge.judge({ before, move })).verdict === 'mistake',
    )
    .slice(0, 1)
    .flatMap(({ move }) => answered('likely', move))
    .flatMap((reply) => {
      const mistake = objectionTo(player, [...line, reply.ply]);
      return mistake ? { ...reply, mistake } : [];
    })
    .at(0);
  const isOther = ({ move }: { readonly move: Move }): boolean => move !== main && move !== trap?.ply.move;
  const likely = chances
    .filter((each) => each.chance >= LIKELY.chance && isOther(each))
    .slice(0, LIKELY.count);
  const strong = popular
    .strong(before)
    .filter(({ games, share }, i) => games >= MAIN_LINE_GAMES && (i === 0 || share >= STRONG_SHARE));
  const best = judge.evalOf(before)?.bestLine.slice(0, 1) ?? [];
  const covered = [
    ...likely.map(({ move }) => ({ move, kind: 'likely' as const })),
    ...strong.map(({ move }) => ({ move, kind: 'strong' as const })),
    ...best.map((move) => ({ move, kind: 'best' as const })),
  ];
  return {
    others: distinctBy(covered.filter(isOther), ({ move }) => move).flatMap(({ kind, move }) =>
      answered(kind, move),
    ),
    trap,
  };
}
