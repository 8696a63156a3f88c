import { endOf, type Line, lineOf } from '../../chess/line.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { GameRef } from '../player/gameRef.js';
import type { StrongChoice } from '../player/popularMoves.js';
import { type Correction, checkMove, type Mistake, objectionTo } from '../repertoire/correction.js';
import { type LineToLearn, toLearn } from '../repertoire/lineToLearn.js';
import { isChosen } from '../repertoire/repertoire.js';
import { type Finding, isMistake, type MistakeFinding, plainSan, wantedSan } from './finding.js';
import { remedyFor } from './leaks.js';

/** A finding, with what the player's repertoire makes of it now. */
export type Advice<F extends Finding = Finding> = F & {
  /** The finding's moves. */
  readonly line: Line;
  /** Its examples, the clearest first. */
  readonly mistakes: readonly (Mistake & { readonly game: GameRef })[];
  /** The wrong move that a leak comes down to. */
  readonly correction?: Correction;
  readonly strongOnAnswer?: StrongChoice;
  /** The move to learn, if one is known. */
  readonly subject: LineToLearn | undefined;
};

type Advised = Pick<Advice, 'mistakes' | 'correction' | 'strongOnAnswer' | 'subject'>;

function onMistake(player: CoachedPlayer, finding: MistakeFinding): Advised | undefined {
  const san = wantedSan(finding);
  const mistakes = finding.examples.flatMap(({ moves, game }) => {
    const line = lineOf(moves);
    const mistake = checkMove(player, line.slice(0, -1), line[line.length - 1]);
    return mistake && (san ?? plainSan(mistake.better)) === plainSan(mistake.better)
      ? { ...mistake, game }
      : [];
  });
  const first = mistakes.at(0);
  return first && { mistakes, subject: toLearn(first.line, first.better) };
}

function advised(player: CoachedPlayer, finding: Finding, line: Line): Advised | undefined {
  const { repertoire } = player;
  if (isMistake(finding)) return onMistake(player, finding);
  if (finding.kind === 'leak') return { mistakes: [], ...remedyFor(player, finding, line) };
  if (finding.kind === 'gambit') {
    if (finding.lines.some((moves) => repertoire.isDeliberate(lineOf(moves)[moves.length - 1])))
      return undefined;
    const mistake = objectionTo(player, line);
    return { mistakes: mistake ? [{ ...mistake, game: finding.games[0] }] : [], subject: undefined };
  }
  if (finding.kind === 'gap' && isChosen(repertoire.answerAt(endOf(line)))) return undefined;
  const answer = repertoire.plyAfter(line);
  const strongOnAnswer = answer && player.popular.strongChoice(answer.before, answer.move);
  return { mistakes: [], strongOnAnswer, subject: answer && toLearn(line, answer) };
}

/** In their order, without those that the player has settled. */
export function adviceOn<F extends Finding>(player: CoachedPlayer, findings: readonly F[]): Advice<F>[] {
  return findings.flatMap((finding) => {
    const line = lineOf(finding.moves);
    const advice = advised(player, finding, line);
    return advice ? [{ ...finding, ...advice, line }] : [];
  });
}

/** The lines that lead to the positions in which it is practised. */
export function practiceLines({ mistakes, subject }: Advice): Line[] {
  if (!subject) return [];
  return mistakes.length > 0 ? mistakes.map(({ line }) => line) : [subject.line.slice(0, subject.branchPly)];
}
