import {
  isCheck,
  isMate,
  isSameMove,
  isSamePosition,
  LETTERS,
  lead,
  loot,
  need,
  other,
  pieces,
  play,
  profit,
  retakes,
  taken,
  VALUES,
} from './board.js';
import { threatened } from './threats.js';

const total = (roles) => roles.reduce((sum, role) => sum + VALUES[LETTERS[role]], 0);
const endsInMate = (line, side) => isMate(line.at(-1)) && line.at(-1).color === side;
const gain = (line, side) => lead(line.at(-1).after, side) - lead(line[0].before, side);

/** With the last move answered, if it can be taken. */
function finalGain(line, side) {
  const { after, to, color } = line.at(-1);
  return gain(line, side) + loot(after, to, other(color)) * (color === side ? -1 : 1);
}

/** What the side has gained once that many moves, and the captures and checks that follow them, are played. */
function settledGain(line, length, side) {
  const quiet = line.findIndex(
    (move, i) => i >= length && !move.captured && !isCheck(move) && !isCheck(line[i - 1]),
  );
  return quiet < 0 ? finalGain(line, side) : gain(line.slice(0, quiet), side);
}

function needMate({ proof, us }) {
  need(endsInMate(proof, us), 'no mate');
}

/** Whether the side ends up with those pieces more. A knight and a bishop cancel out only if swapped on one square. */
function isUp(line, roles, side) {
  return roles.every((role) => {
    const type = LETTERS[role];
    const surplus = (fen) => pieces(fen, side, type).length - pieces(fen, other(side), type).length;
    const isSwapped = (move, i) =>
      [line[i - 1], line[i + 1]].some(
        (next) => retakes(move, next) && taken(next) === taken(move) && next.captured !== type,
      );
    const swapped = line.filter(
      (move, i) => move.color !== side && move.captured === type && isSwapped(move, i),
    );
    return (
      surplus(line.at(-1).after) - surplus(line[0].before) + swapped.length >=
      roles.filter((each) => each === role).length
    );
  });
}

function needCount({ claim: { won, given }, proof, onward, us, them }) {
  const net = gain(proof, us);
  need(net > 0 && net === total(won) - total(given), `the line wins ${net}`);
  need(isUp(proof, won, us) && isUp(proof, given, them), 'other pieces are taken');
  const last = proof.at(-1);
  if (onward.length === 0)
    need(last.color === them || loot(last.after, last.to, them) === 0, 'the last capture can be answered');
  else {
    // A pawn more or less does not change the loss of a piece.
    const kept = settledGain([...proof, ...onward], proof.length, us);
    need(kept >= (net > 2 && !retakes(last, onward[0]) ? net - 1 : net), 'the exchange is not over');
  }
  return net;
}

/** Whether the other line gives the side as much, of as dear a piece, as soon, and for good. */
function isAlsoGained({ claim, proof, us }, line) {
  const whole = proof[1] && isSamePosition(proof[1].before, line[0].before) ? [proof[0], ...line] : line;
  const isAsDear = whole.some((move) => move.color === us && taken(move) >= total(claim.won.slice(0, 1)));
  return (
    isAsDear &&
    [proof.length, whole.length - 1].every((length) => settledGain(whole, length, us) >= gain(proof, us))
  );
}

/** What a win may carry besides: the threat that it carries out, and what follows if its offer is taken. */
export function needTrimmings({ claim, move, before, us }, { fen }) {
  if (claim.threat) need(isSameMove(threatened(claim, fen, us), move), 'another move was threatened');
  if (!claim.sideline) return;
  const line = play(before, claim.sideline);
  need(isSameMove(line[0], move) && line[1]?.captured && line[2], 'the sideline accepts nothing');
  need(endsInMate(line, us) || finalGain(line, us) > 0, 'the sideline wins nothing');
}

export const WINS = { mates: needMate, winsMaterial: needCount };

export const COSTS = { costsMaterial: needCount };

export const LOSSES = {
  allowsMate(scene, { better }) {
    needMate(scene);
    need(!endsInMate(better, scene.us), 'the better move is mated too');
  },
  losesMaterial(scene, { played, better, why, betterCost }) {
    needCount(scene);
    const skipsCapture = played[0].captured && isSamePosition(scene.proof[0].before, played[0].after);
    // The move's own capture may be left out if it was the player's due.
    const due = Math.max(profit(better[0]), lead(played[0].before, scene.us));
    const isDeferred = better.some((move, i) => isSameMove(move, played[0]) && !retakes(move, better[i + 1]));
    need(!skipsCapture || isDeferred || taken(played[0]) <= due, 'what the move took is not counted');
    const isGambit = betterCost !== undefined && why.includes('on better terms');
    const rival = skipsCapture ? better.slice(1) : better;
    need(isGambit || rival.length === 0 || !isAlsoGained(scene, rival), 'the better move loses as much');
  },
  winsNothing(scene, { played }) {
    need(needCount(scene) === taken(played[0]), 'the move does win something');
  },
  allowsTactic({ claim }) {
    need(claim.tactics.length > 0, 'no tactic');
  },
};

export const MISSED_WINS = {
  missesMate(scene, { played }) {
    needMate(scene);
    need(!endsInMate(played, scene.us), 'the played move mates too');
  },
  missesMaterial(scene, { played }) {
    needCount(scene);
    need(!isAlsoGained(scene, played), 'the played move wins as much');
  },
  missesRecapture({ move, previous }, { played }) {
    need(retakes(previous, move), 'no recapture');
    need(!retakes(previous, played[0]), 'the played move takes back too');
  },
};
