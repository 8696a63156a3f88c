/** It has a square in it, or is castling. A title such as "Round 12" has neither. */
export function isMoveLike(word: string): boolean {
  return word.length <= 12 && /[a-h][1-8]|^[O0o]\p{Pd}[O0o]/u.test(word);
}

export function isNullMove(word: string): boolean {
  return /^(?:\p{Pd}{2}|Z0|0000|@@@@|null|<>)[!?]*$/u.test(word);
}

/** Informant's symbols in letters, and the words with which people end a game. */
const REMARKS =
  /^(?:e\.?p|e|p|T?N|D|RR|inf|ch|dis|check|(?:check|stale)?mates?|white|black|and|resign(?:s|ed)|wins?|won|drawn?|agreed|etc)[!?]*$/i;

/** `!?`, `+-`, `±`, `e.p.` and the like. A piece's figurine alone is half a move, and not one of these. */
export function isRemark(word: string): boolean {
  return !/[\p{L}\d♔-♟]/u.test(word) || REMARKS.test(word);
}

/** A move that stands as a word, or the start of a comment or a tag. */
const MOVE_IN_LINE =
  /[^\r\n{[]*?(?:[{[]|(?<![a-z/]|[a-z]\d)[a-h]?[1-8]?[-x]?[a-h][1-8](?![a-z]{2}\D|\d)|[O0]-[O0])/y;
const PROSE = /\p{L}{3}/u;

const LONGEST_MOVE = 6;

/** If the rest of the line has a move, a place up to which every later rest has it too. */
export function beforeMoveInLine(text: string, start: number): number | undefined {
  MOVE_IN_LINE.lastIndex = start;
  return MOVE_IN_LINE.test(text) ? MOVE_IN_LINE.lastIndex - LONGEST_MOVE : undefined;
}

/** For a line without moves: whether it is a title or the like, and not a lone result or half a move. */
export function isProse(line: string): boolean {
  return PROSE.test(line);
}
