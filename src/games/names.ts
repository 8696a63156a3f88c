import { rankBy } from '../stats/group.js';
import { playerId } from './game.js';

/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  æ: 'ae',
  œ: 'oe',
  ı: 'i',
  þ: 'th',
};
const MAX_NAME_CHARACTERS = 100;
const MAX_TYPED_NAMES = 8;

/** What pairing programs put beside a name: a title, or a rating or a federation in brackets. */
const ADDITIONS =
  /^[WA]?[GIFCN]M\s+(?=\S+[\s,]+\S)|(?<=\S[\s,]+\S+)\s+(?:[WA]?[GIFCN]M|\d{4})$|(?<=,\s*)[WA]?[GIFCN]M\s+(?=\S)|(?<=^|[\s,])(?:Dr|Prof|Ing)(?:\.|\s(?=\S+\s\S))|\s*[([](?:(?:Elo )?\d{3,4}|[A-Z]{3}|[WA]?[GIFCN]M)[)\]]/g;
const ACCOUNT_NAME = /^[\w-]+$/;

/** In lower case and without accents. A hyphen parts words only in a real name: `a-b` and `b-a` are two accounts. */
function wordsOf(name: string): string[] {
  const plain = name
    .slice(0, MAX_NAME_CHARACTERS)
    .replace(ADDITIONS, '')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}'’`]|^\s*@/gu, '')
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .trim();
  return /[\s,.]/.test(plain) ? plain.split(/[\s,.\p{Pd}]+/u).filter(Boolean) : [plain];
}

/** The same for "Müller, Hans" and "hans muller". */
export function nameKey(name: string): string {
  return ACCOUNT_NAME.test(name) ? name.toLowerCase() : wordsOf(name).sort().join(' ');
}

/** The same for "Müller" and "Mueller". */
export function spelledOutKey(name: string): string {
  return nameKey(name.normalize('NFD').replace(/\u0308/g, 'e'));
}

/**
 * The one rule for who is who. It gives the function that is the same for all spellings of one of these names:
 * "Müller" joins "Muller" and "Mueller", which without it might be two families.
 */
export function peopleAmong(names: Iterable<string>): (name: string) => string {
  const joined = new Map<string, string>();
  for (const name of names)
    if (!ACCOUNT_NAME.test(name) && spelledOutKey(name) !== nameKey(name))
      joined.set(spelledOutKey(name), nameKey(name));
  return (name: string): string => joined.get(nameKey(name)) ?? nameKey(name);
}

/** Coarser than that, but it needs no other names. It serves where much else must agree too. */
export function looseNameKey(name: string): string {
  return ACCOUNT_NAME.test(name) ? name.toLowerCase() : nameKey(name).replace(/([aou])e/g, '$1');
}

/** One person's several names are typed with `+` or `;` between them. */
export function namesTyped(typed: string): string[] {
  const parts = typed.split(/[+;]/).map((part) => part.trim());
  return parts.every(Boolean) && parts.length <= MAX_TYPED_NAMES ? parts : [typed];
}

/** Whether every word of the shorter name is a word of the longer, or its initial. "Mueller" is "Müller" here. */
function isCompatible(a: string, b: string): boolean {
  const [fewer, more] = rankBy(
    [a, b].map((name) => wordsOf(name).map((word) => word.replace(/([aou])e/g, '$1'))),
    ({ length }) => -length,
  );
  let hasWholeWord = false;
  for (const word of rankBy(fewer, ({ length }) => length)) {
    const whole = more.indexOf(word);
    const at =
      whole >= 0
        ? whole
        : more.findIndex((other) => other[0] === word[0] && Math.min(other.length, word.length) === 1);
    if (at < 0) return false;
    hasWholeWord ||= whole >= 0 && word.length > 1;
    more.splice(at, 1);
  }
  return hasWholeWord;
}

/** `same` is one person's name written otherwise; `maybe` could be, as "Müller, H." could be "Hans Müller". */
export function nameMatch(typed: string, name: string): 'same' | 'maybe' | undefined {
  if (playerId(typed) === playerId(name) || nameKey(typed) === nameKey(name)) return 'same';
  return isCompatible(typed, name) ? 'maybe' : undefined;
}

function letterPairs(name: string): Set<string> {
  return new Set(
    wordsOf(name).flatMap((word) => Array.from(` ${word}`, (letter, i) => letter + (word[i] ?? ' '))),
  );
}

/** Dice's coefficient on pairs of letters: 1 for the same name, and near 0 for strangers. */
export function nameLikeness(a: string, b: string): number {
  const first = letterPairs(a);
  const second = letterPairs(b);
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size || 1);
}
