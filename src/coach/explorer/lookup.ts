import { Failure } from '../../base/problem.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { lineOf, movesOf, parseLine } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { familyOf, isEco, openingAt } from '../../chess/openingNames.js';
import { readFen } from '../../chess/typedFen.js';
import { readTypedLine } from '../../games/pgn/typedLine.js';
import type { Model } from '../../model/model.js';
import { nodeOf } from '../../model/openings/node.js';
import type { NamedLine } from '../../model/openings/theory.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { NAMED_STARTS, OTHER_NAMES } from './otherNames.js';
import { movesToPosition } from './position.js';

/** Words that people add or leave out at will. */
const FILLERS = new Set(['the', 'defense', 'opening', 'game', 'variation']);

/** `Grünfeld Defence` and `gruenfeld defense` give the same words. */
function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase();
  return (
    plain
      // With or without the s of "Alekhine's" and "Kings".
      .replace(/(?<=[a-z]{3})s\b/g, '')
      .replace(/([aou])e/g, '$1')
      .replace(/defenc/g, 'defens')
      .replace(/centre/g, 'center')
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

function tellingWordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => !FILLERS.has(word));
}

interface Entry {
  readonly line: NamedLine;
  readonly words: readonly string[];
  /** The telling words of its family, its variation and so on, each joined. */
  readonly parts: readonly string[];
}

/** Players leave these out too, but they tell two openings apart. */
const KINDS = / (?:attack|gambit|system|countergambit|counterattack)$/;
/** A name with one of these is another opening than the name without it. */
const PREFIXES = ['anti', 'reversed', 'pseudo', 'semi', 'neo', 'accelerated', 'delayed'];
const FIT = {
  defence: 7,
  otherName: 6,
  whole: 5,
  allWords: 4,
  lastPart: 3,
  wholeWords: 2,
  starts: 1,
  prefixed: 0,
};
/** Another opening is offered if it has this share of the games of the first. */
const PLAUSIBLE_SHARE = 0.1;

/** More than any name has. Each word is compared with every name, and autocomplete takes 6,000 characters. */
const MAX_WORDS = 30;

const indexes = new WeakMap<Model, Entry[]>();

function indexOf(model: Model): Entry[] {
  const index =
    indexes.get(model) ??
    model.theory.lines.map((line) => ({
      line,
      words: wordsOf(line.name),
      parts: line.name.split(/[:,]/).map((part) => tellingWordsOf(part).join(' ')),
    }));
  indexes.set(model, index);
  return index;
}

/** The name that a run of the typed words stands for, and the other words: "QGD exchange". The longest run first. */
function otherNameIn(typed: readonly string[]): { name: string; rest: string[] } | undefined {
  const found = Object.entries(OTHER_NAMES).flatMap(([name, others]) =>
    others.map(tellingWordsOf).flatMap((other) => {
      const at = typed.findIndex((_, i) => other.every((word, k) => typed[i + k] === word));
      return at < 0 ? [] : { name, rest: typed.toSpliced(at, other.length) };
    }),
  );
  return rankBy(found, ({ rest }) => -rest.length).at(0);
}

function fitOf({ words, parts }: Entry, typed: readonly string[]): number {
  const wanted = typed.filter((word) => !FILLERS.has(word));
  const last = parts[parts.length - 1];
  if (words.join() === typed.join()) return FIT.whole;
  const unsaid = parts
    .join(' ')
    .replace(KINDS, '')
    .split(' ')
    .filter((word) => !wanted.includes(word));
  if (unsaid.length === 0) return FIT.allWords;
  if (
    words.some(
      (word, i) => PREFIXES.includes(word) && !typed.includes(word) && typed.includes(words[i + 1]) && i > 0,
    )
  )
    return FIT.prefixed;
  if (!wanted.every((word) => words.includes(word))) return FIT.starts;
  return last
    .replace(KINDS, '')
    .split(' ')
    .every((word) => wanted.includes(word))
    ? FIT.lastPart
    : FIT.wholeWords;
}

/** Those in which every word starts a word of the name or the code. */
function matching(model: Model, typed: readonly string[]): { line: NamedLine; fit: number }[] {
  const wanted = typed.filter((word) => !FILLERS.has(word));
  return indexOf(model)
    .filter(({ line, words }) =>
      wanted.every(
        (part) => line.eco.toLowerCase().startsWith(part) || words.some((word) => word.startsWith(part)),
      ),
    )
    .map((entry) => ({ line: entry.line, fit: fitOf(entry, typed) }));
}

/** Whoever types "Marshall Defense" means a line of just that name, and not the attack that "Marshall" stands for. */
function isDefenceNamed({ name }: NamedLine, typed: string, otherName: string): boolean {
  const words = wordsOf(typed).filter((word) => word !== 'the');
  const lastPart = name.split(/[:,]/).at(-1) ?? '';
  return (
    words.includes('defense') && KINDS.test(otherName.toLowerCase()) && `${wordsOf(lastPart)}` === `${words}`
  );
}

