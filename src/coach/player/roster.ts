import { COLOURS, type Colour } from '../../chess/colour.js';
import { detached, playerId } from '../../games/game.js';
import type { UsableGame } from '../../games/usable.js';
import { forecasterOf } from '../../model/forecast/forecast.js';
import { levelFrom, levelTenths } from '../../model/level/level.js';
import { type Model, populationIn } from '../../model/model.js';
import { NODE_COUNT, nodeLabel, nodeOf } from '../../model/openings/node.js';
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

const FORECAST_LENGTH = 10;

/** Sums for every player of a file. It grows with the players and their openings, and not with their games. */
export class Roster {
  private readonly entries: Map<string, Entry> = new Map();

  constructor(private readonly model: Model) {}

  add(game: UsableGame): void {
    for (const colour of COLOURS) {
      const { name } = game.players[colour];
      if (name !== undefined) this.count(this.entryOf(name), game, colour);
    }
  }

  /** In the order in which the players first appear. */
  *summaries(minGames: number): Generator<PlayerSummary> {
    for (const entry of this.entries.values()) if (entry.games >= minGames) yield this.summaryOf(entry);
  }

  private entryOf(typed: string): Entry {
    const known = this.entries.get(playerId(typed));
    if (known) return known;
    const entry = { name: detached(typed), games: 0, onlineGames: 0, levelTenths: 0, openings: [] };
    this.entries.set(playerId(entry.name), entry);
    return entry;
  }

  private count(entry: Entry, { opening, speed, moves }: UsableGame, colour: Colour): void {
    const { openings } = entry;
    const node = nodeOf(opening.eco, colour);
    const at = openings.findIndex((each) => each % NODE_COUNT === node);
    if (at < 0) openings.push(NODE_COUNT + node);
    else openings[at] += NODE_COUNT;
    entry.games++;
    if (speed !== undefined) entry.onlineGames++;
    if (this.model.level) entry.levelTenths += levelTenths(this.model.level.weights, { moves, colour });
  }

  private summaryOf({ name, games, onlineGames, levelTenths, openings }: Entry): PlayerSummary {
    const { model } = this;
    const openingCounts = new Map(openings.map((each) => [each % NODE_COUNT, Math.floor(each / NODE_COUNT)]));
    const forecaster = forecasterOf(populationIn(model, onlineGames / games));
    return {
      player: name,
      games,
      ...roundedScales(model, openingCounts, model.level && levelFrom(model.level, levelTenths, games)),
      forecast: forecaster.likeliest(openingCounts, FORECAST_LENGTH).map(nodeLabel),
    };
  }
}
