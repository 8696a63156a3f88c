import { COLOURS, type Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { lineOf, type Ply, parseLine } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerGraphs, PlayerPosition } from '../player/graphs.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';
import { type LineResults, lineResults, type PlayedLine, sharedGames } from './lines.js';

const SECTIONS = ['white', 'against e4', 'against d4', 'against the rest'] as const;

export type SectionName = (typeof SECTIONS)[number];

export interface Section extends Results {
  readonly name: SectionName;
  /** Each ends in a move of the player's own. */
  readonly chosen: readonly LineResults[];
  /** The opponents' first moves, where the section does not fix them. */
  readonly faced: readonly { readonly ply: Ply; readonly games: number }[];
}

const [E4] = parseLine('e4');
const [D4] = parseLine('d4');

function sectionOf(colour: Colour, firstMove: Move): SectionName {
  if (colour === 'white') return 'white';
  if (firstMove === E4.move) return 'against e4';
  return firstMove === D4.move ? 'against d4' : 'against the rest';
}

/** Three moves each: most openings have their name by then. */
const MAIN_LINE_PLIES = 6;
const MIN_LINE_SHARE = 0.04;
const MIN_LINE_GAMES = 3;
const MAX_LINES = 6;

/** Follows each first move as far as most of its games keep to a few common continuations. */
function mainLines(graphs: PlayerGraphs, colour: Colour): PlayedLine[] {
  const graph = graphs[colour];
  const minGames = Math.max(MIN_LINE_GAMES, MIN_LINE_SHARE * graph.sources.length);
  const childrenOf = ({ board, choices }: PlayerPosition): PlayerPosition[] =>
    choices.flatMap(({ move }) => graph.at(board.after(move)) ?? []);
  const follow = (position: PlayerPosition): PlayerPosition[] => {
    const { line, sources } = position;
    if (line.length + 2 > MAIN_LINE_PLIES) return [position];
    const sharedWith = (next: PlayerPosition): number => sharedGames(sources, next.sources).length;
    const sequels = [...new Set(childrenOf(position).flatMap(childrenOf))].filter(
      (next) => next.line.length === line.length + 2 && sharedWith(next) >= minGames,
    );
    return 2 * sum(sequels.map(sharedWith)) > sources.length ? sequels.flatMap(follow) : [position];
  };
  const start = graph.at(boardAfter());
  const afterWhite = start ? childrenOf(start) : [];
  const firstMoves = colour === 'white' ? afterWhite : afterWhite.flatMap(childrenOf);
  return rankBy(new Set(firstMoves.flatMap(follow)), ({ sources }) => sources.length).map(
    ({ line, sources }) => ({
      colour,
      line,
      games: sources,
    }),
  );
}

function facedIn(sampledGames: readonly SampledGame[], index: number): Section['faced'] {
  const faced = Array.from(groupBy(sampledGames, ({ game }) => game.moves[index]).values(), (games) => ({
    ply: lineOf(games[0].game.moves.slice(0, index + 1))[index],
    games: games.length,
  }));
  return rankBy(faced, ({ games }) => games);
}

/** The opponent's first move, in the sections that leave it open. */
const FACED_INDEX: Partial<Record<SectionName, number>> = { white: 1, 'against the rest': 0 };

export function sectionsOf(player: CoachedPlayer): Section[] {
  const { model, sample, graphs } = player;
  const lines = COLOURS.flatMap((colour) => mainLines(graphs, colour));
  return SECTIONS.flatMap((name): Section[] => {
    const games = sample.games.filter(({ colour, game }) => sectionOf(colour, game.moves[0]) === name);
    if (games.length === 0) return [];
    const facedIndex = FACED_INDEX[name];
    return [
      {
        name,
        ...resultsOf(model.expectation, games),
        chosen: lines
          .filter(({ colour, line }) => sectionOf(colour, line[0].move) === name)
          .slice(0, MAX_LINES)
          .map((line) => lineResults(player, line)),
        faced: facedIndex === undefined ? [] : facedIn(games, facedIndex),
      },
    ];
  });
}
