import iconv from 'iconv-lite';
import type { Game } from './game.js';
import { nameMatch } from './names.js';

export const GARBLED_NOTE = 'a name looks garbled, so save the file as UTF-8';

/** What other encodings look like in Windows-1252, and hardly a word of a western name does. */
const SIGNS: readonly RegExp[] = [
  // What no name holds, and UTF-8's pairs, as in MÃ¼ller.
  /[\x80-\x9f€‚ƒ‡ˆ‰]|[Â-ÅÐÑ][\xa0-\xbf„…†‹Œ‘’“”•–—˜™›œŸ]/,
  // Another script, which leaves no plain letter.
  /^[¡-ÿ]{2,}$|[¡-ÿ]{4}/,
  // Signs for letters, as in Wa³êsa.
  /[a-zÀ-ÿ][£¥¨¯³¸¹¼¾¿Ÿ]|[£¥¨¯³¸¹¼¾¿ªº][a-zÀ-ÿ]/,
  // Czech and Slovak: Dvoøák, Bedøich, Èerný, Lukáè, Zdenìk, Prùcha, Soòa.
  /[aeiouyáéíú]ø|[Øø][aáíu]|[a-z][dkpt]øi|[Èè][aeiouáík]|[aiá]è$|ì(?!nh)[b-z]|ù[cjlrvzž]|[aeouáí]ò|ò(?:á|ov)/,
  // Polish and Croatian: Kamiñski, Kêdzior, Wiœniewski, Juriæ.
  /ñ(?:[cks]|$)|ê[bdgkp]|[Œœ](?:[cklmnw]|$)|[ai]æ|eæ$/,
  // Hungarian, Romanian and Turkish: Szûcs, Erdõs, Cãlin, Eroðlu, Barýþ.
  /û(?:cs|z|s$)|zõ|õs?$|ã[cdlrtz]|oð(?:lu|an$)|þ$/,
];

const UNPLAIN = /[^ -~]/;
/** Such a letter shows that the text was Unicode. */
const BEYOND_WINDOWS_1252 = /(?![ŒœŠšŸŽžƒˆ])(?=\p{L})[^ -ÿ]/u;
const LONGEST_NAME = 200;

export function isPlain(name: string): boolean {
  return !UNPLAIN.test(name);
}

/** Whether it seems to have been read in another encoding than it was written in. */
export function isGarbled(name: string | undefined): boolean {
  if (name === undefined || isPlain(name)) return false;
  if (name.includes('\ufffd')) return true;
  const start = name.slice(0, LONGEST_NAME);
  if (BEYOND_WINDOWS_1252.test(start)) return false;
  return start.split(/[ ,.-]/).some((word) => SIGNS.some((sign) => sign.test(word)));
}

export function hasGarbledName({ players: { white, black } }: Game): boolean {
  return isGarbled(white.name) || isGarbled(black.name);
}

/** `note` is `GARBLED_NOTE` with its place. It stands before the game's other note. */
export function withGarbledNote(game: Game, note: string): Game {
  return { ...game, caveat: game.caveat ? `${note}; ${game.caveat}` : note };
}

const OTHER_CODE_PAGES = ['cp1250', 'cp1254', 'cp1257'];

/** Whether `name` is what a code page has made of `typed`. "Yýlmaz" alone could be Icelandic. */
export function isGarbledFrom(typed: string, name: string): boolean {
  return (
    !isPlain(name) &&
    OTHER_CODE_PAGES.some((page) => {
      const misread = iconv.decode(iconv.encode(typed, page), 'cp1252');
      return misread !== typed && nameMatch(misread, name) !== undefined;
    })
  );
}
