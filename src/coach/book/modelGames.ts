import { boardAfter } from '../../chess/fen.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import { everyMoveIn, mainLineOf, type ReadChapter } from '../../games/pgn/readChapters.js';
import { resultAt } from '../../games/pgn/results.js';

/** ChessBase and courses write a line's title where the players' names would be. */
const TITLE =
  /\d\.|\b[KQRBN]x?[a-h][1-8]\b|\b(?:line|variation|trap|gambit|defen[cs]e|attack|system|opening|chapter|repertoire|mate|sideline)s?\b/i;
const SURNAME_FIRST = /^\p{Lu}[\p{L}' -]+, ?\p{Lu}/u;
/** A trap is over sooner. */
const GAME_PLIES = 30;

function endsInMate(chapter: ReadChapter): boolean {
  const board = chapter.tags.FEN ? undefined : boardAfter(mainLineOf(chapter).map(({ move }) => move));
  return board?.inCheck === true && !hasLegalMove(board);
}

/** A result alone does not make one, since the author of a trap gives it the result that it leads to. */
function isPlayedGame(chapter: ReadChapter): boolean {
  const { tags } = chapter;
  if (tags.ContentType === 'Model Game') return true;
  const names = [tags.White ?? '', tags.Black ?? ''];
  if (!resultAt(tags.Result ?? '', 0)?.result || !names.every((name) => /\p{L}/u.test(name))) return false;
  if (Number(tags.WhiteElo) > 0 || Number(tags.BlackElo) > 0) return true;
  if (names.some((name) => TITLE.test(name))) return false;
  const { length } = mainLineOf(chapter);
  const hasVariations = everyMoveIn(chapter).length > length;
  const namesPeople = names.every((name) => SURNAME_FIRST.test(name)) || /^\d/.test(tags.TimeControl ?? '');
  return namesPeople || length >= GAME_PLIES || !(hasVariations || endsInMate(chapter));
}

/** A game that somebody played only illustrates, with or without notes, unless the file holds nothing else. */
export function modelGamesAmong(chapters: readonly ReadChapter[]): Set<ReadChapter> {
  const games = chapters.filter(isPlayedGame);
  return new Set(games.length < chapters.length ? games : []);
}
