import type { GameRef } from '../../coach/player/gameRef.js';
import type { Built } from '../../coach/repertoire/book/build.js';
import type { Deviation } from '../../coach/repertoire/book/coverage.js';
import type { ImportSummary } from '../../coach/repertoire/book/importBook.js';
import { importProblemWords } from '../bookWords.js';
import { mistakeJson } from './mistakes.js';
import { sansOf } from './shared.js';

export function importedJson({
  colour,
  chapters,
  lines,
  positions,
  positionsOn,
  problems,
}: ImportSummary): object {
  return {
    colour,
    positions,
    positionsOn,
    chapters,
    lines,
    problems: problems.map(importProblemWords),
  };
}

export function builtJson({ book, positions, changes, gambits }: Built): object {
  return {
    colour: book.colour,
    positions,
    changes: changes.map((change) => ({
      moves: sansOf(change.line),
      usual: change.played.san,
      games: change.times,
      answer: change.better.san,
      mistake: 'explanation' in change ? mistakeJson(change) : undefined,
    })),
    gambits: gambits.map(({ index, san }) => ({ ply: index, played: san })),
  };
}

export function deviationJson(
  { outcome, isUncovered, line, played, bookPlies }: Deviation,
  game: GameRef,
): object {
  return {
    id: game.id,
    opponent: game.opponent,
    outcome,
    ply: line.length,
    played: played?.san,
    book: sansOf(bookPlies),
    isUncovered,
  };
}
