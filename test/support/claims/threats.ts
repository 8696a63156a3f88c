import {
  attackers,
  attempt,
  hits,
  isCheck,
  isMate,
  isSamePosition,
  kingOf,
  loot,
  mates,
  need,
  play,
  profit,
  shields,
  stands,
  withTurn,
} from './board.js';
import { needCapture, needFork } from './tactics.js';

function needSoundFork({ move, targets }) {
  needFork(move, targets);
  need(profit(move) >= 0, 'the forking piece is lost');
  const captures = targets.map(({ square }) => attempt(move.after, { from: square, to: move.to }));
  need(
    captures.every((capture) => !capture || profit(capture) < 0),
    'a target simply takes the forking piece',
  );
}

export const THREATS = {
  mate: ({ move }) => need(isMate(move), 'it is no mate'),
  capture(scene) {
    needCapture(scene);
    need(profit(scene.move) > 0, 'the capture wins nothing');
  },
  fork: needSoundFork,
};

/** The threatened move, which must be that side's in that position. */
export function threatened({ threat }, fen, side) {
  need(threat && threat.kind in THREATS, 'it names no threat');
  need(isSamePosition(threat.proof.fen, withTurn(fen, side)), 'the threat is from another position');
  return play(threat.proof.fen, [threat.move])[0];
}

function needMet({ claim, move, before, after, them }) {
  const blow = threatened(claim, before, them);
  const again = attempt(after, blow);
  const { kind, targets } = claim.threat;
  if (kind === 'mate') need(mates(after, them).length === 0, 'there is still a mate');
  else if (kind === 'capture')
    need(loot(after, blow.to === move.from ? move.to : blow.to, them) === 0, 'it can still be won');
  else need(!again || profit(again) < 0 || !isStillFork(again, targets), 'the fork is still on');
}

function isStillFork(move, targets) {
  try {
    needFork(move, targets);
    return true;
  } catch {
    return false;
  }
}

function needMade({ claim, move, before, after, us }) {
  const blow = threatened(claim, after, us);
  need(!isCheck(move), 'it is a check');
  need(
    `${claim.targets.map(({ square }) => square)}` === `${claim.threat.targets.map(({ square }) => square)}`,
    'the threat has other targets',
  );
  need(claim.threat.kind !== 'capture' || loot(before, blow.to, us) < profit(blow), 'the threat is not new');
  return blow;
}

/** The piece has to move, and does. */
export function needTempo({ after, us, them, target, rest: [reply] }) {
  need(
    target.role !== 'pawn' && stands(after, target, them) && loot(after, target.square, us) > 0,
    'the piece is in no danger',
  );
  need(reply?.from === target.square && !reply.captured, 'the piece does not retreat');
}

export const THREAT_IDEAS = {
  escapes(scene) {
    needMet(scene);
    need(scene.move.from === scene.target.square, 'another piece moves');
  },
  defends(scene) {
    const { before, after, us, target } = scene;
    needMet(scene);
    need(stands(after, target, us), 'the piece is not there');
    need(
      attackers(after, target.square, us).length > attackers(before, target.square, us).length,
      'it has no new defender',
    );
  },
  stopsThreat: needMet,
  threatens: needMade,
  chases(scene) {
    const { move, after, target } = scene;
    needMade(scene);
    need(move.piece === 'p' && hits(after, move.to, target.square), 'the pawn does not attack it');
  },
  gainsTime: needTempo,
  forks: needSoundFork,
  forkTrick({ move, targets, rest: [reply, fork] }) {
    need(move.captured === 'p' && move.piece !== 'p' && reply?.to === move.to, 'no piece is given');
    need(fork?.piece === 'p' && targets.every(({ role }) => role !== 'pawn'), 'no pawn forks two pieces');
    needFork(fork, targets);
  },
  preparesTempo({ claim, move, us, them, target, proof: [, reply, next] }) {
    need(
      move.captured && reply?.to === move.to && stands(reply.after, target, them),
      'it is not drawn there',
    );
    need(next?.san === claim.other && loot(next.after, target.square, us) > 0, 'it is not attacked there');
    need(profit(next) >= 0, 'the attacker is lost');
  },
  blocksCheck({ move, before, after, us, them, target }) {
    const king = kingOf(before, us);
    need(stands(before, target, them) && hits(before, target.square, king), 'there was no check');
    need(move.piece !== 'k' && shields(after, target.square, move.to, king), 'it does not block');
  },
};
