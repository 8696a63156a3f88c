import { COLOURS, type Colour } from '../../chess/colour.js';
import { KeyIndex } from '../../chess/keyIndex.js';
import { detached } from '../../games/game.js';
import { GameIdentities } from '../../games/identity.js';
import { nameKey, peopleAmong } from '../../games/names.js';
import type { UsableGame } from '../../games/usable.js';
import { forecasterOf } from '../../model/forecast/forecast.js';
import { levelFrom, levelTenths } from '../../model/level/level.js';
import { type Model, populationIn } from '../../model/model.js';
import { NODE_COUNT, nodeLabel, nodeOf } from '../../model/openings/node.js';
import { type OpeningCounts, onlineSpeedOf } from '../../model/players/playerGame.js';
import { roundedScales, type ScaleReadings } from './scales.js';

/** What the model makes of a player's moves. No rating enters it. */
export interface PlayerSummary extends ScaleReadings {
  readonly player: string;
  readonly games: number;
  /** The unplayed openings likeliest to be taken up, as `B20:black`. */
  readonly forecast: readonly string[];
}

interface Entry {
  readonly name: string;
  games: number;
  onlineGames: number;
  levelTenths: number;
  /** `games × NODE_COUNT + node` for each opening: a `Map` takes four times the room. */
  readonly openings: number[];
}

/** About 100 MB. */
const REMEMBERED_GAMES = 1_000_000;
const FORECAST_LENGTH = 10;
/** Half of a dump's players have no more games than this, and so the same openings as many others. */
const FEW_GAMES = 2;

function addGames({ openings }: Entry, node: number, games: number): void {
  let at = openings.length - 1;
  while (at >= 0 && openings[at] % NODE_COUNT !== node) at--;
  if (at < 0) openings.push(games * NODE_COUNT + node);
  else openings[at] += games * NODE_COUNT;
}

/** Sums for every player of a file. It grows with the players and their openings, and only up to a limit with their games. */
export class Roster {
  private readonly entries: Map<string, Entry> = new Map();

  private readonly identities: GameIdentities = new GameIdentities(REMEMBERED_GAMES);
  private seen: KeyIndex = new KeyIndex();
  /** Those with an umlaut, which join two others. */
  private readonly spellings: Set<string> = new Set();
  private readonly sharedForecasts: Map<string, readonly string[]> = new Map();

  constructor(private readonly model: Model) {}

  /** Returns false for a game that has been added before, which is passed over. */
  add(game: UsableGame): boolean {
    if (this.isRepeated(game)) return false;
    for (const colour of COLOURS) {
      const { name } = game.players[colour];
      if (name !== undefined) this.count(this.entryOf(name), game, colour);
    }
    return true;
  }

  /** In the order in which the players first appear. Each of `aliases` is one person's names. */
  *summaries(minGames: number, aliases: readonly (readonly string[])[] = []): Generator<PlayerSummary> {
    const personOf = peopleAmong(this.spellings);
    if (this.spellings.size > 0) for (const [key, { name }] of this.entries) this.merge(key, personOf(name));
    for (const names of aliases) {
      const [first, ...others] = names.map(personOf).filter((key) => this.entries.has(key));
      for (const other of others) this.merge(other, first);
    }
    for (const entry of this.entries.values()) if (entry.games >= minGames) yield this.summaryOf(entry);
  }

  private isRepeated(game: UsableGame): boolean {
    const identity = this.identities.of(game);
    if (this.seen.size >= REMEMBERED_GAMES) this.seen = new KeyIndex();
    const { size } = this.seen;
    return identity !== undefined && this.seen.add(identity) < size;
  }

  private merge(fromKey: string, intoKey: string): void {
    const [from, into] = [this.entries.get(fromKey), this.entries.get(intoKey)];
    if (!from || !into || from === into) return;
    into.games += from.games;
    into.onlineGames += from.onlineGames;
    into.levelTenths += from.levelTenths;
    for (const each of from.openings) addGames(into, each % NODE_COUNT, Math.floor(each / NODE_COUNT));
    this.entries.delete(fromKey);
  }

  private entryOf(written: string): Entry {
    if (/[äëöü]|\u0308/i.test(written)) this.spellings.add(detached(written));
    const known = this.entries.get(nameKey(written));
    if (known) return known;
    const entry = { name: detached(written), games: 0, onlineGames: 0, levelTenths: 0, openings: [] };
    this.entries.set(nameKey(entry.name), entry);
    return entry;
  }

  private count(entry: Entry, game: UsableGame, colour: Colour): void {
    const { opening, moves } = game;
    addGames(entry, nodeOf(opening.eco, colour), 1);
    entry.games++;
    if (onlineSpeedOf(game) !== undefined) entry.onlineGames++;
    if (this.model.level) entry.levelTenths += levelTenths(this.model.level.weights, { moves, colour });
  }

  private forecastOf({ games, onlineGames, openings }: Entry, counts: OpeningCounts): readonly string[] {
    const key = games <= FEW_GAMES ? `${onlineGames} ${openings}` : undefined;
    const known = key && this.sharedForecasts.get(key);
    if (known) return known;
    const forecaster = forecasterOf(populationIn(this.model, onlineGames / games));
    const forecast = forecaster.likeliest(counts, FORECAST_LENGTH).map(nodeLabel);
    if (key) this.sharedForecasts.set(key, forecast);
    return forecast;
  }

  private summaryOf(entry: Entry): PlayerSummary {
    const { name, games, levelTenths, openings } = entry;
    const { model } = this;
    const openingCounts = new Map(openings.map((each) => [each % NODE_COUNT, Math.floor(each / NODE_COUNT)]));
    return {
      player: name,
      games,
      ...roundedScales(model, openingCounts, model.level && levelFrom(model.level, levelTenths, games)),
      forecast: this.forecastOf(entry, openingCounts),
    };
  }
}
