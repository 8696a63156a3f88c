const MATE_CENTIPAWNS = 100_000;

/** A forced mate as centipawns beyond any real score; `moves` is negative when Black mates. */
export function mateEval(moves: number): number {
  return Math.sign(moves) * MATE_CENTIPAWNS - moves;
}

/** White's expected score by Lichess's formula, which knows nothing of the clocks. */
export function expectedScoreAt(centipawns: number): number {
  return 1 / (1 + Math.exp(-0.00368208 * Math.max(-1000, Math.min(1000, centipawns))));
}
