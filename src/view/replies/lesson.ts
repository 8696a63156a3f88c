import { winningChance } from '../../chess/evaluation.js';
import { type Line, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { familyOf } from '../../chess/openingNames.js';
import type { Merit } from '../../coach/explain/explain.js';
import { isError } from '../../coach/judge.js';
import type { PlanCard } from '../../coach/plans/planCard.js';
import type { EngineState } from '../../coach/player/sample.js';
import type { Lesson, LessonStep } from '../../coach/training/lesson.js';
import type { LessonReply } from '../../coach/training/lessonReplies.js';
import { rankBy } from '../../stats/group.js';
import { commentParagraphs } from '../bookWords.js';
import { meritMarks } from '../explain/claimMarks.js';
import { tradeWords } from '../explain/pieceWords.js';
import { punishmentText, whichWords } from '../explain/punishment.js';
import { itText, praiseText } from '../explain/why.js';
import { namedNoteText } from '../guideWords.js';
import { strongSentence, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan, nameEntered } from '../lineWords.js';
import { analysisUrl, puzzlesUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, link, type Reply, type RichText, rich, type Verbosity, withMain } from '../reply.js';
import { percent, STRONG_PLAYERS } from '../words.js';
import { heldText } from './clash.js';
import { courseButtons } from './course.js';
import { lineButtons } from './lineButtons.js';
import { planEmbed } from './planCard.js';
import { playButtons } from './sparringButtons.js';

const WHY_NO_MOVE: Record<NonNullable<EngineState>, string> = {
  absent: ", since the bot's engine is off",
  failed: ', since Stockfish has stopped answering: ask again in a few minutes',
  working: ' yet, since Stockfish is busy: ask again in a minute',
};

function namedMoveText(line: Line, ply: Ply): RichText {
  const name = nameEntered(line, ply);
  return rich`${moveSpan(ply)}${name ? ` (${name})` : ''}`;
}

function replyText(line: Line, { ply, chance, kind, answer }: LessonReply): RichText {
  const why = { likely: percent(chance), strong: "strong players' choice", best: "Stockfish's choice" }[kind];
  const name = nameEntered(line, ply);
  return rich`${moveSpan(ply)} (${name ? `${name}, ` : ''}${why}) with ${answerSpan(answer)}`;
}

/** The title has only the brief name, so the full one is given when the lesson enters it. */
function nameParagraphs({ line }: LessonStep, previous: LessonStep | undefined): RichText[] {
  const name = openingNameOf(line);
  const isNew = name !== (previous && openingNameOf(previous.line));
  return isNew && /:.*,/.test(name) ? [rich`This is the ${name}.`] : [];
}

/** Of the opponent's move, its threat matters most. */
function weightiest(merits: readonly Merit[]): Merit[] {
  return rankBy(merits, ({ kind }) => Number(kind === 'threatens'));
}

function trapText(
  line: Line,
  { ply, chance, answer, merits, mistake }: NonNullable<LessonStep['trap']>,
): RichText {
  return rich`Watch for ${namedMoveText(line, ply)}, which about ${percent(chance)} of opponents at your level play. It ${punishmentText(mistake, answer, merits)}.`;
}

function stepParagraphs(step: LessonStep, next: LessonStep | undefined, form: Verbosity): RichText[] {
  const { line, judgement, usual, ofMainLine, source, strong, comment, merits, ofReply, others, trap } = step;
  const own = line[line.length - 1];
  const verdict = isError(judgement) ? ` By Stockfish ${numberedMove(own)} ${verdictWords(judgement)}.` : '';
  const about = rich`${itText(merits)}${form === 'full' ? strongSentence(strong) : ''}${verdict}`;
  const replies = others.map((reply) => replyText(line, reply));
  const mainLine = ofMainLine ? rich` The main line has ${moveSpan(ofMainLine)}.` : '';
  return [
    ...commentParagraphs(comment, own),
    usual && source
      ? rich`This line has ${moveSpan(own)}, where ${heldText(source, [usual])}.${merits.length > 0 ? rich` ${praiseText(own, merits)}` : ''}${verdict}`
      : rich`${judgement.verdict === 'mistake' ? 'This line has' : 'Play'} ${answerSpan(own)}.${about}${mainLine}`,
    ...(next
      ? [
          rich`We go on with ${namedMoveText(line, next.line[line.length])}${whichWords(weightiest(ofReply))}.`,
        ]
      : []),
    ...(replies.length > 0 ? [rich`Meet ${joined(replies, ', and ')}.`] : []),
    ...(trap ? [trapText(line, trap)] : []),
  ];
}

function materialWords({ trade: { taken, given, net, plies: proof } }: Lesson): string {
  if (taken.length + given.length === 0) return 'Material is level';
  return net >= 0
    ? `You have won ${tradeWords({ won: taken, given, proof })}`
    : `You have given ${tradeWords({ won: given, given: taken, proof })}`;
}

function endParagraphs(lesson: Lesson, { line }: LessonStep): RichText[] {
  const { score, subject } = lesson;
  const name = openingNameOf(line);
  const chances = score === undefined ? '' : `, and Stockfish gives you ${percent(winningChance(score))}`;
  const [puzzles, board] = [puzzlesUrl(name), analysisUrl(line, subject.colour)];
  const next = puzzles
    ? rich`${link(`${familyOf(name)} puzzles`, puzzles)}, or ${link('the board on Lichess', board)}`
    : link('Open on Lichess', board);
  return [rich`${materialWords(lesson)}${chances}. ${next}.`];
}

/** In a button, it follows the number of a step that is to be shown in full. */
export const FULL_STEP = 'f';

function stepButtons({ subject }: Lesson, label: string, index: number, mark: string = ''): Button[] {
  return lineButtons(label, 'lesson', subject, { detail: `${index}${mark}`, isInPlace: true });
}

/** The plan card follows the last move. */
export function lessonEndReply(lesson: Lesson, card: PlanCard): Reply {
  const { subject, steps } = lesson;
  const embed = planEmbed(card);
  return {
    isPrivate: true,
    embeds: [
      { ...embed, paragraphs: [...embed.paragraphs, ...endParagraphs(lesson, steps[steps.length - 1])] },
    ],
    buttons: withMain([
      ...playButtons('Play from here', subject.colour, card.path),
      ...lineButtons('Drill it', 'drillLesson', subject, { isInPlace: true }),
      ...lineButtons('Add to my book', 'addLesson', subject),
      ...courseButtons(subject),
      ...stepButtons(lesson, 'Back', steps.length - 1),
    ]),
  };
}

export function lessonReply(lesson: Lesson, at: number, form: Verbosity = 'brief'): Reply {
  const { subject, steps, note, engine } = lesson;
  if (steps.length === 0)
    return {
      isPrivate: true,
      text: rich`No move is known for that position${engine ? WHY_NO_MOVE[engine] : ''}.`,
    };
  const step = steps[at];
  const own = step.line[step.line.length - 1];
  const hasFigures = !(step.usual && step.source) && strongSentence(step.strong) !== '';
  // Searches that are still to come may change the number of steps.
  const count = engine === 'working' || engine === 'failed' ? '' : ` of ${steps.length + 1}`;
  return {
    isPrivate: true,
    embeds: [
      {
        title: `${briefName(openingNameOf(step.line))}: ${numberedMove(own)}`,
        paragraphs: [
          ...(at === 0 && note ? [namedNoteText(note), []] : []),
          [movesSpan(step.line)],
          ...nameParagraphs(step, steps[at - 1]),
          ...stepParagraphs(step, steps[at + 1], form),
        ],
        picture: boardPicture(
          'lesson',
          step.line,
          subject.colour,
          meritMarks(own, step.merits, step.comment),
        ),
        footer: `Step ${at + 1}${count}.${form === 'full' && (at === 0 || hasFigures) ? ` ${STRONG_PLAYERS}` : ''}`,
      },
    ],
    buttons: withMain([
      ...stepButtons(lesson, 'Next', at + 1),
      ...(at > 0 ? stepButtons(lesson, 'Back', at - 1) : []),
      ...(hasFigures && form === 'brief' ? stepButtons(lesson, 'Details', at, FULL_STEP) : []),
    ]),
  };
}
