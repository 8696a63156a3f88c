import {
  attackers,
  attempt,
  battery,
  board,
  CENTRE,
  develops,
  file,
  hasPair,
  hits,
  isBeside,
  isCastling,
  isCheck,
  isPush,
  kingOf,
  lead,
  loot,
  mayCastle,
  movesOf,
  need,
  offCentre,
  own,
  pawnsOn,
  pieces,
  profit,
  rank,
  reach,
  retakes,
  shields,
  stands,
  taken,
  VALUES,
  without,
  withTurn,
} from './board.js';
import { needCapture, needPin } from './tactics.js';

function needRecapture(scene) {
  needCapture(scene);
  need(retakes(scene.previous, scene.move), 'nothing was taken there');
}

function needTrade(scene) {
  const { move, after, them } = scene;
  needCapture(scene);
  need(taken(move) === VALUES[move.piece], 'the pieces are of unequal value');
  need(attackers(after, move.to, them).length > 0, 'nothing can take back');
}

function needKept(scene) {
  needCapture(scene);
  need(!retakes(scene.move, scene.rest[0]), 'it is taken back');
}

const needOpened = ({ move, after, us }) =>
  need(move.piece === 'p' && pawnsOn(after, us, move.from).length === 0, 'a pawn is still on the file');

export function needBreak({ move, after, them, target }) {
  need(
    isPush(move) &&
      target.role === 'pawn' &&
      stands(after, target, them) &&
      hits(after, move.to, target.square),
    'no pawn is challenged',
  );
}

const needDeveloping = ({ move }) => need(develops(move), 'no piece leaves home');

function needNewPin(scene, isOld) {
  const {
    move,
    before,
    actor,
    targets: [front, behind],
  } = scene;
  needPin(scene);
  need(actor.square === move.to, 'another piece pins');
  need(
    shields(before, move.from, front.square, behind.square) === isOld,
    isOld ? 'the pin is new' : 'the pin is old',
  );
}

function needRook({ move, after, us, them }, ours, theirs) {
  need(move.piece === 'r' && move.from[0] !== move.to[0], 'no rook changes file');
  need(
    pawnsOn(after, us, move.to).length === ours && pawnsOn(after, them, move.to).length > 0 === theirs,
    'the file is otherwise',
  );
}

/** The opponent's move was safe, and now costs material. */
function needStopped({ claim, before, after, them }) {
  const was = attempt(withTurn(before, them), claim.other);
  need(was && profit(was) >= 0, 'it was not possible before');
  const now = attempt(after, was);
  need(!now || profit(now) < 0, 'it is still possible');
  return was;
}

function needBearing({ move, before, after, us }, square) {
  need(CENTRE.includes(square), 'not in the centre');
  need(
    battery(after, square, us).includes(move.to) || bearsThrough(after, move.to, square),
    'it does not bear on the square',
  );
  need(!hits(before, move.from, square), 'it bore on it already');
}

/** Through one pawn or piece of either side that bears on the square too. */
const bearsThrough = (fen, from, square) =>
  ['w', 'b']
    .flatMap((side) => attackers(fen, square, side))
    .some((front) => front !== from && shields(fen, from, front, square));

const isPinned = (fen, square, side, enemy) =>
  [kingOf(fen, side), ...pieces(fen, side, 'q')].some(
    (behind) =>
      behind !== square &&
      loot(without(fen, square), behind, enemy) > 0 &&
      attackers(without(fen, square), behind, enemy).some((from) => shields(fen, from, square, behind)),
  );

function needFreed({ before, after, us, target }) {
  need(target.role === 'bishop' && stands(after, target, us), 'no bishop');
  need(reach(after, target.square).length > reach(before, target.square).length, 'it has no more room');
}

