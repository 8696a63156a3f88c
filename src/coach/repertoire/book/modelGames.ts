import { boardAfter } from '../../../chess/fen.js';
import { hasLegalMove } from '../../../chess/legalMoves.js';
import { everyMoveIn, mainLineOf, type ReadChapter } from '../../../games/pgn/readChapters.js';
import { resultAt } from '../../../games/pgn/results.js';

/** ChessBase and courses write a line's title where the players' names would be. */
const TITLE =
  /\d\.|\b[KQRBN]x?[a-h][1-8]\b|\b(?:line|variation|variante|trap|falle|gambit|defen[cs]e|attack|system|opening|chapter|repertoire|mate|sideline|main|win|pawn|sicilian|caro-kann|italian|spanish|scotch|slav|indian|ruy lopez|scandinavian|catalan|benoni)s?\b/i;
/** A small word after a capital, as in "Queen is lost", unless names have it too. */
const PHRASE = /^\p{Lu}[^,]* (?!(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|te[nr]|[ae]l|bin)\b)\p{Ll}{2}/u;
const NOBODY = /^(?:white|black|N\.? ?N\.?)$/iu;
const SURNAME_FIRST = /^\p{Lu}[\p{L}' -]+, ?\p{Lu}/u;
const GAME_LABEL = /\b(?:model|reference|illustrative|instructive) games?\b/i;
/** Two names and a year, where a study has no tags for the players. */
const GAME_TITLE = /\p{L} (?:\p{Pd}|vs?\.?) \p{Lu}.{1,60}\b(?:1[89]|20)\d\d\b/iu;
const GAME_ADDRESS = /lichess\.org\/\w{8}(?:$|\/)|chess\.com\/.{0,20}game/;
/** From this length on, even a game without a result counts as played. */
const GAME_PLIES = 30;
/** A trap is over sooner. */
const MINIATURE_PLIES = 20;

function endsInMate(chapter: ReadChapter): boolean {
  const board = chapter.tags.FEN ? undefined : boardAfter(mainLineOf(chapter).map(({ move }) => move));
  return board?.inCheck === true && !hasLegalMove(board);
}

/** Programs give every chapter a date, and a study its address, so it takes a place or a round too. */
function hasOccasion({ tags: { Date: date = '', Site = '', Round = '' } }: ReadChapter): boolean {
  return /^\d{4}/.test(date) && (/^\d/.test(Round) || /^\p{Lu}[^./]+$/u.test(Site));
}

/** A result alone does not make one, since the author of a trap gives it the result that it leads to. */
function isPlayedGame(chapter: ReadChapter): boolean {
  const { tags } = chapter;
  if (tags.ContentType === 'Model Game') return true;
  const names = [tags.White ?? '', tags.Black ?? ''];
  const { length } = mainLineOf(chapter);
  const isLong = length >= GAME_PLIES;
  const ratings = [tags.WhiteElo, tags.BlackElo].filter((rating) => Number(rating) > 0).length;
  const hasResult = [tags.Result, chapter.result].some((result = '') => resultAt(result, 0)?.result);
  const outlastsTrap = length >= MINIATURE_PLIES;
  const titles = [...names, tags.ChapterName ?? tags.Event ?? ''];
  if (outlastsTrap && titles.some((title) => GAME_LABEL.test(title))) return true;
  if ((isLong || (outlastsTrap && hasResult)) && titles.some((title) => GAME_TITLE.test(title))) return true;
  if (isLong && ratings === 2) return true;

  if (!hasResult || names.some((name) => !/\p{L}/u.test(name))) return false;
  if (ratings > 0 || GAME_ADDRESS.test(tags.Link ?? tags.Site ?? '')) return true;
  if (names.some((name) => TITLE.test(name) || PHRASE.test(name)) || names.every((name) => NOBODY.test(name)))
    return false;
  const hasVariations = everyMoveIn(chapter).length > length;
  const namesPeople = names.every((name) => SURNAME_FIRST.test(name)) || /^\d/.test(tags.TimeControl ?? '');
  return namesPeople || outlastsTrap || hasOccasion(chapter) || !(hasVariations || endsInMate(chapter));
}

/** A game that somebody played only illustrates, with or without notes, unless the file holds nothing else. */
export function modelGamesAmong(chapters: readonly ReadChapter[]): Set<ReadChapter> {
  const games = chapters.filter(isPlayedGame);
  return new Set(games.length < chapters.length ? games : []);
}
