import { COLOURS, type Colour, moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { endOf, type Line, lineOf, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { countGames } from '../../chess/perft.js';
import { classify } from '../../chess/replay.js';
import { type Model, mapPopulation } from '../../model/model.js';
import { sharedPlies } from '../../model/openings/codes.js';
import { ECO_COUNT, nodeColour, nodeEco, nodeOf, type OpeningNode } from '../../model/openings/node.js';
import { NARROWNESS_PLIES, type NamedLine } from '../../model/openings/theory.js';
import { BAND_COUNT, type RatingRange } from '../../model/players/bands.js';
import { type Cell, type CellTallies, OVER_THE_BOARD_CELL, tallyIn } from '../../model/tree/cells.js';
import { cohortOf, MIN_SCORED_GAMES, ONLINE_CELLS, shrunkScore } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { round, sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { Judge } from '../judge.js';
import { gamesThrough, graphsThrough } from '../player/graphs.js';
import { PopularMoves } from '../player/popularMoves.js';
import { type Results, resultsOf } from '../player/results.js';
import type { Sample } from '../player/sample.js';
import { mainLinePly } from '../repertoire/theory.js';
import type { Resolved } from './lookup.js';

/** How one group of players does with the line's last move. Without ratings, the group is the masters. */
export interface GroupUse extends RatingRange {
  readonly games: number;
  /** Of the group's games with that colour. */
  readonly share: number;
  readonly score: number | undefined;
}

export interface OpeningReport {
  readonly eco: string;
  readonly name: string;
  readonly line: Line;
  /** Strong players' commonest good moves, which a lesson follows too. */
  readonly mainLine: readonly Ply[];
  /** Another opening that the typed name may have meant. */
  readonly other: NamedLine | undefined;
  /** Whether the moves go on past the position that has the name. */
  readonly isPastName: boolean;
  /** Whose opening it is; the figures are for that side's last move. */
  readonly colour: Colour;
  readonly community: string | undefined;
  readonly related: readonly { readonly eco: string; readonly name: string }[];
  /** The paper's, 1 being typical, and the share of games that are in less complex openings. */
  readonly complexity: { readonly value: number; readonly above: number } | undefined;
  readonly groups: readonly GroupUse[];
  readonly narrowness: { readonly legal: number; readonly games?: number; readonly common?: number };
  readonly own?: {
    readonly player: string;
    readonly games: number;
    readonly results: readonly (Results & { readonly colour: Colour })[];
  };
}

const MAX_RELATED = 6;
const MAIN_LINE_PLIES = 8;

function groupsOf(model: Model, moves: readonly Move[]): GroupUse[] {
  const tree = moveTreeOf(model);
  const tallies: CellTallies =
    tree.branchesAt(boardAfter(moves.slice(0, -1))).find(({ move }) => move === moves.at(-1))?.tallies ?? [];
  const offset = moverAt(moves.length - 1) === 'white' ? 0 : ECO_COUNT;
  const everyGame = [model.peers, model.masters].flatMap(
    (tables) => tables?.openings.slice(offset, offset + ECO_COUNT).flat() ?? [],
  );
  const use = (range: RatingRange, cells: readonly Cell[]): GroupUse[] => {
    const tally = tallyIn(tallies, cells);
    const all = tallyIn(everyGame, cells).games;
    const score = tally.games >= MIN_SCORED_GAMES ? round(shrunkScore(tally), 3) : undefined;
    return tally.games > 0
      ? [{ ...range, games: tally.games, share: round(tally.games / all, 5), score }]
      : [];
  };
  const cohorts = [
    cohortOf(0, 1, undefined),
    cohortOf(2, 2, undefined),
    cohortOf(3, 3, undefined),
    cohortOf(4, BAND_COUNT, undefined),
  ];
  return [
    ...cohorts.flatMap(({ peers: { from, to }, cells }) => use({ from, to }, cells)),
    ...use({}, [OVER_THE_BOARD_CELL]),
  ];
}

function mainLineAfter(model: Model, line: Line): Ply[] {
  const popular = new PopularMoves(model, []);
  const judge = new Judge({
    modelEvals: modelEvals(model),
    engineEvals: () => undefined,
    strongMoves: (board) => popular.strong(board),
  });
  const plies: Ply[] = [];
  while (plies.length < MAIN_LINE_PLIES) {
    const next = mainLinePly({ judge, popular }, [...line, ...plies]);
    if (!next) break;
    plies.push(next);
  }
  return plies;
}

function complexityOf({ fitness, peers }: Model, node: OpeningNode): OpeningReport['complexity'] {
  const value = fitness.complexity[node];
  if (value === null) return undefined;
  const games = peers.openings.map((tallies) => tallyIn(tallies, ONLINE_CELLS).games);
  const simpler = games.filter((_, other) => (fitness.complexity[other] ?? value) < value);
  return { value, above: round(sum(simpler) / (sum(games) || 1), 3) };
}

/** Neighbours that start alike or are in both networks come first, then the most played. */
function relatedTo(model: Model, node: OpeningNode, ownName: string): OpeningReport['related'] {
  const networks = [model.online, model.board].flatMap((habits) => habits?.network ?? []);
  const { ubiquities, players } = (model.online ?? mapPopulation(model)).network;
  const nodes = new Set(
    networks
      .flatMap(({ neighbours }) => neighbours[node])
      .filter((other) => nodeColour(other) === nodeColour(node)),
  );
  const ranked = rankBy(
    nodes,
    (other) =>
      networks.filter(({ neighbours }) => neighbours[node].includes(other)).length +
      sharedPlies(model.codes[node % ECO_COUNT], model.codes[other % ECO_COUNT]) +
      ubiquities[other] / players,
  );
  return ranked
    .flatMap((other) => {
      const name = model.codes[other % ECO_COUNT]?.name;
      return name === undefined || name === ownName ? [] : { eco: nodeEco(other), name };
    })
    .filter(({ name }, i, all) => all.findIndex((each) => each.name === name) === i)
    .slice(0, MAX_RELATED);
}

export function openingReport(
  model: Model,
  { moves, other, colour = moverAt(moves.length - 1) }: Resolved,
  sample: Sample | undefined,
): OpeningReport {
  // Every first move has a name.
  const { eco, name, plies } = classify(moves) ?? { eco: 'A00', name: 'Unnamed', plies: 0 };
  const node = nodeOf(eco, colour);
  const line = lineOf(moves);
  const board = endOf(line);
  const [, games, common] = model.theory.narrowness.find(([key]) => key === board.key()) ?? [];
  const place = model.map.places[node];
  const graphs = graphsThrough(sample?.games ?? [], line);
  return {
    eco,
    name,
    line,
    mainLine: mainLineAfter(model, line),
    other,
    isPastName: plies < moves.length,
    colour,
    community: place ? model.map.communities[place[2]].name : undefined,
    related: relatedTo(model, node, name),
    complexity: complexityOf(model, node),
    groups: groupsOf(model, colour === moverAt(moves.length - 1) ? moves : moves.slice(0, -1)),
    narrowness: { legal: countGames(board, NARROWNESS_PLIES).nodes, games, common },
    own: sample && {
      player: sample.name,
      games: sample.games.length,
      results: COLOURS.flatMap((side) => {
        const games = gamesThrough(graphs, side, line);
        return games.length > 0 ? { colour: side, ...resultsOf(model.expectation, games) } : [];
      }),
    },
  };
}