export const EXCHANGES = {
  takesBack: needRecapture,
  takesCentralisingQueen(scene) {
    const { move, after, them } = scene;
    needRecapture(scene);
    need(move.piece === 'q' && CENTRE.includes(move.to), 'no queen in the centre');
    const jumps = pieces(after, them, 'n').flatMap((square) => movesOf(after, square));
    need(
      !jumps.some((jump) => hits(jump.after, jump.to, move.to) && profit(jump) >= 0),
      'a knight can chase her',
    );
  },
  takesTowardsCentre(scene) {
    needRecapture(scene);
    need(
      scene.move.piece === 'p' && offCentre(scene.move.to) < offCentre(scene.move.from),
      'not towards the centre',
    );
  },
  takesOpeningFile(scene) {
    needRecapture(scene);
    needOpened(scene);
  },
  winsBack(scene) {
    needKept(scene);
    need(lead(scene.before, scene.us) < 0, 'nothing was lost');
  },
  takesPawn: needCapture,
  displacesKing({ move, before, them, rest: [reply] }) {
    need(mayCastle(before, them) && reply?.piece === 'k' && !isCastling(reply), 'castling is not lost');
    need(reply.captured ? reply.to === move.to : isCheck(move), 'the king is not drawn there');
  },
  doublesPawns({ move, before, them, target, rest: [reply] }) {
    need(retakes(move, reply), 'no recapture');
    const count = (fen) => pawnsOn(fen, them, target.square).length;
    need(count(reply.after) > Math.max(1, count(before)), 'no pawns are doubled');
  },
  isolatesPawn({ before, them, target, rest: [reply] }) {
    const isAlone = (fen) =>
      !pieces(fen, them, 'p').some((each) => Math.abs(file(each) - file(target.square)) === 1);
    need(reply && stands(reply.after, target, them) && isAlone(reply.after), 'it is not isolated');
    need(!isAlone(before) || pawnsOn(before, them, target.square).length === 0, 'it was isolated already');
  },
  tradesQueens(scene) {
    needTrade(scene);
    need(scene.move.captured === 'q', 'no queens');
  },
  tradesCentrePawn(scene) {
    const { piece, from, to } = scene.move;
    needTrade(scene);
    need(piece === 'p' && offCentre(from) > 0 && offCentre(to) === 0, 'no wing pawn takes a centre pawn');
  },
  opensFile(scene) {
    needCapture(scene);
    needOpened(scene);
  },
  winsBishopPair(scene) {
    const { move, before, after, us, them } = scene;
    needTrade(scene);
    need(
      move.piece !== 'b' && hasPair(before, them) && !hasPair(after, them) && hasPair(after, us),
      'no bishop pair',
    );
  },
  tradesActivePiece(scene) {
    needTrade(scene);
    need(rank(scene.move.to, scene.them) >= 4, 'the piece is not advanced');
  },
  tradesAttackedPiece(scene) {
    needTrade(scene);
    need(attackers(scene.before, scene.move.from, scene.them).length > 0, 'it was not attacked');
  },
  tradesDefender(scene) {
    const {
      move,
      before,
      them,
      targets: [, ward],
    } = scene;
    needTrade(scene);
    need(stands(before, ward, them) && hits(before, move.to, ward.square), 'it was no defender');
  },
};

