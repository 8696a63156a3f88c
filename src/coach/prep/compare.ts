import { type ByColour, byColour, COLOURS, type Colour, moverAt, opposite } from '../../chess/colour.js';
import { endOf, type Line, nextPly, openingNameOf, type Ply, pliesBy } from '../../chess/line.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { type WeakLine, weakLines } from '../findings/weakLines.js';
import type { Correction } from '../judge.js';
import { type CommonGround, commonGroundOf } from '../openings/commonGround.js';
import { type LineResults, lineResults } from '../openings/lines.js';
import { byResults } from '../openings/measures.js';
import { type ColourRepertoire, repertoireByColour } from '../openings/openingUse.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { type Results, resultsOf } from '../player/results.js';
import { countsOf, type GameCounts, requireGames, type SampledGame } from '../player/sample.js';
import { type ScaleReadings, scalesOf } from '../player/scales.js';

export interface ComparedPlayer extends ByColour<ColourRepertoire>, ScaleReadings {
  readonly player: string;
  readonly games: GameCounts;
}

/** Where both players' habits lead. */
export interface Meeting {
  readonly line: Line;
  readonly name: string;
  readonly chance: number;
  /** The opponent's, after their own last move in the line. */
  readonly opponent: Results | undefined;
  /** The first player's first error on the way. */
  readonly warning: Correction | undefined;
}

/** One of the opponent's weak lines. */
export interface Target extends LineResults {
  readonly isLeak: boolean;
  /** The first move on the way there that the first player has never played. */
  readonly novelty: Ply | undefined;
  readonly warning: Correction | undefined;
}

/** For a game in which the first player has one colour. */
export interface Preparation {
  readonly meetings: readonly Meeting[];
  readonly targets: readonly Target[];
  readonly ground: CommonGround;
}

export interface SharedOpening {
  readonly colour: Colour;
  readonly name: string;
  readonly games: readonly [number, number];
}

export interface Comparison extends Advice {
  readonly players: readonly [ComparedPlayer, ComparedPlayer];
  readonly shared: readonly SharedOpening[];
  readonly preparation: ByColour<Preparation>;
}

const MIN_CHOICE_GAMES = 2;
const MIN_CHANCE = 0.08;
/** So far, the likeliest line is followed however unlikely it is. */
const ALWAYS_FOLLOWED_PLIES = 4;
const MIN_SHARED_GAMES = 3;
const SHOWN = 2;

interface Forecast {
  readonly line: Line;
  readonly chance: number;
  readonly opponentGames: readonly SampledGame[];
}

/** Each side plays as it has before, until one of them is out of habits or the line grows unlikely. */
function follow(players: ByColour<CoachedPlayer>, own: Colour, from: Forecast): Forecast[] {
  const { line } = from;
  const mover = moverAt(line.length);
  const position = players[mover].graphs[mover].at(endOf(line));
  const isRepetition = line.some(({ before }) => before.key() === endOf(line).key());
  if (!position || isRepetition) return [from];
  const next = position.choices
    .filter(({ sources }) => sources.length >= MIN_CHOICE_GAMES)
    .map(({ move, sources }) => ({
      line: [...line, nextPly(line, move)],
      chance: (from.chance * sources.length) / position.sources.length,
      opponentGames: mover === own ? from.opponentGames : sources,
    }))
    .filter(({ chance }, i) => chance >= MIN_CHANCE || (i === 0 && line.length < ALWAYS_FOLLOWED_PLIES));
  return next.length > 0 ? next.flatMap((each) => follow(players, own, each)) : [from];
}

function meetingsOf(player: CoachedPlayer, opponent: CoachedPlayer, own: Colour): Meeting[] {
  const players = byColour((colour) => (colour === own ? player : opponent));
  const forecasts = follow(players, own, { line: [], chance: 1, opponentGames: [] });
  return rankBy(
    forecasts.filter(({ line }) => line.length > 0),
    ({ chance }) => chance,
  )
    .slice(0, SHOWN)
    .map(({ line, chance, opponentGames }) => ({
      line,
      name: openingNameOf(line),
      chance: round(chance, 3),
      opponent: opponentGames.length > 0 ? resultsOf(player.model.expectation, opponentGames) : undefined,
      warning: player.judge.firstErrorIn(line, own),
    }));
}

function targetsAmong(
  { graphs, judge }: CoachedPlayer,
  opponent: CoachedPlayer,
  weak: readonly WeakLine[],
  own: Colour,
): Target[] {
  const isNew = ({ before, move }: Ply): boolean =>
    !graphs[own].at(before)?.choices.some((choice) => choice.move === move);
  return weak
    .filter(({ colour }) => colour === opposite(own))
    .slice(0, SHOWN)
    .map((each) => ({
      ...lineResults(opponent, each),
      isLeak: each.isLeak,
      novelty: pliesBy(own, each.line).find(isNew),
      warning: judge.firstErrorIn(each.line, own),
    }));
}

function comparedPlayer({ model, sample }: CoachedPlayer): ComparedPlayer {
  requireGames(sample);
  return {
    player: sample.name,
    games: countsOf(sample),
    ...scalesOf(model, sample.played),
    ...repertoireByColour(model, sample.played),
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

/** The preparation is the player's, against the opponent. */
export function compare(player: CoachedPlayer, opponent: CoachedPlayer): Comparison {
  const players = [comparedPlayer(player), comparedPlayer(opponent)] as const;
  const weak = weakLines(opponent, byResults(opponent));
  const preparation = byColour((own) => {
    const meetings = meetingsOf(player, opponent, own);
    const sides = byColour((colour) => (colour === own ? player : opponent));
    return {
      meetings,
      targets: targetsAmong(player, opponent, weak, own),
      ground: commonGroundOf(sides, meetings),
    };
  });
  const unjudged = COLOURS.flatMap((own) => {
    const { meetings, targets } = preparation[own];
    const plies = [...meetings, ...targets].flatMap(({ line }) => pliesBy(own, line));
    return plies.flatMap((ply) => player.judge.unjudgedFor(ply));
  });
  return { players, shared: sharedOpenings(...players), preparation, unjudged };
}
