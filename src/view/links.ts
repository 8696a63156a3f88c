import type { Board } from '../chess/board.js';
import type { Colour } from '../chess/colour.js';
import { makeFen } from '../chess/fen.js';
import type { Line } from '../chess/line.js';
import { familyOf, namedPositions } from '../chess/openingNames.js';
import type { Game } from '../games/game.js';
import { isUuid } from '../games/sites.js';

export function studyUrl(id: string): string {
  return `https://lichess.org/study/${id}`;
}

/** Lichess's analysis board with the whole line on it. */
export function analysisUrl(line: Line, colour: Colour): string {
  // Lichess reads `+` as a space, and `#` would end the path.
  const moves = line.map(({ san }) => san.replace(/[+#]/g, '')).join('_');
  return `https://lichess.org/analysis/pgn/${moves}${colour === 'black' ? '?color=black' : ''}`;
}

/** The same for a position whose moves are not known. */
export function positionUrl(board: Board, colour: Colour): string {
  return `https://lichess.org/analysis/standard/${makeFen(board).replaceAll(' ', '_')}?color=${colour}`;
}

/** The game on its site, from one side. Ids from a file are checked, since they end up in a link. */
export function gameUrl(
  { site, id = '' }: Pick<Game, 'site' | 'id'>,
  colour: Colour,
  ply?: number,
): string | undefined {
  if (site === 'chesscom' && isUuid(id)) return `https://www.chess.com/game/${id}`;
  if (!/^\w+$/.test(id)) return undefined;
  if (site === 'chesscom')
    return `https://www.chess.com/game/${id.startsWith('d') ? `daily/${id.slice(1)}` : `live/${id}`}`;
  return site === 'lichess'
    ? `https://lichess.org/${id}${colour === 'black' ? '/black' : ''}${ply === undefined ? '' : `#${ply}`}`
    : undefined;
}

/** On Lichess only a colon ends a family's name, so "Vienna Gambit, with Max Lange Defense" is one. */
function lichessFamilyOf(name: string): string {
  return name.split(':')[0];
}

let lichessFamilies: ReadonlySet<string> | undefined;

/** Lichess's puzzles from the opening's family: the wider one, where it has two. */
export function puzzlesUrl(openingName: string): string | undefined {
  lichessFamilies ??= new Set(namedPositions().map(([, { name }]) => lichessFamilyOf(name)));
  const wider = familyOf(openingName);
  const family = lichessFamilies.has(wider) ? wider : lichessFamilyOf(openingName);
  if (!lichessFamilies.has(family)) return undefined;
  const key = family
    .normalize('NFD')
    .replaceAll(' ', '_')
    .replace(/[^\w-]/g, '');
  return `https://lichess.org/training/${key}`;
}

/** Lichess's form for a new game from that position. */
export function gameFromUrl(fen: string, against: 'ai' | 'friend'): string {
  return `https://lichess.org/?fen=${encodeURIComponent(fen)}#${against}`;
}

/** The same form, as a challenge to that account. */
export function challengeUrl(fen: string, username: string): string {
  return `https://lichess.org/?user=${encodeURIComponent(username)}&fen=${encodeURIComponent(fen)}#friend`;
}
