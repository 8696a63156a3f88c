const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  '#39': "'",
  nbsp: ' ',
};

/** What programs write into a comment for themselves, and what stands in its place. */
const MARKUP: readonly (readonly [RegExp, string])[] = [
  // Drawings, evals and clocks; and ChessBase's training questions, whose quoted text may have brackets.
  [/\[%(?:"[^"]{0,500}"|[^\]["]){0,1000}\]|\[%[^\][]*(?:\]|$)/g, ' '],
  // A diagram, as ChessBase, SCID and blogs ask for one.
  [/(?:\bDiagram )?\[#\]|\bDiagram #|^\s*#(?=\s|$)|\(D\)|\[(?:pgn)?diagram\]/g, ' '],
  [/@@StartFEN@@[^@]*@@EndFEN@@|\[FEN "[^"]{0,100}"\]/gi, ' '],
  [/@@Start(?:Square)?Bracket@@\s*/gi, '('],
  [/@@End(?:Square)?Bracket@@/gi, ')'],
  [/@@\w{1,40}@@/g, ' '],
  [/<\/?(?:a|b|i|u|em|strong|span|font)(?: \w+=[^<>]*)?>/gi, ''],
  [/<\/?(?:br|p|div|h\d|[ou]l|li|img)(?: \w+=[^<>]*| ?\/)?>/gi, ' '],
  [/\b(?:[1-8pnbrqk]{1,8}\/){7}[1-8pnbrqk]{1,8}(?: [wb] [kq-]{1,4} [a-h1-8-]{1,2}(?: \d+ \d+)?)?/gi, ' '],
  [/\s+/g, ' '],
  [/ ?\( ?\)/g, ''],
  [/ (?=\)|[.,;:!?](?: |$))|(?<=\() /g, ''],
];

/** The author's own words. */
export function withoutMarkup(comment: string): string {
  const text = comment.replace(/&(#?\w{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity);
  return MARKUP.reduce((rest, [pattern, plain]) => rest.replace(pattern, plain), text).trim();
}
