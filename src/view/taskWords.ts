import { lineOf, openingNameOf, type Ply } from '../chess/line.js';
import { numberedMove } from '../chess/notation.js';
import type { Content, Progress, Unsaved, Visits } from '../coach/training/assignment.js';
import { isLearnt } from '../coach/training/assignment.js';
import type { Homework, HomeworkProgress } from '../coach/training/homework.js';
import { type ClockTask, MIN_CLOCK_GAMES } from '../coach/training/week/clockTask.js';
import { isAboutTheme, type TaskProgress } from '../coach/training/week/progress.js';
import type { LearningTask, Task } from '../coach/training/week/tasks.js';
import { briefText, sanBy } from './briefWords.js';
import { dayWords } from './gameWords.js';
import { briefName, moveSpan, movesSpan, positionName } from './lineWords.js';
import { type RichText, rich, strong } from './reply.js';
import {
  clockTime,
  colourName,
  counted,
  percent,
  seconds,
  shortened,
  timeControlName,
  timesWords,
} from './words.js';

/** A lesson and its drill, or a round of drills. */
const MINUTES = { lesson: 5, theme: 4, round: 3, clock: 1, game: 10 };
/** Twelve seconds a move, and as much again to read it first. */
const POSITIONS_A_MINUTE = 2.5;

function answerIn({ moves }: Pick<LearningTask, 'moves'>): Ply {
  return lineOf(moves)[moves.length - 1];
}

/** Short enough for a button. */
export function taskName(task: Task): string {
  if (task.kind === 'drill') return 'Drill';
  if (task.kind === 'clock') return 'Mind the clock';
  const { kind, colour, san } = task.finding ?? {};
  if (kind === 'pattern') return 'Train your eye';
  if (!colour || !san) return `Learn ${numberedMove(answerIn(task))}`;
  return kind === 'wrongMove'
    ? `Learn when not to play ${sanBy(colour, san)}`
    : `Learn when to play ${sanBy(colour, san)}`;
}

export function taskMinutes(task: Task): string {
  if (task.kind === 'drill') return `${MINUTES.round} minutes a day`;
  if (task.kind === 'clock') return `${counted(MINUTES.clock, 'minute')}, and then in your games`;
  return counted(task.finding ? MINUTES.theme : MINUTES.lesson, 'minute');
}

export function homeworkMinutes({ cards, form, count }: Homework): string {
  if (count !== undefined) return counted(form === 'game' ? MINUTES.game : count, 'minute');
  return counted(1 + Math.ceil(cards.length / POSITIONS_A_MINUTE), 'minute');
}

const REASONS: Record<LearningTask['source'], string> = {
  mistake: 'you have gone wrong there',
  leak: 'this line goes badly for you',
  gap: 'your book had no answer there',
  unsettled: 'you have no settled answer there',
  suggestion: 'a sound line to add',
};

/** `2 of 3 positions learnt`. */
export function learntWords({ learnt, cards }: Progress & Pick<Content, 'cards'>): string {
  return `${learnt} of ${counted(cards.length, 'position')} learnt`;
}

function learningReason({ source, moves, reached, finding }: Unsaved<LearningTask>): RichText {
  const line = lineOf(moves);
  if (finding?.shape) return rich`You keep ${briefText(finding)}: ${counted(finding.times, 'game')}.`;
  if (finding?.san) {
    const how = finding.kind === 'wrongMove' ? 'it was a mistake' : 'you missed it';
    return rich`After ${movesSpan(lineOf(finding.moves))} ${how} in ${counted(finding.times, 'game')}.`;
  }
  if (finding)
    return rich`${positionName(lineOf(finding.moves))}: you played ${moveSpan(answerIn(finding))} there in ${finding.times} of ${counted(reached, 'game')}.`;
  const met = reached > 0 ? `, and you have been there in ${counted(reached, 'game')}` : '';
  return rich`${briefName(openingNameOf(line))}: ${REASONS[source]}${met}.`;
}

function clockFigure({ habit }: ClockTask, value: number): string {
  return habit === 'timeTrouble' ? `${percent(value)} of games` : `${seconds(value)} a move`;
}

export function clockTarget(task: ClockTask): string {
  const { habit, timeControl, target, lowSeconds = 0 } = task;
  const aims: Record<ClockTask['habit'], string> = {
    slowOpening: 'play moves 2–10 in under',
    slowMiddlegame: 'play moves 11–30 in under',
    rushedMiddlegame: 'give moves 11–30 at least',
    timeTrouble: `fall under ${clockTime(lowSeconds)} in at most`,
  };
  return `In ${timeControlName(timeControl)}, ${aims[habit]} ${clockFigure(task, target)}.`;
}

