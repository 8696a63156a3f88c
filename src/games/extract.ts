import { Failure } from '../base/problem.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { groupBy, rankBy } from '../stats/group.js';
import { detached, detachedGame, type Game, playerId } from './game.js';
import { hasGarbledName, isGarbled, isGarbledFrom, isPlain } from './garbled.js';
import { GameIdentities } from './identity.js';
import { KeptGames, type Thinning } from './keptGames.js';
import { nameLikeness, nameMatch, namesTyped, peopleAmong, spelledOutKey } from './names.js';
import type { GameBatches } from './read.js';

/** One player's games out of a file. The database stores this record as JSON: add keys, never change one. */
export interface Extract {
  /** Each way in which the file writes their name. */
  readonly names: readonly string[];
  readonly games: readonly Game[];
  /** What is wrong with the first games that are too broken to say whose they are. */
  readonly nameless: readonly string[];
  /** How many such games there are, if more than those. */
  readonly namelessGames?: number;
  /** Names that could be theirs too, but are not counted. */
  readonly doubtful?: readonly string[];
  /** The note of the first other game with a garbled name, which may be theirs. */
  readonly garbled?: string;
}

/** Enough to offer the likeliest, without holding the names of a whole dump. */
const MAX_NAMES = 50_000;
const OFFERED_NAMES = 5;
/** How many people with a name like the typed one have their games kept, until it is clear who is meant. */
const MAX_NAMESAKES = 16;
const REMEMBERED_GAMES = 100_000;
/** A reply names no more faults than this. */
export const LISTED_FAULTS = 20;
/** Below this, a name is offered only for its number of games. */
const MIN_LIKENESS = 0.35;

interface Sighting {
  readonly match: ReturnType<typeof nameMatch>;
  /** Shared by the spellings of one person's name. */
  readonly kept?: KeptGames;
  games: number;
}

function namesIn({ players }: Game): string[] {
  return COLOURS.flatMap((colour) => players[colour].name ?? []);
}

/** Where some names are garbled, any with an accent may be, so only plain ones are offered. */
function notInFile(
  typed: string | undefined,
  isAmbiguous: boolean,
  ranked: string[],
  all: string[],
): Failure {
  const hasGarbledNames =
    all.some(isGarbled) ||
    (typed !== undefined && ranked.slice(0, OFFERED_NAMES).some((name) => isGarbledFrom(typed, name)));
  return new Failure({
    kind: 'notInFile',
    name: typed,
    isAmbiguous,
    likeliest: (hasGarbledNames ? ranked.filter(isPlain) : ranked).slice(0, OFFERED_NAMES),
    ...(hasGarbledNames && { hasGarbledNames }),
  });
}

function likeliest(typed: string, sightings: ReadonlyMap<string, Sighting>): string[] {
  const likeness = ([name, { match }]: [string, Sighting]): number =>
    match ? 2 : Number(nameLikeness(typed, name) >= MIN_LIKENESS) * nameLikeness(typed, name);
  const ranked = rankBy(
    rankBy(sightings, ([, { games }]) => games),
    likeness,
  );
  const alike = ranked.filter((entry) => likeness(entry) > 0);
  return (alike.length > 0 ? alike : ranked).map(([name]) => name);
}

/** Spellings of the very name; failing those, a looser match, if only one person has it. */
function chosenNames(typed: string, sightings: ReadonlyMap<string, Sighting>): string[] {
  const matching = (match: Sighting['match']): string[] =>
    [...sightings].flatMap(([name, each]) => (each.match === match ? name : []));
  const maybe = matching('maybe');
  const alike = [...matching('same'), ...maybe];
  const personOf = peopleAmong([typed, ...alike]);
  const sure = alike.filter(
    (name) => personOf(name) === personOf(typed) || playerId(name) === playerId(typed),
  );
  if (sure.length > 0) return sure;
  if (groupBy(maybe, personOf).size === 1) return maybe;
  throw notInFile(typed, maybe.length > 0, likeliest(typed, sightings), [...sightings.keys()]);
}

