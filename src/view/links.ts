import type { Colour } from '../chess/colour.js';

/** Lichess's analysis board with the whole line on it. */
export function analysisUrl(sans: readonly string[], colour: Colour): string {
  // Lichess reads `+` as a space, and `#` would end the path.
  const moves = sans.map((san) => san.replace(/[+#]/g, '')).join('_');
  return `https://lichess.org/analysis/pgn/${moves}${colour === 'black' ? '?color=black' : ''}`;
}