export const PLACEMENTS = {
  castles: ({ move }) => need(isCastling(move), 'it does not castle'),
  centreBreak(scene) {
    needBreak(scene);
    need(CENTRE.includes(scene.target.square) || CENTRE.includes(scene.move.to), 'not in the centre');
  },
  flankBreak: needBreak,
  takesCentre: ({ move }) => need(isPush(move) && CENTRE.includes(move.to), 'no pawn goes to the centre'),
  gainsSpace: ({ move, us }) => need(isPush(move) && rank(move.to, us) >= 4, 'no pawn advances far'),
  develops: needDeveloping,
  fianchetto({ move, us }) {
    need(move.piece === 'b' && [own('b2', us), own('g2', us)].includes(move.to), 'not the long diagonal');
  },
  bishopBeforePawn(scene) {
    const { move, before, us, target, proof } = scene;
    needDeveloping(scene);
    need(proof.at(-1).piece === 'p' && proof.at(-1).to === target.square, 'no pawn goes there');
    const closed = board(before);
    closed.put({ type: 'p', color: us }, target.square);
    need(move.piece === 'b' && !hits(closed.fen(), move.from, move.to), 'the pawn would not shut it in');
  },
  pins: (scene) => needNewPin(scene, false),
  keepsPin: (scene) => needNewPin(scene, true),
  unpins({ before, after, us, them, target }) {
    need(stands(after, target, us) && isPinned(before, target.square, us, them), 'it was not pinned');
    need(!isPinned(after, target.square, us, them), 'it is still pinned');
  },
  eyesPawn({ move, after, them, target }) {
    need(stands(after, target, them) && hits(after, move.to, target.square), 'it does not bear on it');
  },
  huntsBishop({ move, after, us, them, target, proof }) {
    need(
      target.role === 'bishop' && stands(after, target, them) && hits(after, move.to, target.square),
      'no bishop is attacked',
    );
    need(proof.at(-1).captured === 'b' && proof.at(-1).from === move.to, 'the bishop is not taken');
    need(hasPair(after, them) && hasPair(proof.at(-1).after, us), 'it would not have the bishop pair');
  },
  stopsCastling({ move, after, them, target }) {
    need(
      mayCastle(after, them) && rank(target.square, them) === 1 && hits(after, move.to, target.square),
      'the square is not covered',
    );
    const castling = file(target.square) > 4 ? 'O-O' : 'O-O-O';
    need(
      !attempt(after, castling) && attempt(withTurn(move.before, them), castling),
      'castling is not stopped',
    );
  },
  outpost({ move, after, them }) {
    const canAttack = (pawn) =>
      Math.abs(file(pawn) - file(move.to)) === 1 && rank(pawn, them) < rank(move.to, them);
    need(move.piece === 'n' && !pieces(after, them, 'p').some(canAttack), 'a pawn can attack it');
  },
  centralises: ({ move }) =>
    need(move.piece === 'n' && CENTRE.includes(move.to), 'no knight goes to the centre'),
  rookToOpenFile: (scene) => needRook(scene, 0, false),
  rookToHalfOpenFile: (scene) => needRook(scene, 0, true),
  rookToCentre: ({ move }) =>
    need(move.piece === 'r' && offCentre(move.to) === 0, 'no rook goes to the centre'),
  preparesBreak({ claim, move, before, after, us, proof }) {
    const push = proof.at(-1);
    need(push.san === claim.other && push.color === us && isPush(push), 'the push does not follow');
    const support = (fen) => battery(without(fen, push.from), push.to, us).length;
    const wasInTheWay = move.from[0] === push.from[0] && !attempt(before, push);
    need(support(after) > support(before) || wasInTheWay, 'it does nothing for the push');
  },
  freesBishop: needFreed,
  preparesFianchetto(scene) {
    const { move, after, us, target } = scene;
    needFreed(scene);
    need(
      isPush(move) &&
        [own('b3', us), own('g3', us)].includes(move.to) &&
        hits(after, target.square, move.from),
      'not the long diagonal',
    );
  },
  stopsBreak: (scene) => need(isPush(needStopped(scene)), 'it is no push'),
  stopsPin(scene) {
    const { after, to } = needStopped(scene);
    const { us } = scene;
    const behind = ['k', 'q', 'r'].flatMap((type) => pieces(after, us, type));
    need(
      pieces(after, us, 'n').some((front) => behind.some((each) => shields(after, to, front, each))),
      'it would be no pin',
    );
  },
  stopsJump(scene) {
    const { piece, to } = needStopped(scene);
    need(piece === 'n' && to === scene.target.square, 'it is no jump');
  },
  restrains({ claim, move, after }) {
    const push = attempt(after, claim.other);
    need(push && isPush(push) && hits(after, move.to, push.to), 'the push is not covered');
  },
  attacksDefender({ move, after, them, targets: [knight, ward] }) {
    need(
      knight.role === 'knight' && stands(after, knight, them) && hits(after, move.to, knight.square),
      'no knight is attacked',
    );
    need(stands(after, ward, them) && hits(after, knight.square, ward.square), 'it is no defender');
  },
  aimsAtKing({ move, after, them, target }) {
    need(
      hits(after, move.to, target.square) && isBeside(kingOf(after, them), target.square),
      'it does not aim beside the king',
    );
  },
  preparesCastling({ before, after, us }) {
    need(
      ['O-O', 'O-O-O'].some((san) => !attempt(before, san) && attempt(withTurn(after, us), san)),
      'castling is no nearer',
    );
  },
  supportsCentre(scene) {
    need(scene.target.role === 'pawn' && stands(scene.after, scene.target, scene.us), 'no pawn of its own');
    needBearing(scene, scene.target.square);
  },
  pressesCentre(scene) {
    need(scene.target.role === 'pawn' && stands(scene.after, scene.target, scene.them), 'no enemy pawn');
    needBearing(scene, scene.target.square);
  },
  controlsCentre({ move, after, targets }) {
    need(
      targets.length > 0 &&
        targets.every(({ square }) => CENTRE.includes(square) && hits(after, move.to, square)),
      'a square is not covered',
    );
  },
  reroutes({ move, target, proof }) {
    need(!proof.slice(1).some(({ to }) => to === move.to), 'it is taken first');
    need(proof.at(-1).from === move.to && proof.at(-1).to === target.square, 'it does not go there');
  },
  connectsRooks({ before, after, us }) {
    const [a, b] = pieces(after, us, 'r');
    need(b && hits(after, a, b) && !hits(before, a, b), 'the rooks are not newly connected');
  },
};
