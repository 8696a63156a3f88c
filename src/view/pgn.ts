import type { Colour } from '../chess/colour.js';
import type { Ply } from '../chess/line.js';
import type { PlayedVariation } from '../coach/openings/variations.js';
import type { Mistake } from '../coach/repertoire/correction.js';
import type { Suggestion } from '../coach/suggest/suggestion.js';
import { type Variation, writeChapter } from '../games/pgn/writeChapter.js';
import { whyOf } from './explain/why.js';
import { plainText } from './plain.js';
import { colourName, counted, percent } from './words.js';

/** A comment stands wherever the games divide. */
export function repertoirePgn(
  player: string,
  colour: Colour,
  variations: readonly PlayedVariation[],
): string {
  const commented = (choices: readonly PlayedVariation[], parentGames: number): Variation[] =>
    choices.map(({ ply, games, score, next }) => ({
      ply,
      comment: games === parentGames ? undefined : `${counted(games, 'game')}, you score ${percent(score)}`,
      next: commented(next, games),
    }));
  return writeChapter({
    title: `${player} as ${colourName(colour)}`,
    player,
    colour,
    variations: commented(variations, 0),
  });
}

/** Its main line ends with the opponent's move, so that a Lichess study faces the player. */
export function suggestionPgn(
  player: string,
  { name, colour, line, branchPly, replies }: Suggestion,
): string {
  const endings = (replies?.likely ?? []).map(({ ply, share, answer, sequel }, i): Variation => {
    const comment = `${percent(share)} of opponents`;
    if (i === 0 && !sequel) return { ply, comment: `${comment}. Play ${answer.san}`, next: [] };
    return { ply, comment, next: [{ ply: answer, next: sequel ? [{ ply: sequel, next: [] }] : [] }] };
  });
  const variations = line.reduceRight(
    (next: readonly Variation[], ply) => [
      { ply, comment: ply.index === branchPly ? 'Your move' : undefined, next },
    ],
    endings,
  );
  return writeChapter({ title: name, player, colour, variations });
}

const SHOWN_ENGINE_PLIES = 8;
const NAGS = { mistake: 2, dubious: 6 };

function chain(plies: readonly Ply[], last: readonly Variation[] = []): readonly Variation[] {
  return plies.reduceRight((next: readonly Variation[], ply) => [{ ply, next }], last);
}

/** A chapter for each: the better move with the engine's line, and the mistake as a variation. */
export function mistakesPgn(
  chapters: readonly { readonly title: string; readonly mistake: Mistake }[],
): string {
  return chapters
    .map(({ title, mistake }) => {
      const { line, played, better, judgement, engineLines } = mistake;
      const sequel = (plies: readonly Ply[]): readonly Variation[] =>
        chain(plies.slice(1, SHOWN_ENGINE_PLIES));
      const { reason, advice } = whyOf(mistake);
      const nags = [judgement.verdict === 'mistake' ? NAGS.mistake : NAGS.dubious];
      const choices = [
        { ply: better, comment: `The move to find. ${plainText(advice)}`, next: sequel(engineLines.better) },
        { ply: played, nags, comment: plainText(reason), next: sequel(engineLines.played) },
      ];
      return writeChapter({
        title,
        player: '?',
        colour: better.before.colourToMove,
        variations: chain(line, choices),
      });
    })
    .join('');
}
