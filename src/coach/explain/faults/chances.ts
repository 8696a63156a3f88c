import { isCapture } from '../../../chess/ply.js';
import { type Continuation, hasMove, isPlayedIn, upTo } from '../alternatives.js';
import { type Claim, claim, firstOf, type MoveInLine } from '../claim.js';
import { isDeveloping } from '../ideas/development.js';
import { type Idea, ideasBeyond, ideasOf, mainIdeas } from '../ideas/index.js';
import { prevents } from '../ideas/preparation.js';
import { isSameThreat, threatsMetBy } from '../threats.js';
import { fallsBehind, isStillForcing } from './time.js';

/** About a move of either side, and what that move does. */
interface WithIdeas<Kind extends string> extends Claim<Kind> {
  readonly ideas: readonly Idea[];
}

/** The other side has to answer these, or is the worse for them. */
const FORCING: readonly Idea['kind'][] = [
  'forkTrick',
  'forks',
  'gainsTime',
  'threatens',
  'chases',
  'centreBreak',
  'flankBreak',
  'displacesKing',
  'doublesPawns',
  'isolatesPawn',
  'winsBishopPair',
  'takesPawn',
];

/** The ideas of the better move that make it a chance. With others, sound moves miss as many as mistakes do. */
const CHANCES = {
  tempo: ['forkTrick', 'forks', 'gainsTime', 'preparesTempo', 'chases'],
  centre: ['centreBreak', 'takesCentre', 'gainsSpace', 'opensFile', 'tradesCentrePawn'],
} as const;

function ideasAmong(kinds: readonly Idea['kind'][], move: MoveInLine): Idea[] {
  return ideasOf(move).filter(({ kind }) => kinds.includes(kind));
}

/** `ply` is the reply: a fork, or the start of the fork trick. */
export function allowsFork(line: Continuation): WithIdeas<'allowsFork'> | undefined {
  const ideas = line.replies.slice(0, 1).flatMap((reply) => ideasAmong(['forkTrick', 'forks'], reply));
  return ideas.length > 0
    ? { ...claim('allowsFork', ideas[0].ply, [], [line.first, ...ideas[0].proof]), ideas: ideas.slice(0, 1) }
    : undefined;
}

/** `ply` is forcing, and so is one of the opponent's next two moves. There is an idea for each. */
export function givesUpInitiative(line: Continuation): WithIdeas<'givesUpInitiative'> | undefined {
  const ideas = line.replies.slice(0, 3).flatMap((reply) => ideasAmong(FORCING, reply).slice(0, 1));
  return ideas.length > 1 && ideas[0].ply === line.plies[1]
    ? { ...claim('givesUpInitiative', ideas[0].ply, [], upTo(line, ideas[1].ply)), ideas: ideas.slice(0, 2) }
    : undefined;
}

/** `ply` is one of the opponent's next two moves, which is forcing. The better line has neither it nor the played move. */
export function allowsBlow(played: Continuation, better: Continuation): WithIdeas<'allowsBlow'> | undefined {
  if (isPlayedIn(better, played.first)) return undefined;
  return firstOf(played.replies.slice(0, 2), (reply, i) => {
    const { ply } = reply;
    const ideas = mainIdeas(ideasAmong(FORCING, reply));
    if (ideas.length === 0 || hasMove(better, ply) || (i === 0 && isStillForcing(better, ply)))
      return undefined;
    return { ...claim('allowsBlow', ply, [], [...upTo(played, ply).slice(0, -1), ...ideas[0].proof]), ideas };
  });
}

/**
 * `ply` is the better move, and `ideas` what it does. The played line never gets it in, and the better line has no use
 * for the played move.
 */
function missed<const Kind extends string>(
  kind: Kind,
  kinds: readonly Idea['kind'][],
  played: Continuation,
  better: Continuation,
): WithIdeas<Kind> | undefined {
  if (isPlayedIn(played, better.first) || isPlayedIn(better, played.first)) return undefined;
  const all = ideasBeyond(better.own[0], played.own[0]);
  const idea = all.find((each) => kinds.includes(each.kind));
  return idea && { ...claim(kind, better.first, [], idea.proof), ideas: mainIdeas([idea, ...all]) };
}

export function missesTempo(
  played: Continuation,
  better: Continuation,
): WithIdeas<'missesTempo'> | undefined {
  return missed('missesTempo', CHANCES.tempo, played, better);
}

export function missesPawnPlay(
  played: Continuation,
  better: Continuation,
): WithIdeas<'missesPawnPlay'> | undefined {
  return missed('missesPawnPlay', CHANCES.centre, played, better);
}

/** Development counts only if the played line has fewer pieces out, three moves on. */
export function delays(
  played: Continuation,
  better: Continuation,
): WithIdeas<'delaysCastling' | 'delaysDevelopment'> | undefined {
  const isBehind = fallsBehind(played, better) && !isDeveloping(played.first);
  return (
    missed('delaysCastling', ['castles'], played, better) ??
    (isBehind
      ? missed('delaysDevelopment', ['develops', 'fianchetto', 'bishopBeforePawn'], played, better)
      : undefined)
  );
}

/** `ply` is a break, a pin or a knight's jump that the better move would have stopped. */
export function allowsPreventable(
  played: Continuation,
  better: Continuation,
): WithIdeas<'allowsPreventable'> | undefined {
  const stopped = prevents(better.own[0])?.other.move;
  const reply = played.replies.slice(0, 3).find(({ ply }) => ply.move === stopped);
  const ideas = reply ? mainIdeas(ideasOf(reply)) : [];
  return reply && ideas.length > 0
    ? { ...claim('allowsPreventable', reply.ply, [], upTo(played, reply.ply)), ideas }
    : undefined;
}

/** `ply` takes the target, as the opponent was threatening to. The better move would have met that. */
export function ignoresThreat(
  { first, plies }: Continuation,
  better: Continuation,
): Claim<'ignoresThreat'> | undefined {
  const [, reply, next] = plies;
  const threat = threatsMetBy(better.first).find(
    ({ kind, ply }) => kind === 'capture' && ply.move === reply?.move,
  );
  const isMet = threatsMetBy(first).some((each) => threat && isSameThreat(each, threat));
  return threat && !isMet && next && !isCapture(next)
    ? claim('ignoresThreat', reply, threat.targets, [first, reply])
    : undefined;
}