/** The best fit first, and among equals the most played. */
function rankedOpenings(model: Model, typed: string): { line: NamedLine; fit: number }[] {
  if (wordsOf(typed).length > MAX_WORDS) return [];
  const other = otherNameIn(tellingWordsOf(typed));
  const literal = matching(model, wordsOf(typed)).map((each) =>
    other && isDefenceNamed(each.line, typed, other.name) ? { ...each, fit: FIT.defence } : each,
  );
  const meant = other ? matching(model, [...wordsOf(other.name), ...other.rest]) : [];
  const usual = meant.map((each) =>
    other?.rest.length === 0 && each.line.name === other.name
      ? { ...each, fit: FIT.otherName }
      : { ...each, fit: Math.min(each.fit, FIT.lastPart) },
  );
  const all = rankBy(
    rankBy([...usual, ...literal], ({ line }) => line.games),
    ({ fit }) => fit,
  );
  return Array.from(groupBy(all, ({ line }) => line).values(), ([best]) => best);
}

export function searchOpenings(model: Model, typed: string): NamedLine[] {
  return rankedOpenings(model, typed).map(({ line }) => line);
}

/** What was typed, as moves; and for a name, another opening that it may have meant. */
export interface Resolved {
  readonly moves: readonly Move[];
  readonly other?: NamedLine;
  /** Whose opening the name is. Without one, it is whoever made the last move. */
  readonly colour?: Colour;
}

/** A named line may end in White's move and be Black's choice, as the King's Indian and the Leningrad Dutch are. */
export function namedOpening(moves: readonly Move[]): Resolved {
  const names = lineOf(moves).map(({ after }) => openingAt(after)?.name);
  const name = names.at(-1);
  const isBlacks =
    name !== undefined && (name.endsWith(' Defense') || moverAt(names.indexOf(name)) === 'black');
  return isBlacks && moves.length > 1 ? { moves, colour: 'black' } : { moves };
}

const MAX_PLIES = 60;

function isCalled(partOfName: string, typedWords: readonly string[]): boolean {
  const whole = tellingWordsOf(partOfName).join(' ');
  return [whole, whole.replace(KINDS, '')].includes(typedWords.join(' '));
}

function resolveName(model: Model, typed: string): Resolved | undefined {
  const [first, ...others] = wordsOf(typed).length > 0 ? rankedOpenings(model, typed) : [];
  if (!first) return undefined;
  const { name, games, moves } = first.line;
  const typedWords = tellingWordsOf(typed);
  const isPlausible = ({ line, fit }: (typeof others)[number]): boolean =>
    fit >= Math.min(first.fit, FIT.lastPart) &&
    line.games >= PLAUSIBLE_SHARE * games &&
    familyOf(line.name) !== familyOf(name) &&
    line.name.split(/[:,]/).some((part) => isCalled(part, typedWords));
  return {
    ...namedOpening(moves),
    other: rankBy(others.filter(isPlausible), ({ line }) => line.games).at(0)?.line,
  };
}

function resolveFen(model: Model, typed: string): Resolved {
  const board = readFen(typed);
  if (typeof board === 'string') throw new Failure({ kind: 'unknownPosition', fault: board });
  const moves = movesToPosition(model, board);
  if (!moves) throw new Failure({ kind: 'unknownPosition' });
  return { moves };
}

function namedStart(typed: string): Resolved | undefined {
  const wanted = `${wordsOf(typed).filter((word) => word !== 'the')}`;
  const start = Object.entries(NAMED_STARTS).find(([, names]) =>
    names.some((name) => `${wordsOf(name)}` === wanted),
  );
  return start && { moves: movesOf(parseLine(start[0])) };
}

export function looksLikeFen(typed: string): boolean {
  return /^\s*(?:\w+\/){4}/.test(typed);
}

/** For a name, an ECO code, a FEN or a typed line, which is cut at `maxPlies`. */
export function resolveOpening(model: Model, typed: string, maxPlies: number = MAX_PLIES): Resolved {
  if (looksLikeFen(typed)) return resolveFen(model, typed);
  const start = namedStart(typed);
  if (start) return start;
  const code = typed.trim().toUpperCase();
  const ofCode = isEco(code) ? model.codes[nodeOf(code, 'white')] : undefined;
  if (ofCode) return { moves: ofCode.moves };
  // "c3 Sicilian" is a name.
  const named = otherNameIn(tellingWordsOf(typed))?.rest.length === 0 ? resolveName(model, typed) : undefined;
  if (named) return named;

  const { moves, fault } = readTypedLine(typed);
  const resolved = moves.length > 0 ? { moves: moves.slice(0, maxPlies) } : resolveName(model, typed);
  if (resolved) return resolved;
  throw new Failure({ kind: 'unknownOpening', typed, detail: fault });
}
