import type { Move } from '../../chess/move.js';
import { isEco } from '../../chess/openingNames.js';
import { PgnParser } from '../../games/pgn/pgnParser.js';
import type { Model } from '../../model/model.js';
import { nodeOf } from '../../model/openings/node.js';
import type { NamedLine } from '../../model/openings/theory.js';
import { Failure } from '../../problem.js';
import { rankBy } from '../../stats/group.js';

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
      .replace(/([aou])e/g, '$1')
      .replace(/defenc/g, 'defens')
      .replace(/centre/g, 'center')
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

const indexes = new WeakMap<Model, { line: NamedLine; words: string[] }[]>();

/** The openings in which every typed word starts a word of the name or the code: exact names first, then the most played. */
export function searchOpenings(model: Model, typed: string): NamedLine[] {
  const index = indexes.get(model) ?? model.theory.lines.map((line) => ({ line, words: wordsOf(line.name) }));
  indexes.set(model, index);
  const telling = (words: readonly string[]): string[] => words.filter((word) => !FILLERS.has(word));
  const all = wordsOf(typed);
  const matching = (wanted: readonly string[]): typeof index =>
    index.filter(({ line, words }) =>
      wanted.every(
        (part) => line.eco.toLowerCase().startsWith(part) || words.some((word) => word.startsWith(part)),
      ),
    );
  const closeness = ({ words }: (typeof index)[number]): number =>
    words.join() === all.join() ? 2 : Number(telling(words).join() === telling(all).join());
  return rankBy(matching(telling(all)), closeness).map(({ line }) => line);
}

const MAX_PLIES = 60;

/** The moves that a name, an ECO code or a typed line stands for. */
export function resolveOpening(model: Model, typed: string): readonly Move[] {
  const code = typed.trim().toUpperCase();
  const ofCode = isEco(code) ? model.codes[nodeOf(code, 'white')] : undefined;
  if (ofCode) return ofCode.moves;
  const parser = new PgnParser();
  const game = [...parser.push(typed), ...parser.end()].at(0);
  if (game && game.moves.length > 0) return game.moves.slice(0, MAX_PLIES);
  const match = wordsOf(typed).length > 0 ? searchOpenings(model, typed).at(0) : undefined;
  if (match) return match.moves;
  throw new Failure({
    kind: 'unknownOpening',
    typed,
    detail: game?.flawDetail?.replace(/^game 1, line \d+: /, ''),
  });
}
