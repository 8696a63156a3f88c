import type { PlacedPiece } from '../../chess/attacks.js';
import { makeFen } from '../../chess/fen.js';
import { makeSquare } from '../../chess/square.js';
import type { Claim, CompoundClaim } from '../../coach/explain/claim.js';
import type { Fault, Merit } from '../../coach/explain/explain.js';
import { themesOf } from '../../coach/explain/themes.js';
import type { Win } from '../../coach/explain/win.js';
import { claimsOf, type ExplainedMove } from '../../coach/review/lastMove.js';
import { ROLE_NAMES } from '../explain/pieceWords.js';
import { explainedText } from '../explain/why.js';
import { plainText } from '../plain.js';
import { sansOf } from './shared.js';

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

function kindOf(claim: Fault | Merit | undefined): 'tactic' | 'position' | 'none' {
  if (!claim) return 'none';
  return 'won' in claim || claim.kind === 'missesRecapture' || themesOf(claim).length > 0
    ? 'tactic'
    : 'position';
}

export function explainedJson(explained: ExplainedMove): object {
  const { ply, judgement, mistake } = explained;
  const explanation = mistake?.explanation();
  const claims = claimsOf(explained);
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
