import type { Audience } from '../coach/club/class/audience.js';
import type { ClassLesson, LessonExample } from '../coach/club/class/classLesson.js';
import type { Subject } from '../coach/club/class/subjects.js';
import type { Skill } from '../coach/explain/skill.js';
import { isBeyondChance } from '../coach/player/results.js';
import { SHAPE_WORDS } from './briefWords.js';
import { gameSpan } from './gameWords.js';
import { noteText } from './guideWords.js';
import { MIN_PERCENT_GAMES, moveSpan } from './lineWords.js';
import { type RichText, rich } from './reply.js';
import { colourName, counted, namesWords, percent } from './words.js';

interface SkillLesson {
  readonly title: string;
  /** What the coach says first. The skill's habit follows it. */
  readonly idea: string;
  /** For the class, at each example. */
  readonly question: string;
}

const SKILL_LESSONS: Record<Skill, SkillLesson> = {
  threats: {
    title: 'Seeing their threat',
    idea: 'Let the opponent move twice in your head: what would they take?',
    question: 'What does the opponent threaten, and how do we meet it?',
  },
  hanging: {
    title: 'Leaving nothing to be taken',
    idea: 'A move can land on an attacked square, or stop guarding something. Count attackers and defenders.',
    question: 'What can be taken after it?',
  },
  tactics: {
    title: 'Checking a move for tactics',
    idea: 'A tactic needs a target: a loose piece, one that is short of squares, or an open king.',
    question: 'What is the strongest reply?',
  },
  punishing: {
    title: 'Punishing a mistake',
    idea: 'Opponents go wrong as often as we do, and the chance lasts one move.',
    question: 'What did the last move leave open?',
  },
  time: {
    title: 'Not losing time',
    idea: 'Each move spent on a piece that is already out is a free move for the opponent.',
    question: 'Who gains a move by it?',
  },
  development: {
    title: 'Every piece into play',
    idea: 'A piece at home neither attacks nor defends, and neither does one that is shut in.',
    question: 'Which pieces are still out of play, and where do they belong?',
  },
  centre: {
    title: 'Pawn play in the centre',
    idea: 'Where centre pawns can meet, there are three choices: take, push or wait.',
    question: 'Which pawn moves does each side have in the centre?',
  },
  king: {
    title: 'Keeping the king safe',
    idea: 'An uncastled king is safe only while the lines towards it are closed.',
    question: 'Which lines lead to the king after it?',
  },
  trades: {
    title: 'Which trades to make',
    idea: 'Judge a trade by what stays on the board.',
    question: 'Whose pieces and pawns are better after the trade?',
  },
  initiative: {
    title: 'Keeping the initiative',
    idea: 'Whoever makes the threats chooses the game, and one slow move hands that over.',
    question: 'Who makes the next threat?',
  },
};

export const AUDIENCE_NAMES: Record<Audience, string> = {
  all: 'the class',
  weaker: 'the weaker half',
  stronger: 'the stronger half',
};

const LISTED_NAMES = 6;

export function subjectName(subject: Subject): string {
  if (subject.kind === 'skill') return SKILL_LESSONS[subject.skill].title;
  const name = `${subject.name} as ${colourName(subject.colour)}`;
  return subject.kind === 'structure' ? `Pawn structure: ${name}` : name;
}

export function ideaText({ subject, note }: ClassLesson): RichText {
  if (subject.kind === 'skill')
    return rich`${SKILL_LESSONS[subject.skill].idea} ${SHAPE_WORDS[subject.skill].habit}`;
  return note
    ? noteText(note)
    : rich`These positions keep coming back, so each answer is worth knowing by heart.`;
}

/** What the students' games show. */
export function needText({
  subject,
  evidence: { games, faulty, results },
  repeaters,
}: ClassLesson): RichText {
  if (subject.kind === 'skill')
    return rich`A quick search finds them ${SHAPE_WORDS[subject.skill].fault} in ${faulty} of their last ${counted(games, 'game')}.`;
  if (results) {
    const { score, expected } = results;
    const isPoor = results.games >= MIN_PERCENT_GAMES && score < expected && isBeyondChance(results);
    const scored = isPoor ? ` They scored ${percent(score)}, against an expected ${percent(expected)}.` : '';
    return rich`They had these pawns at move 8 in ${counted(results.games, 'recent game')}, and a quick search finds ${faulty} misplayed.${scored}`;
  }
  return subject.kind === 'opening' && repeaters.length > 0
    ? rich`The same mistakes come back in the games of ${namesWords(repeaters, LISTED_NAMES)}.`
    : rich`Its examples are mistakes from their own games.`;
}

export function questionText(subject: Subject, { mistake: { played } }: LessonExample): RichText {
  if (subject.kind !== 'skill')
    return rich`${subject.kind === 'structure' ? 'What do these pawns call for?' : 'What would you play?'} What is wrong with ${moveSpan(played)}?`;
  const { question } = SKILL_LESSONS[subject.skill];
  return subject.skill === 'threats' || subject.skill === 'punishing'
    ? [question]
    : rich`Suppose ${moveSpan(played)}. ${question}`;
}

/** For the coach alone. */
export function playedByText({ mistake: { played }, student, game, habits }: LessonExample): RichText {
  const named = habits.map(({ name, times }) => `${name} (${counted(times, 'game')})`);
  const once = game && gameSpan(game, played.before.colourToMove, played.index);
  return named.length > 0
    ? rich`${moveSpan(played)} is a habit of ${namesWords(named, LISTED_NAMES)}.`
    : rich`${student.name} played ${moveSpan(played)}${once ? rich` on ${once}` : ''}.`;
}
