import type { Colour } from '../../chess/colour.js';
import type { PositionEval } from '../../chess/evaluation.js';
import { type Line, nextPly, type Ply, pliesBy, pliesFrom } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type Alternatives, type Reason, reasonFor } from '../explain/reason.js';
import type { Judge, Judgement, KnownJudgement } from '../judge.js';
import { isError, isKnown, LIMITS, lossOf } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { chosenAt } from './chosenMoves.js';

/** "Play this, not that." */
export interface Correction {
  /** Up to the position. */
  readonly line: Line;
  readonly played: Ply;
  readonly judgement: Judgement;
  readonly better: Ply;
  /** The player's games with that move, and with the position. */
  readonly times: number;
  readonly reached: number;
  readonly hasPlayedBetter: boolean;
  /** Their book has the move that is corrected. */
  readonly isInBook: boolean;
  readonly strongOnPlayed: StrongChoice | undefined;
  readonly strongOnBetter: StrongChoice | undefined;
}

/** The correction of a dubious move or a mistake, with the engine's lines that show why. */
export interface Mistake extends Correction {
  readonly judgement: KnownJudgement;
  readonly engineLines: Alternatives;
  readonly reason: Reason | undefined;
}

/** `played` follows `line`. */
export function correctionTo(player: CoachedPlayer, line: Line, played: Ply, better: Move): Correction {
  const { judge, graphs, popular, repertoire } = player;
  const { before, move } = played;
  const position = graphs[before.colourToMove].at(before);
  const timesOf = (wanted: Move): number =>
    position?.choices.find((each) => each.move === wanted)?.sources.length ?? 0;
  return {
    line,
    played,
    judgement: judge.judge(played),
    better: nextPly(line, better),
    times: timesOf(move),
    reached: position?.sources.length ?? 0,
    hasPlayedBetter: timesOf(better) > 0,
    isInBook: chosenAt(repertoire.chosen, before).some(
      ({ source, moves }) => source === 'book' && moves.includes(move),
    ),
    strongOnPlayed: popular.strongChoice(before, move),
    strongOnBetter: popular.strongChoice(before, better),
  };
}

/** Nothing if the repertoire keeps the move, or knows no better one. */
export function correctionOf(player: CoachedPlayer, line: Line, played: Ply): Correction | undefined {
  const better = player.repertoire.keeps(played) ? undefined : player.repertoire.moveAt(played.before);
  return better === undefined ? undefined : correctionTo(player, line, played, better);
}

/** The same, only for a move that is known to be dubious or a mistake. */
export function errorIn(player: CoachedPlayer, line: Line, played: Ply): Correction | undefined {
  return isError(player.judge.judge(played)) ? correctionOf(player, line, played) : undefined;
}

/** That colour's first, from that ply on. */
export function firstErrorIn(
  player: CoachedPlayer,
  line: Line,
  colour: Colour,
  from: number = 0,
): Correction | undefined {
  return pliesBy(colour, line.slice(from))
    .flatMap((ply) => errorIn(player, line.slice(0, ply.index), ply) ?? [])
    .at(0);
}

/** The move, and the engine's line after it. Nothing until that has been searched. */
function engineLine(judge: Judge, ply: Ply): Ply[] | undefined {
  const here = judge.evalOf(ply.before);
  const afterMove = (): PositionEval | undefined => judge.evalOf(ply.after);
  // The search of the position may have the line already, so the next one waits for it.
  const moves =
    here?.bestLine.at(0) === ply.move
      ? here.bestLine.slice(1)
      : (here ? afterMove() : judge.tentatively(afterMove))?.bestLine;
  return moves && [ply, ...pliesFrom(ply.after, ply.index + 1, moves)];
}

/** Nothing unless the better move is clearly better. */
export function explained({ judge }: CoachedPlayer, correction: Correction | undefined): Mistake | undefined {
  if (!correction || !isKnown(correction.judgement)) return undefined;
  const { line, played, better, judgement } = correction;
  // Theory is sound up to where a mistake begins, so the answer may be hardly better.
  const ofBetter = judge.judge(better);
  if (isKnown(ofBetter) && lossOf(judgement) - lossOf(ofBetter) < LIMITS.dubious) return undefined;
  const [afterPlayed, afterBetter] = [played, better].map((ply) => engineLine(judge, ply));
  const engineLines = {
    previous: line.at(-1),
    played: afterPlayed ?? [played],
    better: afterBetter ?? [better],
  };
  return {
    ...correction,
    judgement,
    engineLines,
    reason: afterPlayed && afterBetter && reasonFor(engineLines, judgement),
  };
}

export function checkMove(player: CoachedPlayer, line: Line, played: Ply): Mistake | undefined {
  return explained(player, errorIn(player, line, played));
}

/** The last move of each line, where it is a mistake and not merely dubious. */
export function mistakesAmong(player: CoachedPlayer, lines: readonly Line[]): Mistake[] {
  return lines.flatMap((line) => {
    const played = line[line.length - 1];
    return (
      (player.judge.judge(played).verdict === 'mistake' && checkMove(player, line.slice(0, -1), played)) || []
    );
  });
}

/** Why the engine dislikes the line's last move, whether or not the player keeps it. */
export function objectionTo(player: CoachedPlayer, line: Line): Mistake | undefined {
  const played = line[line.length - 1];
  const sound = isError(player.judge.judge(played))
    ? player.repertoire.soundAnswerAt(played.before)
    : undefined;
  return explained(player, sound && correctionTo(player, line.slice(0, -1), played, sound.moves[0]));
}
