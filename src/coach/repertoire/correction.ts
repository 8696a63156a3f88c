import type { Colour } from '../../chess/colour.js';
import { type Line, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type ExplainedMistake, withExplanation } from '../explain/judged.js';
import type { Judgement } from '../judge.js';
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
  /** Their book's, with its drawings. */
  readonly commentOnPlayed: string | undefined;
  readonly commentOnBetter: string | undefined;
}

/** The correction of a dubious move or a mistake, with the engine's lines that show why. */
export type Mistake = Omit<Correction, 'judgement'> & ExplainedMistake;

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
    commentOnPlayed: repertoire.commentOn(played),
    commentOnBetter: repertoire.commentOn({ before, move: better }),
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

/** Nothing unless the better move is clearly better. */
export function explained({ judge }: CoachedPlayer, correction: Correction | undefined): Mistake | undefined {
  if (!correction || !isKnown(correction.judgement)) return undefined;
  const { line, played, better, judgement } = correction;
  // Theory is sound up to where a mistake begins, so the answer may be hardly better.
  const ofBetter = judge.judge(better);
  if (isKnown(ofBetter) && lossOf(judgement) - lossOf(ofBetter) < LIMITS.dubious) return undefined;
  return { ...correction, ...withExplanation(judge, line.at(-1), { played, better, judgement }) };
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
