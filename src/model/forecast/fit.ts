import { mean, round } from '../../stats/describe.js';
import { groupBy, range, rankBy } from '../../stats/group.js';
import { solverFor, zeros } from '../../stats/linear.js';
import { fitLogistic, Observations } from '../../stats/logistic.js';
import { mapCareers } from '../corpus/careers.js';
import type { GameTable } from '../corpus/table.js';
import type { Relatedness } from '../network/relatedness.js';
import { NODE_COUNT } from '../openings/node.js';
import { type OpeningCounts, openingCountsOf, type PlayerGame } from '../players/playerGame.js';
import { FEATURE_COUNT, Features, PULL_UNIT } from './features.js';
import type { Forecast } from './forecast.js';

/** Repertoires drift, so a long career counts as several. */
const SPELL_DAYS = 730;
const MIN_SPELL_GAMES = 10;
/** Towards each opening. The rest are noise, and would make up half of the model file. */
const PULLS_KEPT = 120;
const WEAKEST_PULL = 0.002;
const BLEND_MIN_GAMES = 30;
const BLEND_LESSONS = 400;

/** A repertoire, and the one that followed it. */
export interface Windows {
  readonly before: OpeningCounts;
  readonly after: OpeningCounts;
}

export function halvesOf(playerGames: readonly PlayerGame[]): Windows {
  const middle = Math.floor(playerGames.length / 2);
  return {
    before: openingCountsOf(playerGames.slice(0, middle)),
    after: openingCountsOf(playerGames.slice(middle)),
  };
}

/**
 * EASE (Steck 2019), aimed at whether an opening is played at all: one ridge regression for each
 * opening, from log(1 + games) in all the others.
 */
function fitPulls(repertoires: readonly OpeningCounts[]): Forecast['pulls'] {
  const nodes = [...new Set(repertoires.flatMap((openingCounts) => [...openingCounts.keys()]))].sort(
    (a, b) => a - b,
  );
  const columns = new Int32Array(NODE_COUNT);
  for (const [column, node] of nodes.entries()) columns[node] = column;
  const gram = zeros(nodes.length, nodes.length);
  const targets = zeros(nodes.length, nodes.length);
  for (const openingCounts of repertoires) {
    const openings = Array.from(openingCounts, ([node, games]) => ({
      column: columns[node],
      amount: Math.log1p(games),
    }));
    for (const a of openings) {
      for (const b of openings) {
        gram[a.column][b.column] += a.amount * b.amount;
        targets[a.column][b.column] += b.amount;
      }
    }
  }
  // Broad repertoires are noisier: this gives about 100 online and 1,000 for masters, near the best for each.
  const ridge = mean(repertoires.map(({ size }) => size)) ** 2 * 0.7;
  for (const [column, row] of gram.entries()) row[column] += ridge;

  const solve = solverFor(gram);
  const pulls = range(NODE_COUNT).map((): number[] => []);
  for (const [column, node] of nodes.entries()) {
    const free = solve(targets[column]);
    const inverse = solve(Float64Array.from(nodes, (other) => Number(other === node)));
    // The Lagrange term holds an opening's pull on itself at zero.
    const weights = free.map((weight, row) => weight - (inverse[row] * free[column]) / inverse[column]);
    for (const row of rankBy(range(nodes.length), (row) => Math.abs(weights[row])).slice(0, PULLS_KEPT)) {
      if (Math.abs(weights[row]) >= WEAKEST_PULL)
        pulls[nodes[row]].push(node, Math.round(weights[row] / PULL_UNIT));
    }
  }
  return pulls;
}

interface Spell {
  readonly games: number;
  readonly period: number;
  readonly whole: OpeningCounts;
  readonly halves: Windows;
}

/** What the blend learns from, and the repertoires that are left for the pulls. */
function divide(careers: readonly (readonly Spell[])[]): {
  lessons: Windows[];
  repertoires: OpeningCounts[];
} {
  const spells = careers.flat();
  const isLong = ({ games }: Spell): boolean => games >= BLEND_MIN_GAMES;
  // One spell and the next show real change, which the halves of one spell hardly do.
  const sequels = careers.flatMap((career) =>
    career.filter(isLong).flatMap((spell) => {
      const next = career.find((other) => other.period === spell.period + 1 && isLong(other));
      return next ? { period: spell.period, before: spell.whole, after: next.whole } : [];
    }),
  );
  if (sequels.length >= BLEND_LESSONS) {
    return {
      lessons: rankBy(sequels, ({ period }) => period).slice(0, BLEND_LESSONS),
      repertoires: spells.map(({ whole }) => whole),
    };
  }
  const long = spells.filter(isLong);
  const candidates = long.length >= 50 ? long : spells;
  const halved = new Set(
    candidates.filter((_, i) => i % Math.max(4, Math.ceil(candidates.length / BLEND_LESSONS)) === 0),
  );
  return {
    lessons: Array.from(halved, ({ halves }) => halves),
    repertoires: spells.map((spell) => (halved.has(spell) ? spell.halves.before : spell.whole)),
  };
}

export function fitForecast(table: GameTable, network: Relatedness): Forecast {
  const { lessons, repertoires } = divide(
    mapCareers(table, MIN_SPELL_GAMES, ({ playerGames }) =>
      [...groupBy(playerGames, ({ day = 0 }) => Math.floor(day / SPELL_DAYS))]
        .filter(([, { length }]) => length >= MIN_SPELL_GAMES)
        .map(([period, spell]) => ({
          games: spell.length,
          period,
          whole: openingCountsOf(spell),
          halves: halvesOf(spell),
        })),
    ),
  );
  const pulls = fitPulls(repertoires);
  const examples = new Observations(FEATURE_COUNT, NODE_COUNT * lessons.length);
  const features = new Features(pulls, network);
  for (const { before, after } of lessons) {
    features.load(before);
    for (let node = 0; node < NODE_COUNT; node++)
      if (!before.has(node)) examples.add(features.of(node), Number(after.has(node)));
  }
  const blend = fitLogistic(examples);
  return { pulls, blend: blend.map((weight) => round(weight, 4)) };
}
