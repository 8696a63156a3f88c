import {
  atHome,
  attempt,
  CENTRE,
  develops,
  file,
  hasPair,
  hits,
  isBeside,
  isCastling,
  isCheck,
  isPush,
  isSameMove,
  kingOf,
  loot,
  mates,
  mayCastle,
  need,
  offCentre,
  own,
  pawnsOn,
  profit,
  reach,
  retakes,
  stands,
  taken,
} from './board.js';
import { needBreak } from './ideas.js';
import { needCapture } from './tactics.js';
import { needTempo } from './threats.js';

/** Whether the line has the move within that many plies. */
const has = (line, move, plies = line.length) => line.slice(0, plies).some((each) => isSameMove(each, move));

const needUnshared = ({ move }, { better }) => need(!has(better, move), 'the better line has it too');

function needIdeas({ claim }, kinds) {
  need(claim.ideas?.length > 0 && claim.ideas[0].ply === claim.ply, 'it does not say what the move does');
  need(!kinds || kinds.includes(claim.ideas[0].kind), 'the move does something else');
}

function needAllowed(scene, lines) {
  needIdeas(scene);
  needUnshared(scene, lines);
}

function needDrivenOff(scene, lines) {
  needTempo(scene);
  needUnshared(scene, lines);
}

function needSlow({ move, after, us, targets }, { better }) {
  need(!develops(move) && !isCastling(move) && !move.captured, 'it is no slow move');
  need(
    targets.length > 0 && targets.every(({ square }) => atHome(after, us).includes(square)),
    'they are not at home',
  );
  need(!targets.some(({ square }) => square === move.to), 'the piece has just gone there');
  need(!has(better, move, 6), 'the better line has it too');
}

function needSamePiece({ move }, { played: [first], better }) {
  need(move.from === first.to && move.piece === first.piece && !move.captured, 'another piece moves');
  need(!has(better, first) || !has(better, move), 'the better line has it too');
}

function needMissed(scene, { played }, kinds) {
  needIdeas(scene, kinds);
  need(!has(played, scene.move, 6), 'the played line has it too');
}

/** `move` is the opponent's, in the played line. */
export const ALLOWED = {
  allowsFork(scene, lines) {
    needIdeas(scene, ['forks', 'forkTrick']);
    needUnshared(scene, lines);
  },
  ignoresThreat(scene, { fen, better }) {
    const { move, us } = scene;
    needCapture(scene);
    need(loot(fen, move.to, us) > 0 && profit(move) > 0, 'there was no threat');
    need(loot(better[0].after, move.to, us) === 0, 'the better move leaves it too');
  },
  loosensKing(scene, lines) {
    const { move, after, them } = scene;
    const [first] = lines.played;
    need(first.piece === 'p' && hits(after, move.to, first.from), 'it does not use the gap');
    const king = kingOf(after, them);
    if (isCheck(move))
      need(isBeside(king, first.from) && hits(after, move.to, king), 'the check is not through the gap');
    else
      need(
        Math.abs(file(move.to) - file(first.from)) === Math.abs(move.to[1] - first.from[1]),
        'it is no diagonal',
      );
    needUnshared(scene, lines);
  },
  allowsAttack(scene, lines) {
    const { proof, us, them } = scene;
    const isBlow = (move) =>
      isCheck(move) ||
      (move.captured && isBeside(move.to, kingOf(move.after, them))) ||
      mates(move.after, us).length > 0;
    need(proof.filter((move) => move.color === us && isBlow(move)).length > 1, 'no attack');
    needUnshared(scene, lines);
  },
  losesTime(scene, lines) {
    needDrivenOff(scene, lines);
    need(scene.target.square === lines.played[0].to, 'another piece is driven away');
  },
  allowsTempo: needDrivenOff,
  helpfulTrade(scene, lines) {
    const [first] = lines.played;
    need(retakes(first, scene.move) && taken(first) === taken(scene.move), 'no trade');
    needAllowed(scene, lines);
  },
  givesUpBishopPair({ move, after, onward, us, them }, { fen, better }) {
    const isLost = (position) => hasPair(position, us) && !hasPair(position, them);
    need(move.captured === 'b' && hasPair(fen, them) && isLost(after), 'the pair is not lost');
    need(isLost(onward[0]?.after ?? after), 'the opponent loses a bishop too');
    need(
      !better.slice(0, 4).some((each) => isLost(each.after)) || !isLost(better.at(-1).after),
      'the better line loses it too',
    );
  },
  allowsBreak(scene, lines) {
    needBreak(scene);
    need(CENTRE.includes(scene.move.to), 'not in the centre');
    needUnshared(scene, lines);
  },
  givesUpCentre(scene, lines) {
    need(isPush(scene.move) && CENTRE.includes(scene.move.to), 'no pawn goes to the centre');
    needUnshared(scene, lines);
  },
  givesUpInitiative(scene, lines) {
    needAllowed(scene, lines);
    need(new Set(scene.claim.ideas.map(({ ply }) => ply)).size > 1, 'only one move is forcing');
  },
  allowsPreventable(scene, lines) {
    needAllowed(scene, lines);
    const still = attempt(lines.better[0].after, scene.move);
    need(!still || profit(still) < 0, 'the better move does not stop it');
  },
  allowsBlow: needAllowed,
};

