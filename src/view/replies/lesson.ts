import { winningChance } from '../../chess/evaluation.js';
import { openingNameOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { familyOf } from '../../chess/openingNames.js';
import { isError } from '../../coach/judge.js';
import { PLAN_MOVES } from '../../coach/plans/plans.js';
import type { Lesson, LessonStep } from '../../coach/training/lesson.js';
import { commentParagraphs } from '../bookWords.js';
import { strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { analysisUrl, puzzlesUrl } from '../links.js';
import { faultWords, tradeWords } from '../mistakeWords.js';
import { boardPicture, drawingsIn } from '../pictures/board.js';
import { type Button, link, type Reply, type RichText, rich } from '../reply.js';
import { counted, listed, percent, STRONG_PLAYERS } from '../words.js';
import { heldText } from './clash.js';
import { lineButtons } from './lineButtons.js';

const NOTABLE_STRONG_SHARE = 0.1;

function trapText({ ply, chance, answer, mistake }: NonNullable<LessonStep['trap']>): RichText {
  const proof = mistake.reason?.proof.filter(({ index }) => index > ply.index) ?? [];
  // The engine's line proves the fault only if it starts with the move that this player is told.
  const isProved = proof.at(0)?.move === answer.move && mistake.reason?.proof.includes(mistake.played);
  const punishment = isProved && proof.length > 1 ? movesSpan(proof) : answerSpan(answer);
  return rich`Watch for ${moveSpan(ply)}, which about ${percent(chance)} of opponents at your level play. It ${isProved ? faultWords(mistake) : 'is a mistake'}: answer ${punishment}.`;
}

function stepParagraphs(
  { line, judgement, usual, source, strong, comment, others, trap }: LessonStep,
  next: LessonStep | undefined,
): RichText[] {
  const own = line[line.length - 1];
  const backing = strong && strong.share >= NOTABLE_STRONG_SHARE ? `: ${strongWords(strong)}` : '';
  const verdict = isError(judgement) ? ` By Stockfish ${numberedMove(own)} ${verdictWords(judgement)}.` : '';
  const replies = others.map(
    ({ ply, chance, answer }) => rich`${moveSpan(ply)} (${percent(chance)}) with ${answerSpan(answer)}`,
  );
  return [
    [movesSpan(line)],
    usual && source
      ? rich`This line has ${moveSpan(own)}${backing}, where ${heldText(source, [usual])}.${verdict}`
      : rich`Play ${answerSpan(own)}${backing}.${verdict}`,
    ...commentParagraphs(comment),
    ...(next ? [rich`We go on with ${moveSpan(next.line[line.length])}.`] : []),
    ...(replies.length > 0 ? [rich`Meet ${joined(replies, ', and ')}.`] : []),
    ...(trap ? [trapText(trap)] : []),
  ];
}

function planParagraphs({ plans, subject }: Lesson): RichText[] {
  if (!plans) return [];
  const moves = plans.moves.map(
    ({ san, share }) => `${subject.colour === 'black' ? '…' : ''}${san} in about ${percent(share)}`,
  );
  return [
    rich`Within their next ${PLAN_MOVES} moves, strong players have ${listed(moves)} of ${counted(plans.games, 'game')}.`,
  ];
}

function materialWords({ trade: { taken, given, net } }: Lesson): string {
  if (taken.length + given.length === 0) return 'Material is level';
  return net >= 0
    ? `You have won ${tradeWords({ won: taken, given })}`
    : `You have given ${tradeWords({ won: given, given: taken })}`;
}

function endParagraphs(lesson: Lesson, { line }: LessonStep): RichText[] {
  const { score, subject } = lesson;
  const name = openingNameOf(line);
  const chances = score === undefined ? '' : `, and Stockfish gives you ${percent(winningChance(score))}`;
  const [puzzles, board] = [puzzlesUrl(name), analysisUrl(line, subject.colour)];
  const next = puzzles
    ? rich`${link(`${familyOf(name)} puzzles`, puzzles)}, or ${link('play on from here', board)}`
    : link('Play on from here', board);
  return [rich`${materialWords(lesson)}${chances}. ${next}.`];
}

export function lessonReply(lesson: Lesson, wanted: number): Reply {
  const { subject, steps } = lesson;
  const at = Math.min(wanted, steps.length - 1);
  if (at < 0)
    return {
      isPrivate: true,
      text: rich`No move is known for that position, since the bot's engine is off.`,
    };
  const step = steps[at];
  const own = step.line[step.line.length - 1];
  const isLast = at === steps.length - 1;
  const stepTo = (label: string, index: number): Button[] =>
    steps[index] ? lineButtons(label, 'lesson', subject, { detail: String(index), isInPlace: true }) : [];
  return {
    isPrivate: true,
    embeds: [
      {
        title: `${briefName(openingNameOf(step.line))}: ${numberedMove(own)}`,
        paragraphs: [
          ...stepParagraphs(step, steps[at + 1]),
          ...(at === 0 ? planParagraphs(lesson) : []),
          ...(isLast ? endParagraphs(lesson, step) : []),
        ],
        picture: boardPicture('lesson', step.line, subject.colour, own, undefined, drawingsIn(step.comment)),
        footer: `Step ${at + 1} of ${steps.length}.${at === 0 ? ` ${STRONG_PLAYERS}` : ''}`,
      },
    ],
    buttons: [
      ...stepTo('Next', at + 1),
      ...stepTo('Back', at - 1),
      ...(isLast
        ? [
            ...lineButtons('Add to my book', 'addLesson', subject),
            ...lineButtons('Drill it', 'drillLesson', subject, { isInPlace: true }),
          ]
        : []),
    ],
  };
}
