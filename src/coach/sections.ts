import type { Colour } from '../chess/colour.js';
import type { Move } from '../chess/move.js';
import { sanAt } from '../chess/notation.js';
import { replay } from '../chess/replay.js';
import type { Expectation } from '../model/expectation.js';
import { sum } from '../stats/describe.js';
import { countEach, rankBy } from '../stats/group.js';
import { chosenPassages, type LineResults, lineResults, type Passage, sharedGames } from './lines.js';
import { type Results, resultsOf } from './results.js';
import type { Played } from './sample.js';
import { turnsOf } from './turns.js';

const SECTIONS = ['white', 'against e4', 'against d4', 'against the rest'] as const;

export type SectionName = (typeof SECTIONS)[number];

export interface Section extends Results {
  readonly name: SectionName;
  /** Each ends in a move of the player's own. */
  readonly chosen: readonly LineResults[];
  /** The opponents' first moves, where the section does not fix them. */
  readonly faced: readonly { readonly move: string; readonly games: number }[];
}

const [E4] = replay(['e4']).moves;
const [D4] = replay(['d4']).moves;

function sectionOf(colour: Colour, firstMove: Move): SectionName {
  if (colour === 'white') return 'white';
  return firstMove === E4 ? 'against e4' : firstMove === D4 ? 'against d4' : 'against the rest';
}

/** Three moves each: most openings have their name by then. */
const LAST_PLY = 6;
const MIN_LINE_SHARE = 0.04;

/** Follows each first move as far as most of its games keep to a few common continuations. */
function mainLines(played: readonly Played[], colour: Colour): Passage[] {
  const turns = turnsOf(played, colour, 1, LAST_PLY - 1);
  const passages = chosenPassages(turns);
  const minGames = Math.max(3, MIN_LINE_SHARE * played.filter((each) => each.colour === colour).length);
  const follow = (passage: Passage): Passage[] => {
    const sequels = passages.filter(
      (next) => next.moves.length === passage.moves.length + 2 && sharedGames(passage, next) >= minGames,
    );
    const covered = sum(sequels.map((next) => sharedGames(passage, next)));
    return 2 * covered > passage.played.length ? sequels.flatMap(follow) : [passage];
  };
  return rankBy(
    new Set(passages.filter(({ moves }) => moves.length <= 2).flatMap(follow)),
    (line) => line.played.length,
  );
}

const MAX_LINES = 6;

export function sectionsOf(expectation: Expectation, all: readonly Played[]): Section[] {
  const lines = [...mainLines(all, 'white'), ...mainLines(all, 'black')];
  return SECTIONS.flatMap((name): Section | [] => {
    const played = all.filter(({ colour, game }) => sectionOf(colour, game.moves[0]) === name);
    if (played.length === 0) return [];
    const facedPly = name === 'white' ? 1 : 0;
    const isOpen = name === 'white' || name === 'against the rest';
    const faced = isOpen ? played.map(({ game }) => sanAt(game.moves, facedPly)) : [];
    return {
      name,
      ...resultsOf(expectation, played),
      chosen: lines
        .filter(({ colour, moves }) => sectionOf(colour, moves[0]) === name)
        .slice(0, MAX_LINES)
        .map((line) => lineResults(expectation, line)),
      faced: rankBy(countEach(faced), ([, games]) => games).map(([move, games]) => ({ move, games })),
    };
  });
}