function clockAim(task: ClockTask, before: string): string {
  return `${clockTarget(task)} ${before}: ${clockFigure(task, task.usual)}.`;
}

export function taskReason(task: Task, due: number): RichText {
  if (task.kind === 'task') return learningReason(task);
  if (task.kind === 'clock') return [clockAim(task, 'Until now')];
  return rich`A round on ${counted(task.days, 'day')}. ${due > 0 ? `Due now: ${counted(due, 'position')}.` : 'Nothing is due just now.'}`;
}

function playedWords({ came, played }: Visits, move: string): string {
  if (played === 0) return `but you did not play ${move}`;
  if (played < came) return `and you played ${move} ${timesWords(played)}`;
  return `and you played ${move}${['', '', ' both times'][came] ?? ' every time'}`;
}

/** Empty if it has not come. */
function visitsWords(visits: Visits, move: string, what: string = 'The position'): string {
  return visits.came > 0 ? `${what} came ${timesWords(visits.came)}, ${playedWords(visits, move)}.` : '';
}

/** What the drills and games have shown. Empty while that is nothing. */
export function progressWords(task: TaskProgress): string {
  if (task.kind === 'drill')
    return task.practised > 0 ? `You practised on ${counted(task.practised, 'day')}.` : '';
  if (task.kind === 'clock') {
    const { games, value } = task.measure;
    const rest = games < MIN_CLOCK_GAMES ? `; it takes ${MIN_CLOCK_GAMES} to tell` : '';
    return games > 0 ? `Since then: ${clockFigure(task, value)} (${counted(games, 'game')}${rest}).` : '';
  }
  const { visits, finding, cards, learnt, isMended } = task;
  const drilled = isLearnt(task) ? 'Learnt in a drill.' : learnt > 0 && `${learntWords(task)}.`;
  const inGames =
    finding?.san && isAboutTheme(task)
      ? visitsWords(visits, sanBy(finding.colour, finding.san), 'The chance')
      : visitsWords(visits, cards.length > 1 ? 'the better move' : numberedMove(answerIn(task)));
  return [drilled, inGames, isMended && 'That mistake is fixed.'].filter(Boolean).join(' ');
}

/** The same, once the week is over. */
export function recapText(task: TaskProgress): RichText {
  const words = progressWords(task);
  if (task.kind === 'drill') return [words || 'There was no drill.'];
  if (task.kind === 'clock') return rich`${clockAim(task, 'Before')} ${words || 'You played no such game.'}`;
  // Games are searched for one position or one missed move, and not for a whole kind of mistake.
  const isTracked = task.cards.length === 1 || isAboutTheme(task);
  const absence = isTracked && task.visits.came === 0 && 'It has yet to come in a game.';
  return rich`${taskName(task)}: ${[words || 'Not started.', absence].filter(Boolean).join(' ')}`;
}

/** `Italian Game as White`. */
export function homeworkName({ title, colour, form, count = 0 }: Homework): string {
  if (form === 'exercises') return counted(count, 'exercise');
  if (form === 'positions') return title;
  const name = `${shortened(briefName(title), 60)} as ${colourName(colour)}`;
  if (form === 'game') return title ? `A game in the ${name}` : `A game${name}`;
  return form === 'course' ? `A course in the ${name}` : name;
}

/** `2 of 3 positions learnt`, `4 of 10 done` or `played`. */
export function homeworkDoneWords(homework: HomeworkProgress): string {
  if (homework.form === 'game') return isLearnt(homework) ? 'played' : 'not played yet';
  return homework.form === 'exercises'
    ? `${homework.learnt} of ${homework.count} done`
    : learntWords(homework);
}

export function noteParagraphs({ note }: Homework): RichText[] {
  return note ? [rich`${strong('The coach')}: ${note}`] : [];
}

export function homeworkDetail(homework: HomeworkProgress): RichText {
  const { visits, isOverdue, dueDay, form } = homework;
  const inGames = visitsWords(visits, 'it', form === 'positions' ? 'One of them' : 'The line');
  return rich`${homeworkName(homework)}, ${isOverdue ? 'overdue since' : 'for'} ${dayWords(dueDay)}: ${homeworkDoneWords(homework)}. ${inGames}`;
}
