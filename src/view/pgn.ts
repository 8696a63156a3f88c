import type { Colour } from '../chess/colour.js';
import type { Move } from '../chess/move.js';
import { sanAt } from '../chess/notation.js';
import type { Suggestion } from '../coach/suggest/suggest.js';
import type { Variation } from '../coach/variations.js';
import { printable } from './plain.js';
import { colourName, counted, percent } from './words.js';

interface PgnMove {
  readonly san: string;
  readonly comment?: string;
  /** The first is the main line, and the rest are its variations. */
  readonly next: readonly PgnMove[];
}

function moveText([main, ...others]: readonly PgnMove[], ply: number, isInterrupted: boolean): string[] {
  if (!main) return [];
  const number = ply % 2 === 0 ? [`${ply / 2 + 1}.`] : isInterrupted ? [`${(ply + 1) / 2}...`] : [];
  return [
    ...number,
    main.san,
    ...(main.comment ? [`{ ${main.comment} }`] : []),
    ...others.flatMap((other) => ['(', ...moveText([other], ply, true), ')']),
    ...moveText(main.next, ply + 1, others.length > 0 || main.comment !== undefined),
  ];
}

/** One game, which a Lichess study imports as a chapter. Only `title` may hold outside text. */
function chapter(title: string, colour: Colour, moves: readonly PgnMove[]): string {
  const tags = {
    Event: title,
    Site: '?',
    Date: '????.??.??',
    Round: '?',
    White: '?',
    Black: '?',
    Result: '*',
    Orientation: colour,
  };
  const header = Object.entries(tags).map(
    ([name, value]) => `[${name} "${printable(value).replace(/["\\]/g, '\\$&')}"]\n`,
  );
  const lines = [''];
  for (const word of [...moveText(moves, 0, false), '*']) {
    if (lines[lines.length - 1].length + word.length >= 80) lines.push(word);
    else lines[lines.length - 1] = `${lines[lines.length - 1]} ${word}`.trimStart();
  }
  return `${header.join('')}\n${lines.join('\n')}\n\n`;
}

/** A comment stands wherever the games divide. */
export function repertoirePgn(player: string, colour: Colour, variations: readonly Variation[]): string {
  const convert = (options: readonly Variation[], path: readonly Move[], parentGames: number): PgnMove[] =>
    options.map(({ move, games, score, next }) => ({
      san: sanAt([...path, move], path.length),
      comment: games === parentGames ? undefined : `${counted(games, 'game')}, you score ${percent(score)}`,
      next: convert(next, [...path, move], games),
    }));
  return chapter(`${player} as ${colourName(colour)}`, colour, convert(variations, [], 0));
}

export function suggestionPgn({ name, colour, moves, branchPly, replies }: Suggestion): string {
  const endings = (replies?.lines ?? []).map(
    ({ move, share, answer }): PgnMove => ({
      san: move,
      comment: `${percent(share)} of opponents`,
      next: [{ san: answer, next: [] }],
    }),
  );
  const line = moves.reduceRight(
    (next: readonly PgnMove[], san, ply) => [
      { san, comment: ply === branchPly ? 'Your move' : undefined, next },
    ],
    endings,
  );
  return chapter(name, colour, line);
}
