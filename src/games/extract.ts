import { COLOURS, type Colour } from '../chess/colour.js';
import { Failure } from '../problem.js';
import { groupBy, rankBy } from '../stats/group.js';
import { detached, type Game } from './game.js';
import { nameKey, nameLikeness, nameMatch, spelledOutKey } from './names.js';
import type { GameBatches } from './read.js';

/** One player's games out of a file. The database stores this record as JSON: add keys, never change one. */
export interface Extract {
  /** Each way in which the file writes their name. */
  readonly names: readonly string[];
  readonly games: readonly Game[];
  /** What is wrong with each game that is too broken to say whose it is. */
  readonly nameless: readonly string[];
  /** Names that could be theirs too, but are not counted. */
  readonly doubtful?: readonly string[];
}

/** Enough to offer the likeliest, without holding the names of a whole dump. */
const MAX_NAMES = 50_000;
const OFFERED_NAMES = 5;
/** Below this, a name is offered only for its number of games. */
const MIN_LIKENESS = 0.35;

interface Sighting {
  readonly match: ReturnType<typeof nameMatch>;
  games: number;
}

function namesIn({ players }: Game): string[] {
  return COLOURS.flatMap((colour) => players[colour].name ?? []);
}

function likeliest(typed: string, sightings: ReadonlyMap<string, Sighting>): string[] {
  const likeness = ([name, { match }]: [string, Sighting]): number =>
    match ? 2 : Number(nameLikeness(typed, name) >= MIN_LIKENESS) * nameLikeness(typed, name);
  const ranked = rankBy(
    rankBy(sightings, ([, { games }]) => games),
    likeness,
  );
  const alike = ranked.filter((entry) => likeness(entry) > 0);
  return (alike.length > 0 ? alike : ranked).slice(0, OFFERED_NAMES).map(([name]) => name);
}

/** Spellings of the very name; failing those, a looser match, if only one person has it. */
function chosenNames(typed: string, sightings: ReadonlyMap<string, Sighting>): string[] {
  const matching = (match: Sighting['match']): string[] =>
    [...sightings].flatMap(([name, each]) => (each.match === match ? name : []));
  const [same, maybe] = [matching('same'), matching('maybe')];
  const keys = new Set([typed, ...same].map(spelledOutKey));
  const sure = [...same, ...maybe.filter((name) => keys.has(spelledOutKey(name)))];
  if (sure.length > 0) return sure;
  if (groupBy(maybe, nameKey).size === 1) return maybe;
  throw new Failure({
    kind: 'notInFile',
    name: typed,
    isAmbiguous: maybe.length > 0,
    likeliest: likeliest(typed, sightings),
  });
}

/** Whose file it plainly is: the one name that is in most of its games, and in far more than any other. */
async function ownerOf(batches: GameBatches): Promise<string> {
  const counts = new Map<string, number>();
  let all = 0;
  for await (const games of batches) {
    all += games.length;
    for (const name of games.flatMap(namesIn))
      if (counts.has(name) || counts.size < MAX_NAMES) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const ranked = rankBy(counts, ([, games]) => games);
  const [most = 0, next = 0] = ranked.map(([, games]) => games);
  if (2 * most > all && most >= 2 * next) return ranked[0][0];
  throw new Failure({
    kind: 'notInFile',
    isAmbiguous: true,
    likeliest: ranked.slice(0, OFFERED_NAMES).map(([name]) => name),
  });
}

/** Without a name, the games are read twice: first to see whose they are. */
export async function extractPlayer(read: () => GameBatches, name: string | undefined): Promise<Extract> {
  const typed = name ?? (await ownerOf(read()));
  const sightings = new Map<string, Sighting>();
  const isCandidate = (name: string): boolean => {
    const known = sightings.get(name);
    const sighting = known ?? { match: nameMatch(typed, name), games: 0 };
    if (!known && (sighting.match || sightings.size < MAX_NAMES)) sightings.set(detached(name), sighting);
    sighting.games++;
    return sighting.match !== undefined;
  };
  // Keyed so that a game in two of the files counts once.
  const candidates = new Map<unknown, Game>();
  const nameless: string[] = [];
  for await (const games of read()) {
    for (const game of games) {
      const names = namesIn(game);
      if (names.filter(isCandidate).length > 0)
        candidates.set(game.id === undefined ? game : `${game.site} ${game.id}`, game);
      else if (names.length === 0 && game.flawDetail && nameless.length < MAX_NAMES)
        nameless.push(game.flawDetail);
    }
  }
  const names = chosenNames(typed, sightings);
  return {
    names,
    games: [...candidates.values()].filter((game) => colourAmong(names, game)),
    nameless,
    doubtful: [...sightings].flatMap(([each, { match }]) => (match && !names.includes(each) ? each : [])),
  };
}

export function colourAmong(names: readonly string[], { players }: Game): Colour | undefined {
  return COLOURS.find((colour) => names.includes(players[colour].name ?? ''));
}