/** `move` is the player's own, in the played line. */
export const COMMITTED = {
  losesCastling({ move, us }, { fen, better }) {
    const forfeits = (each) =>
      each.color === us && each.piece === 'k' && !isCastling(each) && mayCastle(each.before, us);
    need(mayCastle(fen, us) && forfeits(move), 'castling is not lost');
    need(!better.slice(0, 4).some(forfeits), 'the better line loses it too');
  },
  goesBack(scene, lines) {
    needSamePiece(scene, lines);
    need(scene.move.to === lines.played[0].from, 'it does not go back');
  },
  movesAgain(scene, lines) {
    needSamePiece(scene, lines);
    const direct = attempt(lines.fen, { from: lines.played[0].from, to: scene.move.to });
    need(direct, 'it could not have gone there at once');
    need(profit(direct) >= 0, 'it would have been lost there');
  },
  doubledPawns({ after, us, target }, { played, better }) {
    const count = (position) => pawnsOn(position, us, target.square).length;
    need(count(after) > Math.max(1, count(played[0].after)), 'the line doubles no pawns');
    need(
      better.length < 5 || better.slice(4).some((move) => count(move.after) < count(after)),
      'the better line doubles them too',
    );
  },
  blocks({ move, before, after, us, target }, { better }) {
    need(stands(after, target, us), 'the piece is not there');
    const ahead = own(target.role === 'knight' ? 'f3' : `${target.square[0]}3`, us);
    const isInTheWay = (each) =>
      target.role === 'bishop'
        ? reach(each.after, target.square).length < reach(before, target.square).length - 1
        : each.to === ahead;
    need(isInTheWay(move), 'it is not in the way');
    need(better[0].from === target.square || !isInTheWay(better[0]), 'the better move blocks it too');
  },
  releasesTension(scene, lines) {
    const { move, before, after, them, target } = scene;
    need(
      stands(before, target, them) &&
        hits(before, move.from, target.square) &&
        !hits(after, move.to, target.square),
      'no pressure is taken off',
    );
    need(!has(lines.better, move, 6), 'the better line has it too');
  },
  developsNothing(scene, lines) {
    const { move, before, after, us } = scene;
    needSlow(scene, lines);
    need('pq'.includes(move.piece), 'no pawn or queen moves');
    const isFreed = (square) => reach(before, square).length === 0 && reach(after, square).length > 0;
    need(move.piece === 'q' || !atHome(after, us).some(isFreed), 'it lets a bishop out');
  },
  samePieceAgain(scene, lines) {
    needSlow(scene, lines);
    need('nb'.includes(scene.move.piece), 'no knight or bishop moves');
    need(lines.better[0].from !== scene.move.from, 'the better move moves it again too');
  },
};

/** `move` is the better one. */
export const MISSED = {
  missesTempo: (scene, lines) => needMissed(scene, lines),
  missesPawnPlay: (scene, lines) => needMissed(scene, lines),
  delaysCastling(scene, lines) {
    needMissed(scene, lines, ['castles']);
    need(
      !isCastling(lines.played[0]) && offCentre(kingOf(lines.played[0].after, scene.us)) <= 1,
      'the king leaves the centre',
    );
  },
  delaysDevelopment(scene, lines) {
    needMissed(scene, lines);
    need(develops(scene.move) && !develops(lines.played[0]), 'development is not neglected');
  },
};