/** Whose file it plainly is: the one name that is in most of its games, and in far more than any other. */
async function ownerOf(batches: GameBatches): Promise<string> {
  const counts = new Map<string, number>();
  let all = 0;
  for await (const games of batches) {
    all += games.length;
    for (const name of games.flatMap(namesIn))
      if (counts.has(name) || counts.size < MAX_NAMES)
        counts.set(detached(name), (counts.get(name) ?? 0) + 1);
  }
  const ranked = rankBy(counts, ([, games]) => games);
  const [most = 0, next = 0] = ranked.map(([, games]) => games);
  if (2 * most > all && most >= 2 * next) return ranked[0][0];
  const names = ranked.map(([name]) => name);
  throw notInFile(undefined, true, names, names);
}

/** The names in a file, and the games of those that could be the typed one. */
class Register {
  readonly sightings: Map<string, Sighting> = new Map();
  private readonly people: Map<string, KeptGames> = new Map();

  constructor(
    readonly typed: string,
    private readonly thin: Thinning,
  ) {}

  /** Counts a game for the name, and returns where that game is to be kept, if anywhere. */
  see(name: string): KeptGames | undefined {
    const sighting = this.sightings.get(name) ?? this.admit(name);
    if (sighting) sighting.games++;
    return sighting?.kept;
  }

  private admit(name: string): Sighting | undefined {
    const match = nameMatch(this.typed, name);
    if (this.sightings.size >= (match ? 2 * MAX_NAMES : MAX_NAMES)) return undefined;
    const sighting = { match, games: 0, kept: match && this.keptFor(match === 'same' ? this.typed : name) };
    this.sightings.set(detached(name), sighting);
    return sighting;
  }

  private keptFor(name: string): KeptGames | undefined {
    const person = spelledOutKey(name);
    const hasRoom = this.people.size < MAX_NAMESAKES || person === spelledOutKey(this.typed);
    if (hasRoom && !this.people.has(person)) {
      const kept: KeptGames = new KeptGames((each) => this.sightings.get(each)?.kept === kept, this.thin);
      this.people.set(person, kept);
    }
    return this.people.get(person);
  }
}

/** Without a name, the games are read twice: first to see whose they are. */
export async function extractPlayer(
  read: () => GameBatches,
  name: string | undefined,
  thin: Thinning = (games) => games,
): Promise<Extract> {
  const typed = name ?? (await ownerOf(read()));
  const registers = (name === undefined ? [typed] : namesTyped(name)).map((each) => new Register(each, thin));
  const identities = new GameIdentities(REMEMBERED_GAMES);
  const nameless: string[] = [];
  let namelessGames = 0;
  let garbled: string | undefined;
  let number = 0;
  for await (const games of read()) {
    for (const game of games) {
      const names = namesIn(game);
      const keepers = names.flatMap((each) => registers.flatMap((register) => register.see(each) ?? []));
      if (keepers.length > 0) {
        const copy = detachedGame(game);
        const identity = identities.of(copy) ?? copy;
        for (const kept of keepers) kept.add({ game: copy, number, identity });
      } else if (names.length === 0 && game.flawDetail && ++namelessGames <= LISTED_FAULTS)
        nameless.push(detached(game.flawDetail));
      else if (!garbled && game.caveat && hasGarbledName(game)) garbled = detached(game.caveat);
      number++;
    }
  }
  const chosen = registers.map(({ typed: each, sightings }) => ({
    sightings,
    names: chosenNames(each, sightings),
  }));
  const names = [...new Set(chosen.flatMap((each) => each.names))];
  const numbered = [
    ...new Set(chosen.flatMap((each) => each.names.map((own) => each.sightings.get(own)?.kept))),
  ]
    .flatMap((kept) => kept?.games ?? [])
    .sort((a, b) => a.number - b.number);
  const doubtful = registers.flatMap(({ sightings }) =>
    [...sightings].flatMap(([each, { match }]) =>
      match && !names.includes(each) && !isGarbled(each) ? each : [],
    ),
  );
  return {
    names,
    games: [...new Map(numbered.map(({ game, identity }) => [identity, game])).values()],
    nameless,
    namelessGames,
    doubtful: [...new Set(doubtful)].slice(0, LISTED_FAULTS),
    ...(garbled && { garbled }),
  };
}

export function colourAmong(names: readonly string[], { players }: Game): Colour | undefined {
  return COLOURS.find((colour) => names.includes(players[colour].name ?? ''));
}
