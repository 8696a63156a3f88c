import type { PlacedPiece } from '../../chess/attacks.js';
import { makeFen } from '../../chess/fen.js';
import { isMate } from '../../chess/legalMoves.js';
import { PAWN } from '../../chess/piece.js';
import { makeSquare } from '../../chess/square.js';
import type { Claim, CompoundClaim } from '../../coach/explain/claim.js';
import { partsOf } from '../../coach/explain/claim.js';
import type { Fault, Merit } from '../../coach/explain/explain.js';
import type { Tactic } from '../../coach/explain/tactics/index.js';
import type { Win } from '../../coach/explain/win.js';
import type { ExplainedMove } from '../../coach/review/lastMove.js';
import { ROLE_NAMES } from '../explain/pieceWords.js';
import { explainedText } from '../explain/why.js';
import { plainText } from '../plain.js';
import { sansOf } from './shared.js';

/** Lichess has no theme for the others. */
const THEME_KEYS: Partial<Record<Tactic['kind'], string>> = {
  loosePiece: 'hangingPiece',
  fork: 'fork',
  pin: 'pin',
  pinnedDefender: 'pin',
  skewer: 'skewer',
  discoveredAttack: 'discoveredAttack',
  discoveredCheck: 'discoveredAttack',
  trappedPiece: 'trappedPiece',
  inBetweenMove: 'intermezzo',
  attraction: 'attraction',
  deflection: 'deflection',
  removedDefender: 'capturingDefender',
  attackOnF7: 'attackingF2F7',
};

export function pieceJson({ role, square }: PlacedPiece): object {
  return { role: ROLE_NAMES[role] || undefined, square: makeSquare(square) };
}

type AnyClaim = CompoundClaim &
  Partial<Pick<Win<string>, 'won' | 'given' | 'threat' | 'sideline'>> & {
    readonly other?: Claim['ply'];
  };

export function claimJson(claim: AnyClaim): object {
  const { kind, ply, actor, targets, proof, won, given, threat, sideline, other, tactics, ideas } = claim;
  return {
    kind,
    move: ply.san,
    ply: ply.index,
    actor: pieceJson(actor),
    targets: targets.map(pieceJson),
    proof: { fen: makeFen(proof[0].before), ply: proof[0].index, line: sansOf(proof) },
    won: won?.map((role) => ROLE_NAMES[role]),
    given: given?.map((role) => ROLE_NAMES[role]),
    other: other?.san,
    sideline: sideline && sansOf(sideline),
    threat: threat && claimJson(threat),
    tactics: tactics?.map(claimJson),
    ideas: ideas?.map(claimJson),
  };
}

function themesOf(claim: Fault | Merit): string[] {
  if (!('won' in claim))
    return partsOf(claim).some(({ kind }) => kind === 'forkTrick' || kind === 'forks') ? ['fork'] : [];
  const { ply, proof, tactics } = claim;
  const last = proof[proof.length - 1];
  // To Lichess, a pawn is no piece.
  const named = tactics.filter(({ kind, targets }) => kind !== 'loosePiece' || targets[0].role !== PAWN);
  const keys = named.flatMap(({ kind }) => THEME_KEYS[kind] ?? []);
  return isMate(last.after) ? ['mate', `mateIn${(last.index - ply.index) / 2 + 1}`, ...keys] : keys;
}

function kindOf(claim: Fault | Merit | undefined): 'tactic' | 'position' | 'none' {
  if (!claim) return 'none';
  return 'won' in claim || claim.kind === 'missesRecapture' || themesOf(claim).length > 0
    ? 'tactic'
    : 'position';
}

export function explainedJson(explained: ExplainedMove): object {
  const { ply, judgement, mistake, merits } = explained;
  const explanation = mistake?.explanation();
  const claims: readonly (Fault | Merit)[] = explanation?.faults ?? merits;
  const proof = claims.at(0)?.proof.filter(({ index }) => index >= ply.index) ?? [];
  return {
    fen: makeFen(ply.before),
    move: ply.san,
    verdict: judgement.verdict,
    better: mistake?.better.san ?? null,
    why: plainText(explainedText(explained)),
    kind: kindOf(claims.at(0)),
    tactics: [...new Set(claims.flatMap(themesOf))],
    line: sansOf(proof.length > 0 && proof[0].index > ply.index ? [ply, ...proof] : proof),
    claims: claims.map(claimJson),
    betterClaims: explanation?.merits.map(claimJson),
    betterCost: explanation?.cost && claimJson(explanation.cost),
    playedLine: mistake && sansOf(mistake.engineLines.played),
    betterLine: mistake && sansOf(mistake.engineLines.better),
  };
}
