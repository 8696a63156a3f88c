import type { PositionKey } from '../../chess/board.js';
import { FIRST_PLIES, movesOf, type Ply } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { byFrequency, countEach, distinctBy, groupBy, rankBy } from '../../stats/group.js';
import type { Skill } from '../explain/skill.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { gameRef } from '../player/gameRef.js';
import type { SampledGame } from '../player/sample.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';
import type { AnyTheme, Counted, GameMistake } from './finding.js';
import { costOf, countedLoss, plainSan, wantedSan } from './finding.js';
import { type History, playerColourOf, type Suspect } from './history.js';

/** Something that many of a theme's positions have, and in how many of its games. */
export interface InCommon<T> {
  readonly what: T;
  readonly games: number;
}

/** Mistakes of one kind in different positions. Its counts are by the quick search. */
export interface Theme extends Counted {
  /** Those that the deeper search has borne out, the clearest first. */
  readonly examples: readonly GameMistake[];
}

/** Among the player's games with one colour and one first move for each side, which are its `moves`. */
export interface OpeningTheme extends Theme {
  readonly san: string;
  readonly openingGames: number;
  /** What failed in most of its games. It is looked for only where they have nothing plainer in common. */
  readonly commonSkill?: InCommon<Skill>;
}

/** A theme before the deeper search, and so without examples. */
export interface ThemeCandidate {
  readonly theme: AnyTheme;
  readonly suspects: readonly Suspect[];
  /** Whether a mistake is still of this kind, by the deeper lines. */
  readonly fits?: (mistake: Mistake) => boolean;
  /** Whether it has what most of the others have. Such examples come first. */
  readonly isTypical?: (suspect: Suspect) => boolean;
}

const MIN_POSITIONS = 3;
const EXAMPLES = { wanted: 3, least: 2, tried: 7 };
/** An example is easier to follow, and likelier to come again, within seven moves. */
const EARLY_PLIES = 14;
const MAX_CANDIDATES = 25;
const MIN_COMMON = { share: 0.4, games: 3 };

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
  return distinctBy(suspects, ({ played }) => played.before.key());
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
    (each) => `${openingKey(each.scan.sampled)} ${plainSan(moveOf(each))}`,
  );
  return [...groups.values()].filter(isWidespread);
}

export function gamesOfOpening({ scans }: History, { scan, line }: Suspect): SampledGame[] {
  const opening = line.slice(0, FIRST_PLIES);
  return scans
    .map(({ sampled }) => sampled)
    .filter(
      ({ colour, game }) =>
        colour === scan.sampled.colour && opening.every(({ index, move }) => game.moves[index] === move),
    );
}

/** All of a theme that its suspects give, with the commonest SAN of those plies. */
export function openingTheme(
  history: History,
  suspects: readonly Suspect[],
  plies: readonly Ply[],
): OpeningTheme {
  const [latest] = suspects;
  return {
    colour: playerColourOf(latest),
    moves: movesOf(latest.line.slice(0, FIRST_PLIES)),
    times: gamesWith(suspects),
    cost: costOf(lossPerGame(history, suspects)),
    san: commonestSan(plies),
    openingGames: gamesOfOpening(history, latest).length,
    examples: [],
  };
}

export function lossPerGame({ weightOf }: History, suspects: readonly Suspect[]): number {
  return sum(suspects.map(({ scan, loss }) => weightOf(scan.sampled) * countedLoss(loss)));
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

function exampleOf({ line, played, scan }: Suspect): GameMistake {
  return { moves: movesOf([...line, played]), game: gameRef(scan.sampled) };
}

/** An example without a reason teaches nothing, however typical it is. Won or lost material is the plainest. */
function reasonWeight({ explanation }: Mistake): number {
  const { faults } = explanation();
  return faults.length === 0 ? -3 : Number(faults.some((fault) => 'won' in fault));
}

function examplesOf(
  player: CoachedPlayer,
  { theme, suspects, fits, isTypical }: ThemeCandidate,
): GameMistake[] | undefined {
  const { judge } = player;
  const san = wantedSan(theme);
  const check = (suspect: Suspect): { suspect: Suspect; mistake: Mistake } | undefined => {
    const [mistake, isFinal] = judge.finality(() => checkMove(player, suspect.line, suspect.played));
    if (!mistake || !isFinal || fits?.(mistake) === false) return undefined;
    return san === undefined || san === plainSan(mistake.better) ? { suspect, mistake } : undefined;
  };
  const clarity = (suspect: Suspect): number =>
    2 * Number(isTypical?.(suspect) ?? true) + Number(suspect.line.length < EARLY_PLIES);
  const clearest = distinctBy(rankBy(distinctPositions(suspects), clarity), ({ scan }) => scan);
  const soFar = clearest.map((suspect) => {
    const [found, isFinal] = judge.tentatively(() => judge.finality(() => check(suspect)));
    return { suspect, found, isFinal };
  });
  // The clearest is always searched. Beyond it, what is known already serves, so that a few new games cost few searches.
  const tried = rankBy(soFar, ({ suspect, isFinal }) => Number(suspect === clearest[0] || isFinal)).filter(
    ({ found }, i) => found || i < EXAMPLES.tried,
  );
  const confirmed = judge.firstConfirmed(
    tried,
    EXAMPLES.wanted,
    ({ suspect, found }) => found ?? check(suspect),
  );
  if (confirmed.length < Math.min(EXAMPLES.least, clearest.length)) return undefined;
  return rankBy(confirmed, ({ mistake, suspect }) => clarity(suspect) + reasonWeight(mistake)).map(
    ({ suspect }) => exampleOf(suspect),
  );
}

/** The costliest `count` for which the deeper search finds examples, each with the position of every suspect. */
export function confirmedThemes(
  player: CoachedPlayer,
  candidates: readonly ThemeCandidate[],
  count: number,
): { finding: AnyTheme; positions: PositionKey[] }[] {
  const ranked = rankBy(candidates, ({ theme }) => theme.cost).slice(0, MAX_CANDIDATES);
  return player.judge.firstConfirmed(ranked, count, (candidate) => {
    const examples = examplesOf(player, candidate);
    const positions = candidate.suspects.map(({ played }) => played.before.key());
    return examples && { finding: { ...candidate.theme, examples }, positions };
  });
}
