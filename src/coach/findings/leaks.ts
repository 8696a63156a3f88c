import type { Board } from '../../chess/board.js';
import { moverAt } from '../../chess/colour.js';
import { endOf, type Line, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { type Correction, isError } from '../judge.js';
import { type LineResults, lineResults, sharedGames } from '../openings/lines.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn } from '../player/graphs.js';
import type { StrongChoice } from '../player/popularMoves.js';
import type { SampledGame } from '../player/sample.js';
import type { LineToLearn } from '../training/goal.js';
import { followsAdvice } from './gaps.js';
import { type WeakLine, weakLines } from './weakLines.js';

/** The player's commonest move in a weak line that the judge would replace. */
export interface Departure extends Correction {
  /** Up to its position. */
  readonly line: Line;
  readonly games: number;
  readonly strongOnPlayed: StrongChoice | undefined;
  readonly strongOnInstead: StrongChoice | undefined;
}

/** A weak line, with what to do about it. */
export interface Leak extends LineResults, Advice {
  readonly basis: WeakLine['basis'];
  readonly cost: number;
  /** False for a line to watch, whose shortfall could be chance. */
  readonly isClear: boolean;
  readonly departure: Departure | undefined;
  /** Nothing if no move of the player's can be named there. */
  readonly goal: LineToLearn | undefined;
  readonly losses: readonly GameRef[];
  /** Those in which the player stood worst after move 10. */
  readonly worstGames: readonly GameRef[];
}

interface CommonMove {
  readonly line: Line;
  readonly ply: Ply;
  readonly played: readonly SampledGame[];
}

/** A rarer move cannot account for a line's results. */
const MIN_DEPARTURE_SHARE = 0.2;
const SHOWN_GAMES = 2;
const MAX_LEAKS = 3;
const MAX_WATCHED = 2;

/** The player's moves that many of the line's games have: the commonest first, and then the earliest. */
function commonMovesIn({ graphs }: CoachedPlayer, weak: WeakLine): CommonMove[] {
  const minGames = Math.floor(MIN_DEPARTURE_SHARE * weak.played.length) + 1;
  const common = decisionsIn(graphs, minGames).flatMap(({ line, choices }) =>
    choices.flatMap(({ move, sources }): CommonMove | [] => {
      const played = sharedGames(weak.played, sources);
      return played.length >= minGames ? { line, ply: nextPly(line, move), played } : [];
    }),
  );
  return rankBy(common, ({ played }) => played.length);
}

function departureAmong(player: CoachedPlayer, moves: readonly CommonMove[]): Departure | undefined {
  const { judge, popular } = player;
  const departures = moves.flatMap(({ line, ply, played }): Departure | [] => {
    const correction = judge.correctionOf(ply);
    if (!correction || !followsAdvice(player, moverAt(ply.index), line)) return [];
    return {
      ...correction,
      line,
      games: played.length,
      strongOnPlayed: popular.strongChoice(ply.before, ply.move),
      strongOnInstead: popular.strongChoice(ply.before, correction.instead.move),
    };
  });
  return departures.find(({ judgement }) => isError(judgement)) ?? departures.at(0);
}

/** The judge's answer at the end of the line, or after the commonest reply to it, or where it leaves other advice. */
function goalIn(player: CoachedPlayer, { colour, line }: WeakLine): LineToLearn | undefined {
  const { graphs, judge } = player;
  const dropped = pliesBy(colour, line).find(
    ({ index }) => !followsAdvice(player, colour, line.slice(0, index + 1)),
  );
  const kept = line.slice(0, dropped?.index);
  const reply = moverAt(kept.length) === colour ? undefined : graphs[colour].at(endOf(kept))?.choices.at(0);
  const reached = reply ? [...kept, nextPly(kept, reply.move)] : kept;
  const answer = moverAt(reached.length) === colour ? judge.answerAfter(reached) : undefined;
  if (!answer || judge.hasDeliberateMove(answer.before)) return undefined;
  return { colour, line: [...reached, answer], branchPly: reached.length };
}

function leakIn(player: CoachedPlayer, weak: WeakLine): Leak {
  const { judge, scans } = player;
  const { colour, basis } = weak;
  const moves = commonMovesIn(player, weak);
  const departure = departureAmong(player, moves);
  // Losses that have the departing move come first.
  const withDeparture = moves.find(({ ply }) => ply === departure?.played)?.played ?? [];
  const losses = [...new Set([...withDeparture, ...weak.played])].filter(({ points }) => points === 0);
  const unjudged: Board[] = [
    ...judge.unjudgedAlong(weak.line, colour),
    ...moves.flatMap(({ ply }) => judge.unjudgedFor(ply)),
  ];
  return {
    ...lineResults(player, weak),
    basis,
    cost: round(weak.cost, 1),
    isClear: weak.isLeak,
    departure,
    goal: departure
      ? { colour, line: [...departure.line, departure.instead], branchPly: departure.line.length }
      : goalIn(player, weak),
    losses: losses.slice(0, SHOWN_GAMES).map(gameRef),
    worstGames: rankBy(scans(weak.played), ({ chanceAfterTen }) => -chanceAfterTen)
      .slice(0, SHOWN_GAMES)
      .map(({ played }) => gameRef(played)),
    unjudged,
  };
}

/** The player's worst leaks, and then the lines to watch. */
export function leaksOf(player: CoachedPlayer): Leak[] {
  // A line that the player chooses on purpose is no news to them, nor is what follows from it.
  const isChosen = ({ colour, line }: WeakLine): boolean =>
    pliesBy(colour, line).some(
      ({ before, move }) => player.judge.judge(before, move).verdict === 'deliberate',
    );
  const weak = weakLines(player).filter((line) => !isChosen(line));
  return [
    ...weak.filter(({ isLeak }) => isLeak).slice(0, MAX_LEAKS),
    ...weak.filter(({ isLeak }) => !isLeak).slice(0, MAX_WATCHED),
  ].map((line) => leakIn(player, line));
}
