import { type ByColour, byColour, COLOURS, type Colour } from '../../chess/colour.js';
import { type Ply, pliesBy } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { type WeakLine, weakLines } from '../findings/weakLines.js';
import { type CommonGround, commonGroundOf } from '../openings/commonGround.js';
import { type LineResults, lineResults } from '../openings/lines.js';
import { byResults } from '../openings/measures.js';
import { type ColourRepertoire, repertoireByColour } from '../openings/openingUse.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Results, resultsOf } from '../player/results.js';
import { countsOf, type GameCounts, requireGames } from '../player/sample.js';
import { type ScaleReadings, scalesOf } from '../player/scales.js';
import { type Correction, firstErrorIn } from '../repertoire/correction.js';
import { type ExpectedLine, expectedLines } from './expectedLines.js';
import type { Matchup } from './matchup.js';
import type { Scouted } from './prep.js';

export interface ComparedPlayer extends ByColour<ColourRepertoire>, ScaleReadings {
  readonly player: string;
  readonly games: GameCounts;
}

/** A line that `/prep` expects. */
interface Meeting extends ExpectedLine {
  /** The opponent's, after their own last move in the line. */
  readonly opponent: Results | undefined;
}

/** One of the opponent's weak lines. */
interface OpponentsWeakLine extends LineResults {
  readonly isLeak: boolean;
  /** The first move on the way there that the first player has never played. */
  readonly novelty: Ply | undefined;
  readonly warning: Correction | undefined;
}

/** For a game in which the first player has one colour. */
export interface Outlook {
  readonly meetings: readonly Meeting[];
  readonly targets: readonly OpponentsWeakLine[];
  readonly ground: CommonGround;
}

interface SharedOpening {
  readonly colour: Colour;
  readonly name: string;
  readonly games: readonly [number, number];
}

export interface Comparison {
  readonly players: readonly [ComparedPlayer, ComparedPlayer];
  readonly shared: readonly SharedOpening[];
  readonly preparation: ByColour<Outlook>;
}

const MIN_SHARED_GAMES = 3;
const SHOWN = 2;

function weakLinesAgainst(
  matchup: Matchup,
  opponent: CoachedPlayer,
  weak: readonly WeakLine[],
): OpponentsWeakLine[] {
  const { caller, colour: own } = matchup;
  const isNew = ({ before, move }: Ply): boolean =>
    !caller.graphs[own].at(before)?.choices.some((choice) => choice.move === move);
  return weak
    .filter(
      ({ colour, line }) =>
        colour !== own && !pliesBy(own, line).some((ply) => caller.repertoire.rulesOut(ply)),
    )
    .slice(0, SHOWN)
    .map((each) => ({
      ...lineResults(opponent, each),
      isLeak: each.isLeak,
      novelty: pliesBy(own, each.line).find(isNew),
      warning: firstErrorIn(caller, each.line, own),
    }));
}

function comparedPlayer({ model, sample }: CoachedPlayer): ComparedPlayer {
  requireGames(sample);
  return {
    player: sample.name,
    games: countsOf(sample),
    ...scalesOf(model, sample.games),
    ...repertoireByColour(model, sample.games),
  };
}

function sharedOpenings(first: ComparedPlayer, second: ComparedPlayer): SharedOpening[] {
  const shared = COLOURS.flatMap((colour) =>
    first[colour].openings.map(({ name, games }): SharedOpening => {
      const other = second[colour].openings.find((each) => each.name === name);
      return { colour, name, games: [games, other?.games ?? 0] };
    }),
  );
  const fewest = ({ games }: SharedOpening): number => Math.min(...games);
  return rankBy(
    shared.filter((each) => fewest(each) >= MIN_SHARED_GAMES),
    fewest,
  );
}

/** From the player's side. The figures are of the opponent's latest games, and their moves are foreseen from all. */
export function compare(
  player: CoachedPlayer,
  scouted: Pick<Scouted, 'player' | 'recent' | 'predict'>,
): Comparison {
  const { player: opponent, recent, predict } = scouted;
  const players = [comparedPlayer(player), comparedPlayer(recent)] as const;
  const weak = weakLines(recent, byResults(recent));
  const preparation = byColour((own) => {
    const matchup = { colour: own, caller: player, opponent, predict };
    const meetings = expectedLines(matchup, SHOWN).map((each) => ({
      ...each,
      opponent: each.games.length > 0 ? resultsOf(player.model.expectation, each.games) : undefined,
    }));
    const sides = byColour((colour) => (colour === own ? player : recent));
    return {
      meetings,
      targets: weakLinesAgainst(matchup, recent, weak),
      ground: commonGroundOf(sides, meetings),
    };
  });
  return { players, shared: sharedOpenings(...players), preparation };
}
