import { commentEnd, withoutBraces } from './braces.js';

export type Token =
  | { readonly kind: 'tag'; readonly name: string; readonly value: string }
  | { readonly kind: 'comment'; readonly text: string }
  | { readonly kind: 'word'; readonly text: string }
  | { readonly kind: 'result'; readonly text: string }
  | { readonly kind: 'nag'; readonly nag: number }
  /** `index` counts plies from 0. One without a dot may be any number. */
  | { readonly kind: 'number'; readonly index: number; readonly hasDot: boolean }
  | { readonly kind: '(' | ')' | 'unclosedComment' | 'unopenedComment' }
  | { readonly kind: 'row' };

const TOKEN = [
  // Printed repertoires put a semicolon between two lines, where PGN starts a comment.
  String.raw`([\r\n]+|(?<=\S);(?= ?\d{1,3}[.…]))`,
  String.raw`\[\s{0,8}(\w+)\s{0,8}"((?:\\.|[^\\\n]){0,500}?)"\s{0,8}\]`,
  // A tag with other quotes, or with a part missing.
  String.raw`\[(?<=^[ \t]{0,8}\[)([A-Z][A-Za-z_-]{2,40})(?= *["“”„']| .*\]) *(.*)`,
  String.raw`^(?:FEN:? )?((?:[1-8pnbrqkPNBRQK]{1,8}/){7}\w{1,8} [wb] \S{1,4} \S{1,2}(?: \d+ \d+)?)`,
  String.raw`;(.*)|^%.*|(\[%[^\][{}\r\n]*\])|\[#\]`,
  String.raw`\(([!?]{1,2})\)`,
  String.raw`([{}()[\]])`,
  String.raw`\$(\d+)`,
  String.raw`\*{2,}|(1\p{Pd}0|0\p{Pd}1|1/2\p{Pd}1/2|½\p{Pd}½|\*(?!\w))`,
  // An eval such as 0.35 is no move number.
  String.raw`\d\.\d\d?(?![\d\p{Pd}.])|(\d{1,4}) ?([.…][.… ]{0,6})|(\d{1,3})(?![^\s)])|[.…]+`,
  String.raw`((?:[^\s\p{Cc}\p{Cf}{}()[\];$,:*"“”\x60]|:(?!\d+\.)|(?<=[18])\([QRBN]\)){1,100})`,
].join('|');

const BRACKETS: Readonly<Record<string, '(' | ')' | 'unopenedComment'>> = {
  '(': '(',
  '[': '(',
  ')': ')',
  ']': ')',
  '}': 'unopenedComment',
};

/** Those that are read, by their names in small letters. */
const TAG_NAMES = new Map(
  'Event Site Date Round White Black Result WhiteElo BlackElo TimeControl Variant FEN ChapterName ChapterMode'
    .split(' ')
    .map((name) => [name.toLowerCase(), name]),
);

function tag(name: string, value: string): Token {
  return { kind: 'tag', name: TAG_NAMES.get(name.toLowerCase()) ?? name, value };
}

function tokenOf(match: RegExpExecArray): Token | undefined {
  const [, row, name, value, oddName, oddValue, fen, remark, command, sign, bracket, ...others] = match;
  const [nag, result, number, dots, bareNumber, word = sign] = others;
  if (word !== undefined) return { kind: 'word', text: word };
  if (number !== undefined)
    return { kind: 'number', index: 2 * (Number(number) - 1) + Number(dots.trim() !== '.'), hasDot: true };
  if (row !== undefined) return { kind: 'row' };
  if (bracket !== undefined) return { kind: BRACKETS[bracket] };
  if (bareNumber !== undefined) return { kind: 'number', index: 2 * (Number(bareNumber) - 1), hasDot: false };
  if (name !== undefined) return tag(name, value.replace(/\\(["\\])/g, '$1'));
  if (oddName !== undefined) return tag(oddName, oddValue.trim().replace(/^["“”„']|["“”']? ?\]?$/g, ''));
  if (fen !== undefined) return tag('FEN', fen);
  if (nag !== undefined) return { kind: 'nag', nag: Number(nag) };
  if (result !== undefined) return { kind: 'result', text: result };
  const comment = remark ?? command;
  return comment === undefined ? undefined : { kind: 'comment', text: withoutBraces(comment) };
}

export function* tokensIn(text: string): Generator<Token> {
  const pattern = new RegExp(TOKEN, 'gmu');
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === '{') {
      const start = pattern.lastIndex;
      const { end, isClosed } = commentEnd(text, start);
      pattern.lastIndex = end + Number(isClosed);
      yield isClosed
        ? { kind: 'comment', text: withoutBraces(text.slice(start, end)) }
        : { kind: 'unclosedComment' };
    } else {
      const token = tokenOf(match);
      if (token) yield token;
    }
  }
}
