// Confirms what `tabiya explain --json` claims, with chess.js and none of the explainer's code.
import { isSameMove, isSamePosition, need, other, play, stands, Untrue } from './board.js';
import { ALLOWED, COMMITTED, MISSED } from './faults.js';
import { EXCHANGES, PLACEMENTS } from './ideas.js';
import { TACTICS } from './tactics.js';
import { THREAT_IDEAS, THREATS } from './threats.js';
import { COSTS, LOSSES, MISSED_WINS, needTrimmings, WINS } from './wins.js';

const IDEAS = { ...THREAT_IDEAS, ...EXCHANGES, ...PLACEMENTS };
const RULES = {
  fault: { ...LOSSES, ...MISSED_WINS, ...ALLOWED, ...COMMITTED, ...MISSED },
  merit: { ...WINS, ...IDEAS },
  cost: COSTS,
  idea: IDEAS,
  tactic: TACTICS,
  threat: THREATS,
};

const isSameStep = (a, b) => a !== undefined && isSameMove(a, b) && isSamePosition(a.before, b.before);

/** The moves of the line before and after the proof, if it has it. The proof may start one move earlier. */
function around(proof, line) {
  const skipped = proof.length > 1 && isSameStep(line[0], proof[1]) ? 1 : 0;
  const start = line.findIndex((move) => isSameStep(move, proof[skipped]));
  const isPart = start >= 0 && proof.slice(skipped).every((move, i) => isSameStep(line[start + i], move));
  return isPart
    ? { earlier: line.slice(0, start), onward: line.slice(start + proof.length - skipped) }
    : undefined;
}

function sceneOf(claim, lines) {
  const proof = play(claim.proof.fen, claim.proof.line);
  const at = claim.ply - claim.proof.ply;
  const move = proof[at];
  need(move?.san === claim.move, 'the proof lacks the move');
  const found = lines.map((line) => around(proof, line)).find(Boolean);
  const { earlier = [], onward = [] } = found ?? {};
  const { before, after, color: us } = move;
  const { actor, targets } = claim;
  return {
    ...{ claim, proof, onward, move, before, after, us, them: other(us), actor, targets, target: targets[0] },
    isInLine: found !== undefined,
    previous: [...earlier, ...proof.slice(0, at)].at(-1),
    rest: [...proof.slice(at + 1), ...onward],
    whole: [...earlier, ...proof, ...onward],
  };
}

function needPlace(
  { claim: { kind, ideas }, proof, move, isInLine },
  { as, fen, move: san, played, better },
) {
  if (as === 'threat') return;
  if (as === 'merit')
    need(
      isSamePosition(move.before, fen) && move.san === (better?.[0].san ?? san),
      'it is about another move',
    );
  const isOnBoard =
    !played || kind === 'preparesTempo' || (kind === 'missesTempo' && ideas?.[0]?.kind === 'preparesTempo');
  if (as !== 'fault') return need(isInLine || isOnBoard, "it is not the engine's line");
  const isMissed = kind in MISSED || kind in MISSED_WINS;
  need(around(isOnBoard ? [move] : proof, isMissed ? better : played), "it is not the engine's line");
  need((move.color === played[0].color) === (isMissed || kind in COMMITTED), "it is the other side's move");
  need(!isMissed || isSameStep(better[0], move), 'it is not the better move');
}

function confirm(claim, context) {
  const rules = RULES[context.as];
  need(Object.hasOwn(rules, claim.kind), `unknown kind of ${context.as}`);
  const scene = sceneOf(claim, context.lines);
  const { proof, move, actor, us } = scene;
  needPlace(scene, context);
  need(
    [move.before, ...proof.map(({ after }) => after)].some((fen) => stands(fen, actor, us)),
    'the actor is not there',
  );
  rules[claim.kind](scene, context);
  if (claim.won) needTrimmings(scene, context);
  return scene;
}

function faultsInParts({ claim, whole, before }, context) {
  const lines = [whole, ...(claim.sideline ? [play(before, claim.sideline)] : []), ...context.lines];
  const parts = { tactic: claim.tactics, idea: claim.ideas, threat: claim.threat && [claim.threat] };
  return Object.entries(parts).flatMap(([as, claims]) =>
    (claims ?? []).flatMap((part) => faultsInClaim(part, { ...context, as, lines })),
  );
}

function faultsInClaim(claim, context) {
  const name = `${claim.kind} ${claim.move}`;
  try {
    return faultsInParts(confirm(claim, context), context).map((fault) => `${name} > ${fault}`);
  } catch (error) {
    if (error instanceof Untrue) return [`${name}: ${error.message}`];
    throw error;
  }
}

function contextOf({ fen, move, why, playedLine, betterLine, betterCost }) {
  const [played, better] = [playedLine, betterLine].map((line) => line && play(fen, line));
  return { fen, move, why, betterCost, played, better, lines: played ? [played, better] : [] };
}

/** The first thing that does not hold in a claim or its parts. `explained` is the object that it came in. */
export function faultInClaim(claim, explained) {
  const isFault = explained.playedLine && (claim.kind in RULES.fault || !(claim.kind in RULES.merit));
  return faultsInClaim(claim, { ...contextOf(explained), as: isFault ? 'fault' : 'merit' })[0];
}

/** All that does not hold in one object of `tabiya explain --json`. */
export function faultsInExplained(explained) {
  const context = contextOf(explained);
  const of = (claims, as) => (claims ?? []).flatMap((claim) => faultsInClaim(claim, { ...context, as }));
  return [
    ...of(explained.claims, context.played ? 'fault' : 'merit'),
    ...of(explained.betterClaims, 'merit'),
    ...(explained.betterCost
      ? faultsInClaim(explained.betterCost, { ...context, as: 'cost', lines: [context.better] })
      : []),
  ];
}
