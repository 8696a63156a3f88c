import { type Colour, moverAt } from '../../chess/colour.js';
import { endOf, type Line, movesOf, nextPly, pliesBy, sharedLines } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { isError } from '../judge.js';
import { type LineResults, lineResults, sharedGames } from '../openings/lines.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn } from '../player/graphs.js';
import type { SampledGame } from '../player/sample.js';
import { type Correction, correctionOf } from '../repertoire/correction.js';
import { type LineToLearn, toLearn } from '../repertoire/lineToLearn.js';
import type { Advice } from './advice.js';
import type { Counted } from './finding.js';
import { followsAdvice } from './gaps.js';
import { type WeakLine, weakLines } from './weakLines.js';

/** A line that goes badly for the player. */
export interface Leak extends Counted, Omit<LineResults, 'line'> {
  readonly kind: 'leak';
  readonly basis: WeakLine['basis'];
  /** In the games that were read. */
  readonly pointsLost: number;
  /** False for a line to watch, whose shortfall could be chance. */
  readonly isClear: boolean;
  /** Up to and with each move of the player's that many of its games have: the commonest first, and then the earliest. */
  readonly commonMoves: readonly (readonly Move[])[];
  readonly losses: readonly GameRef[];
  /** Those in which the player stood worst after move 10. */
  readonly worstGames: readonly GameRef[];
}

/** A rarer move cannot account for a line's results. */
const MIN_COMMON_SHARE = 0.2;
const SHOWN_GAMES = 2;
const MAX_LEAKS = 3;
const MAX_WATCHED = 2;

function commonMovesIn({ graphs }: CoachedPlayer, weak: WeakLine): { moves: Move[]; games: SampledGame[] }[] {
  const minGames = Math.floor(MIN_COMMON_SHARE * weak.games.length) + 1;
  const common = decisionsIn(graphs, minGames)
    .flatMap(({ line, choices }) =>
      choices.map(({ move, sources }) => ({
        moves: [...movesOf(line), move],
        games: sharedGames(weak.games, sources),
      })),
    )
    .filter(({ games }) => games.length >= minGames);
  return rankBy(common, ({ games }) => games.length);
}

function correctionAmong(player: CoachedPlayer, commonMoves: Leak['commonMoves']): Correction | undefined {
  const corrections = commonMoves
    .map(sharedLines())
    .flatMap((line) => correctionOf(player, line.slice(0, -1), line[line.length - 1]) ?? [])
    .filter(({ line }) => followsAdvice(player, moverAt(line.length), line));
  return corrections.find(({ judgement }) => isError(judgement)) ?? corrections.at(0);
}

/** The answer at the end of the line, or after the commonest reply to it, or where it leaves other advice. */
function moveToLearnIn(player: CoachedPlayer, colour: Colour, line: Line): LineToLearn | undefined {
  const { graphs, repertoire } = player;
  const dropped = pliesBy(colour, line).find(
    ({ index }) => !followsAdvice(player, colour, line.slice(0, index + 1)),
  );
  const kept = line.slice(0, dropped?.index);
  const reply = moverAt(kept.length) === colour ? undefined : graphs[colour].at(endOf(kept))?.choices.at(0);
  const reached = reply ? [...kept, nextPly(kept, reply.move)] : kept;
  const answer = moverAt(reached.length) === colour ? repertoire.plyAfter(reached) : undefined;
  return answer && !repertoire.isDeliberate(answer) ? toLearn(reached, answer) : undefined;
}

export function remedyFor(
  player: CoachedPlayer,
  { colour, commonMoves }: Leak,
  line: Line,
): Pick<Advice, 'correction' | 'subject'> {
  const correction = correctionAmong(player, commonMoves);
  return {
    correction,
    subject: correction ? toLearn(correction.line, correction.better) : moveToLearnIn(player, colour, line),
  };
}

function leakIn(player: CoachedPlayer, weak: WeakLine): Leak {
  const { line, ...results } = lineResults(player, weak);
  const common = commonMovesIn(player, weak);
  const commonMoves = common.map(({ moves }) => moves);
  const correction = correctionAmong(player, commonMoves);
  const wrongMoves = correction && `${movesOf([...correction.line, correction.played])}`;
  // Losses that have the wrong move come first.
  const withWrongMove = common.find(({ moves }) => `${moves}` === wrongMoves)?.games ?? [];
  const losses = [...new Set([...withWrongMove, ...weak.games])].filter(({ points }) => points === 0);
  return {
    ...results,
    kind: 'leak',
    moves: movesOf(line),
    times: results.games,
    cost: weak.isLeak ? round((100 * weak.cost) / player.sample.games.length, 3) : 0,
    basis: weak.basis,
    pointsLost: round(weak.cost, 1),
    isClear: weak.isLeak,
    commonMoves,
    losses: losses.slice(0, SHOWN_GAMES).map(gameRef),
    worstGames: rankBy(player.scans(weak.games), ({ chanceAfterTen }) => -chanceAfterTen)
      .slice(0, SHOWN_GAMES)
      .map(({ sampled }) => gameRef(sampled)),
  };
}

/** The player's worst leaks, and then the lines to watch. */
export function leaksOf(player: CoachedPlayer): Leak[] {
  // A line that the player chooses on purpose is no news to them, nor is what follows from it.
  const weak = weakLines(player).filter(
    ({ colour, line }) => !pliesBy(colour, line).some((ply) => player.repertoire.isDeliberate(ply)),
  );
  return [
    ...weak.filter(({ isLeak }) => isLeak).slice(0, MAX_LEAKS),
    ...weak.filter(({ isLeak }) => !isLeak).slice(0, MAX_WATCHED),
  ].map((line) => leakIn(player, line));
}
