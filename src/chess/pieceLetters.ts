/** King, queen, rook, bishop and knight. Languages that share their letters stand once. */
const LETTERS = {
  'German, Nordic, Croatian': 'K D T L S',
  Dutch: 'K D T L P',
  French: 'R D T F C',
  'Spanish, Italian': 'R D T A C',
  Portuguese: 'R D T B C',
  Romanian: 'R D T N C',
  Polish: 'K H W G S',
  'Czech, Slovak': 'K D V S J',
  Hungarian: 'K V B F H',
  Finnish: 'K D T L R',
  Icelandic: 'K D H B R',
  Turkish: 'Ş V K F A',
  Russian: 'Кр Ф Л С К',
  Ukrainian: 'Кр Ф Т С К',
  Bulgarian: 'Ц Д Т О К',
};

/** From a language's letters to the English ones. */
export type PieceLetters = ReadonlyMap<string, string>;

const LANGUAGES: readonly PieceLetters[] = Object.values(LETTERS).map(
  (letters) => new Map(letters.split(' ').map((letter, i) => [letter, 'KQRBN'[i]])),
);

/** A piece's letter before a square, or after the square on which a pawn is promoted. */
const PIECE = /^(?:Кр|\p{Lu})(?=[a-hасе]?[1-8]?[-x:×х]?[a-hасе][1-8])|(?<=[18][=(/]?)\p{Lu}(?![a-z])/u;
/** Cyrillic letters that look like files, and like the sign of a capture. */
const LOOKALIKES: Record<string, string> = { а: 'a', с: 'c', е: 'e', х: 'x' };

export function withLatinFiles(word: string): string {
  return word.replace(/[асех]/g, (letter) => LOOKALIKES[letter]);
}

export function inEnglish(letters: PieceLetters, word: string): string {
  return withLatinFiles(word.replace(PIECE, (letter) => letters.get(letter) ?? letter));
}

/**
 * The languages that have every piece's letter among the words. There are none if English has them all, unless
 * a `P` stands beside pawn moves without one: that is Dutch for a knight.
 */
export function languagesOf(words: readonly string[]): PieceLetters[] {
  const used = [...new Set(words.flatMap((word) => PIECE.exec(word)?.[0] ?? []))];
  const english = words.some((word) => /^[a-h][1-8]$/.test(word)) ? 'KQRBN' : 'KQRBNP';
  if (used.every((letter) => english.includes(letter))) return [];
  return LANGUAGES.filter((letters) => used.every((letter) => letters.has(letter)));
}
