import type { Colour } from '../../chess/colour.js';
import { FIRST_PLIES, type Line, type Ply } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { byFrequency, countEach, groupBy, rankBy } from '../../stats/group.js';
import type { Advice } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import type { SampledGame } from '../player/sample.js';
import { type Checked, checkMove, firstThatHold, type Mistake, REFUTED } from '../repertoire/correction.js';
import { colourOf, countedLoss, type History, type Suspect } from './history.js';

/** One of a theme's mistakes that the deeper search has borne out. */
export interface Example {
  readonly mistake: Mistake;
  readonly game: GameRef;
}

/** Something that many of a theme's positions have, and in how many of its games. */
export interface InCommon<T> {
  readonly what: T;
  readonly games: number;
}

/** Mistakes of one kind in different positions. Its counts are by the quick search. */
export interface Theme {
  readonly suspects: readonly Suspect[];
  /** The games with one. */
  readonly times: number;
  /** In real points, over the next 100 games. */
  readonly cost: number;
  /** The clearest first. */
  readonly examples: readonly Example[];
}

/** The player's games with one colour and one first move for each side. */
export interface InOpening {
  readonly colour: Colour;
  readonly opening: Line;
  readonly openingGames: number;
}

/** A theme before the deeper search. */
export interface Candidate<T extends Theme> {
  readonly theme: Omit<T, 'examples'>;
  /** Whether a mistake is still of this kind, by the judge's answer and the deeper lines. */
  readonly fits: (mistake: Mistake) => boolean;
  /** Whether it has what most of the others have. Such examples come first. */
  readonly isTypical?: (suspect: Suspect) => boolean;
}

const MIN_POSITIONS = 3;
const EXAMPLES = { wanted: 3, least: 2, tried: 7 };
/** An example is easier to follow, and likelier to come again, within seven moves. */
const EARLY_PLIES = 14;
const MAX_CANDIDATES = 25;
const MIN_COMMON = { share: 0.4, games: 3 };

/** Without its check mark, since the idea is the same. */
export function plainSan({ san }: Ply): string {
  return san.replace(/[+#]$/, '');
}

export function commonestSan(plies: readonly Ply[]): string {
  return byFrequency(plies.map(({ san }) => san))[0];
}

export function openingKey({ colour, game }: SampledGame): string {
  return `${colour} ${game.moves.slice(0, FIRST_PLIES)}`;
}

export function gamesWith(suspects: readonly Suspect[]): number {
  return new Set(suspects.map(({ scan }) => scan)).size;
}

function distinctPositions(suspects: readonly Suspect[]): Suspect[] {
  return Array.from(groupBy(suspects, ({ played }) => played.before.key()).values(), ([latest]) => latest);
}

/** What keeps happening in one position is that position's finding. */
export function isWidespread(suspects: readonly Suspect[]): boolean {
  return Math.min(distinctPositions(suspects).length, gamesWith(suspects)) >= MIN_POSITIONS;
}

/** Those that share an opening and a move, wherever they are in enough different positions. */
export function groupsInOpenings(
  suspects: readonly Suspect[],
  moveOf: (suspect: Suspect) => Ply,
): Suspect[][] {
  const groups = groupBy(
    suspects.filter((each) => moveOf(each).index >= FIRST_PLIES),
    (each) => `${openingKey(each.scan.played)} ${plainSan(moveOf(each))}`,
  );
  return [...groups.values()].filter(isWidespread);
}

export function gamesOfOpening({ scans }: History, { scan, line }: Suspect): SampledGame[] {
  const opening = line.slice(0, FIRST_PLIES);
  return scans
    .map(({ played }) => played)
    .filter(
      ({ colour, game }) =>
        colour === scan.played.colour && opening.every(({ index, move }) => game.moves[index] === move),
    );
}

export function inOpening(history: History, suspect: Suspect): InOpening {
  return {
    colour: colourOf(suspect),
    opening: suspect.line.slice(0, FIRST_PLIES),
    openingGames: gamesOfOpening(history, suspect).length,
  };
}

export function lossPerGame({ weightOf }: History, suspects: readonly Suspect[]): number {
  return sum(suspects.map(({ scan, loss }) => weightOf(scan.played) * countedLoss(loss)));
}

/** The commonest of these features, if enough of the games have it. */
export function inCommon<T>(
  suspects: readonly Suspect[],
  featuresOf: (suspect: Suspect) => readonly T[],
): InCommon<T> | undefined {
  const byGame = [...groupBy(suspects, ({ scan }) => scan).values()];
  const counts = countEach(byGame.flatMap((inGame) => [...new Set(inGame.flatMap(featuresOf))]));
  const [what, games] = rankBy(counts, ([, count]) => count).at(0) ?? [undefined, 0];
  const isEnough = games >= Math.max(MIN_COMMON.games, MIN_COMMON.share * byGame.length);
  return what !== undefined && isEnough ? { what, games } : undefined;
}

function examplesOf<T extends Theme>(
  { player }: History,
  { theme, fits, isTypical }: Candidate<T>,
): Checked<Example[]> {
  const check = (suspect: Suspect): Checked<Example & { readonly suspect: Suspect }> => {
    const { found: mistake, unjudged } = checkMove(player, suspect.line, suspect.played);
    if (!mistake || unjudged.length > 0) return { found: undefined, unjudged };
    return fits(mistake)
      ? { found: { mistake, game: gameRef(suspect.scan.played), suspect }, unjudged }
      : REFUTED;
  };
  const clarity = (suspect: Suspect): number =>
    2 * Number(isTypical?.(suspect) ?? true) + Number(suspect.line.length < EARLY_PLIES);
  const byGame = groupBy(rankBy(distinctPositions(theme.suspects), clarity), ({ scan }) => scan);
  const suspects = Array.from(byGame.values(), ([clearest]) => clearest);
  // The clearest is always searched. Beyond it, what is known already serves, so that a few new games cost few searches.
  const checked = rankBy(suspects.map(check).entries(), ([i, { unjudged }]) =>
    Number(i === 0 || unjudged.length === 0),
  );
  const tried = checked.map(([, each]) => each).filter(({ found }, i) => found || i < EXAMPLES.tried);
  const { found, unjudged } = firstThatHold(tried, EXAMPLES.wanted, (each) => each);
  const clearestFirst = rankBy(
    found,
    ({ mistake, suspect }) => clarity(suspect) + Number(mistake.reason !== undefined),
  );
  return {
    found: found.length >= Math.min(EXAMPLES.least, suspects.length) ? clearestFirst : undefined,
    unjudged,
  };
}

/** The costliest `count` for which the deeper search finds examples. */
export function confirmedThemes<T extends Theme>(
  history: History,
  candidates: readonly Candidate<T>[],
  count: number,
): Advice & { readonly found: readonly (Omit<T, 'examples'> & Pick<Theme, 'examples'>)[] } {
  const ranked = rankBy(candidates, ({ theme }) => theme.cost).slice(0, MAX_CANDIDATES);
  return firstThatHold(ranked, count, (candidate) => {
    const { found: examples, unjudged } = examplesOf(history, candidate);
    return { found: examples && { ...candidate.theme, examples }, unjudged };
  });
}
