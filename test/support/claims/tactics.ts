import {
  attackers,
  attempt,
  board,
  hits,
  isBeside,
  isCheck,
  kingOf,
  loot,
  mates,
  movesOf,
  need,
  other,
  own,
  profit,
  shields,
  stands,
  taken,
  VALUES,
  without,
  worth,
} from './board.js';

export function needFork(move, targets) {
  const { after, to, color, piece } = move;
  need(targets.length > 1 && targets[0].square !== targets[1].square, 'a fork needs two targets');
  for (const target of targets) {
    need(stands(after, target, other(color)) && hits(after, to, target.square), 'a target is not attacked');
    const isLoose = attackers(after, target.square, other(color)).length === 0;
    // The other target has to move, and then defends nothing.
    const fled = targets
      .filter((each) => each !== target && each.role !== 'king')
      .map(({ square }) => square);
    const isWon = [after, fled.reduce(without, after)].some((fen) => loot(fen, target.square, color) > 0);
    need(worth(target) > VALUES[piece] || isLoose || isWon, 'a target is in no danger');
  }
}

function needLineUp({ after, us, them, actor, targets: [front, behind] }) {
  need(
    stands(after, actor, us) && stands(after, front, them) && stands(after, behind, them),
    'a piece is not there',
  );
  need(shields(after, actor.square, front.square, behind.square), 'they are not in line');
}

export function needPin(scene) {
  const {
    after,
    us,
    actor,
    targets: [front, behind],
  } = scene;
  needLineUp(scene);
  need(worth(behind) > worth(front), 'the piece behind is no dearer');
  need(
    worth(behind) > worth(actor) || loot(without(after, front.square), behind.square, us) > 0,
    'the pinned piece may move',
  );
}

export function needCapture({ move, before, them, target }) {
  const square = move.isEnPassant() ? move.to[0] + move.from[1] : move.to;
  need(move.captured && square === target.square, 'the target is not taken');
  need(stands(before, target, them), 'another piece is taken');
}

function needDiscovery({ move, before, after, us, them, actor, target }) {
  need(
    actor.square !== move.to && stands(after, actor, us) && stands(after, target, them),
    'a piece is not there',
  );
  need(
    !hits(before, actor.square, target.square) && hits(after, actor.square, target.square),
    'nothing is uncovered',
  );
}

function needLostGuard({ before, after, them, rest: [reply, capture], targets: [guard, ward] }) {
  need(stands(before, guard, them) && stands(before, ward, them), 'a piece is not there');
  need(
    [before, after].some((fen) => hits(fen, guard.square, ward.square)),
    'it was no defender',
  );
  need(capture?.captured && capture.to === ward.square, 'what it defended does not fall');
  if (reply.from === guard.square) need(!hits(capture.after, reply.to, ward.square), 'it still defends');
}

export const TACTICS = {
  brokenPin({ move, before, us, them, target, rest: [reply] }) {
    need(target.role === 'queen' && stands(before, target, us), 'no queen');
    const pinners = attackers(without(before, move.from), target.square, them);
    need(
      pinners.some((from) => shields(before, from, move.from, target.square)),
      'it is not pinned',
    );
    need(reply?.to === target.square, 'the pin is not tested');
  },
  loosePiece(scene) {
    const { before, after, them, target } = scene;
    needCapture(scene);
    need(
      [before, after].every((fen) => attackers(fen, target.square, them).length === 0),
      'it is defended',
    );
  },
  cheaperAttacker(scene) {
    needCapture(scene);
    need(
      worth(scene.actor) === VALUES[scene.move.piece] && worth(scene.actor) < taken(scene.move),
      'the taker is no cheaper',
    );
  },
  tooFewDefenders(scene) {
    const { move, before, us, them } = scene;
    needCapture(scene);
    need(
      attackers(before, move.to, us).length > attackers(before, move.to, them).length && profit(move) > 0,
      'it has enough defenders',
    );
  },
  fork: ({ move, targets }) => needFork(move, targets),
  pin(scene) {
    needPin(scene);
    need(hits(scene.after, scene.move.to, scene.target.square), 'the move does not attack the pinned piece');
  },
  pinnedDefender(scene) {
    needPin(scene);
    need(hits(scene.after, scene.target.square, scene.move.to), 'the pinned piece does not guard the square');
  },
  skewer(scene) {
    const {
      move,
      actor,
      rest,
      targets: [front, behind],
    } = scene;
    needLineUp(scene);
    need(actor.square === move.to && worth(front) > worth(behind), 'the front piece is no dearer');
    need(
      rest.some(({ from, to }) => from === move.to && to === behind.square),
      'the piece behind is not taken',
    );
  },
  discoveredAttack: needDiscovery,
  discoveredCheck(scene) {
    needDiscovery(scene);
    need(scene.target.role === 'king', 'no check');
  },
  trappedPiece({ after, us, them, target }) {
    need(stands(after, target, them) && loot(after, target.square, us) > 0, 'it is not attacked');
    need(!board(after).inCheck(), 'only the check holds it');
    need(
      movesOf(after, target.square).every((flight) => profit(flight) < 0),
      'it has a safe square',
    );
  },
  inBetweenMove({ move, before, us, previous, target, rest: [, back] }) {
    need(!previous || (previous.captured && previous.to === target.square), 'nothing was taken there');
    need(
      attackers(before, target.square, us).some((from) => attempt(before, { from, to: target.square })),
      'it could not take back at once',
    );
    need(move.to !== target.square && (move.captured || isCheck(move)), 'it forces nothing');
    need(back?.captured && back.to === target.square, 'it does not take back');
  },
  attraction({ move, them, target, rest: [reply, blow] }) {
    need(
      reply?.to === move.to && target.square === move.to && stands(reply.after, target, them),
      'it is not drawn there',
    );
    need(blow && hits(blow.after, blow.to, target.square), 'it is not hit there');
  },
  deflection(scene) {
    needLostGuard(scene);
    const {
      move,
      target,
      rest: [reply],
    } = scene;
    need(reply.from === target.square && (reply.to === move.to || isCheck(move)), 'it is not drawn away');
  },
  removedDefender(scene) {
    needLostGuard(scene);
    needCapture(scene);
  },
  chasedDefender(scene) {
    needLostGuard(scene);
    const {
      move,
      after,
      target,
      rest: [reply],
    } = scene;
    need(hits(after, move.to, target.square) && reply.from === target.square, 'it is not chased');
    need(taken(reply) < worth(target), 'it leaves to take something, and is not chased');
  },
  mateThreat({ move, after, us, them, targets: [square, second] }) {
    need(!isCheck(move) && mates(after, us).some(({ to }) => to === square.square), 'no mate is threatened');
    need(
      !second || (stands(after, second, them) && hits(after, move.to, second.square)),
      'nothing else is attacked',
    );
  },
  attackOnF7(scene) {
    const { move, before, them } = scene;
    needCapture(scene);
    need(move.to === own('f2', them) && isBeside(kingOf(before, them), move.to), 'it is not beside the king');
  },
};
