/** It has a square in it, or is castling. A title such as "Round 12" has neither. */
export function isMoveLike(word: string): boolean {
  return word.length <= 12 && /[a-h][1-8]|^[O0o]\p{Pd}[O0o]/u.test(word);
}

export function isNullMove(word: string): boolean {
  return /^(?:\p{Pd}{2}|Z0|0000|@@@@|null|<>)[!?]*$/u.test(word);
}

/** Informant's symbols in letters, and the words with which people end a game. */
const REMARKS =
  /^(?:e\.?p|T?N|D|RR|inf|ch|dis|check|(?:check|stale)?mates?|white|black|and|resign(?:s|ed)|wins?|won|drawn?|agreed|etc)[!?]*$/i;

/** `!?`, `+-`, `±`, `e.p.` and the like. A piece's figurine alone is half a move, and not one of these. */
export function isRemark(word: string): boolean {
  return !/[\p{L}\d♔-♟]/u.test(word) || REMARKS.test(word);
}
