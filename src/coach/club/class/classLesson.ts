import { winningChance } from '../../../chess/evaluation.js';
import { type Line, lineOf, openingNameOf } from '../../../chess/line.js';
import { materialLead } from '../../../chess/material.js';
import type { Move } from '../../../chess/move.js';
import { familyOf } from '../../../chess/openingNames.js';
import { recaptures } from '../../../chess/ply.js';
import { distinctBy, rankBy } from '../../../stats/group.js';
import { skillOf, TACTICAL_SKILLS } from '../../explain/skill.js';
import { plainSan, positionOfLast } from '../../findings/finding.js';
import { CLEAR_LOSS, lossOf } from '../../judge.js';
import type { Note } from '../../plans/guide/note.js';
import { openingNotes } from '../../plans/guide/openings.js';
import { structureOf } from '../../plans/guide/structures.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { GameRef } from '../../player/gameRef.js';
import { checkMove, type Mistake } from '../../repertoire/correction.js';
import { FIRST_ASKED_PLY, ROUND_POSITIONS } from '../../room/positions.js';
import { OPEN_CHANCES } from '../summary/recentPlay.js';
import type { Audience, Pair, StudentProfile } from './audience.js';
import type { Student } from './classRoster.js';
import type { Evidence, LessonCandidate, Need, Subject } from './subjects.js';

/** A student's mistake that the deeper search has borne out. The database stores it. */
export interface LessonPosition {
  readonly studentId: number;
  readonly use: 'example' | 'quiz' | 'game';
  /** Up to and with the mistake. */
  readonly moves: readonly Move[];
  readonly better: Move;
  readonly game?: GameRef;
}

export interface KeptLesson {
  readonly id: number;
  readonly audience: Audience;
  readonly madeAtMs: number;
  readonly state: 'made' | 'started' | 'passedOver';
  readonly subject: Subject;
  readonly positions: readonly LessonPosition[];
}

export interface LessonExample {
  readonly mistake: Mistake;
  readonly student: Student;
  readonly game: GameRef | undefined;
  /** Those who have made this very move in several games. */
  readonly habits: readonly { readonly name: string; readonly times: number }[];
}

/** Half an hour of a club night. */
export interface ClassLesson extends Omit<KeptLesson, 'positions'> {
  readonly evidence: Evidence;
  /** The guide's, on the structure or the opening. */
  readonly note: Note | undefined;
  readonly examples: readonly LessonExample[];
  /** Those who have made one of its mistakes in several games. */
  readonly repeaters: readonly string[];
  /** Each ends in its answer. */
  readonly quiz: readonly Line[];
  /** Up to the position that the pairs play out. */
  readonly start: Line | undefined;
  readonly pairs: readonly Pair[];
  readonly students: readonly Student[];
  readonly hasHalves: boolean;
}

interface Confirmed extends LessonCandidate {
  readonly mistake: Mistake;
}

const EXAMPLES = { least: 2, most: 3 };
const POSITIONS = EXAMPLES.most + ROUND_POSITIONS + 1;
/** A lesson with fewer is given only for lack of another. */
const FULL_POSITIONS = POSITIONS - 1;
/** Each candidate costs a few searches. */
const MOST_TRIED = { candidates: 30, subjects: 3 };
/** A game from an earlier position would soon have nothing to do with the lesson. */
const FIRST_GAME_PLY = 10;
/** With a piece given up and the game still open, as in the Traxler, a deeper search may reverse the verdict. */
const SACRIFICE_PAWNS = 3;

/** A wrong plan seldom costs as much as an oversight, so for a structure's quiz a dubious move will do. */
function showsSubject(subject: Subject, { explanation, line, better, judgement }: Mistake): boolean {
  const fault = explanation().faults.at(0);
  if (!fault || recaptures(line.at(-1), better)) return false;
  const skill = skillOf(fault);
  if (subject.kind === 'structure') return !TACTICAL_SKILLS.some((each) => each === skill);
  return judgement.verdict === 'mistake' && (subject.kind === 'opening' || skill === subject.skill);
}

function confirmed(teacher: CoachedPlayer, { candidates }: Need): Confirmed[] {
  const distinct = distinctBy(candidates, ({ moves }) => positionOfLast(moves));
  const confirm = (candidate: LessonCandidate, earlier: readonly Confirmed[]): Confirmed | undefined => {
    const { moves, game, subject } = candidate;
    // A later position of one game would give away the answer of an earlier one.
    if (game && earlier.some((each) => each.game?.id === game.id)) return undefined;
    const whole = lineOf(moves);
    const mistake = checkMove(teacher, whole.slice(0, -1), whole[whole.length - 1]);
    const isFit =
      mistake !== undefined &&
      winningChance(mistake.judgement.before) >= OPEN_CHANCES.least &&
      showsSubject(subject, mistake);
    return isFit ? { ...candidate, mistake } : undefined;
  };
  return teacher.judge.firstConfirmed(distinct.slice(0, MOST_TRIED.candidates), POSITIONS, confirm);
}

/** A student is named under an example, so it must be beyond doubt, and the coach must be able to say why. */
export function isClearExample({ judgement, explanation, better }: Mistake): boolean {
  const { faults, merits } = explanation();
  const hasReason = merits.length > 0 || faults.some(({ ply }) => ply === better);
  const isSacrificed = Math.abs(materialLead(better.before, 'white')) >= SACRIFICE_PAWNS;
  return judgement.verdict === 'mistake' && lossOf(judgement) >= CLEAR_LOSS && hasReason && !isSacrificed;
}

function clearAmong(all: readonly Confirmed[]): Confirmed[] {
  return all.filter(({ mistake }) => isClearExample(mistake));
}

/** The channel sees only the positions of those who have agreed to that, so theirs come first. */
function withUses(all: readonly Confirmed[]): LessonPosition[] {
  const wanted = all.length > EXAMPLES.most + EXAMPLES.least ? EXAMPLES.most : EXAMPLES.least;
  // Three examples with one answer would teach the move, and not the idea.
  const varied = distinctBy(clearAmong(all), ({ mistake }) => plainSan(mistake.better));
  const examples = [...new Set([...varied, ...clearAmong(all)])].slice(0, wanted);
  const others = rankBy(
    all.filter((each) => each.moves.length > FIRST_ASKED_PLY && !examples.includes(each)),
    ({ student }) => Number(student.sharesMore),
  );
  // Level, and not decided by its first move.
  const fairness = ({ student, mistake: { judgement, line } }: Confirmed): number =>
    2 * Number(student.sharesMore) -
    Math.abs(winningChance(judgement.before) - 0.5) -
    lossOf(judgement) -
    Number(line.length < FIRST_GAME_PLY);
  const games = rankBy(others, fairness).slice(0, others.length > 1 ? 1 : 0);
  const used = (use: LessonPosition['use'], some: readonly Confirmed[]): LessonPosition[] =>
    some.map(({ student, moves, game, mistake }) => ({
      studentId: student.id,
      use,
      moves,
      game,
      better: mistake.better.move,
    }));
  return [
    ...used('example', examples),
    ...used('quiz', others.filter((each) => !games.includes(each)).slice(0, ROUND_POSITIONS)),
    ...used('game', games),
  ];
}

/** Each position counts once for each student who has gone wrong in it. */
function reachOf({ candidates }: Need, found: readonly Confirmed[]): number {
  const keys = found.map(({ moves }) => positionOfLast(moves));
  const there = candidates.filter(({ moves }) => keys.includes(positionOfLast(moves)));
  return distinctBy(there, ({ student, moves }) => `${student.id} ${positionOfLast(moves)}`).length;
}

/** The first need that fills a lesson, or else the one that reaches furthest. `teacher` has no games, and the class's homework. */
export function chooseLesson(
  teacher: CoachedPlayer,
  needs: readonly Need[],
): Pick<KeptLesson, 'subject' | 'positions'> | undefined {
  const tried = needs.filter(
    ({ subject }, i) =>
      needs.slice(0, i).filter((each) => each.subject.kind === subject.kind).length < MOST_TRIED.subjects,
  );
  const lessons: { subject: Subject; found: Confirmed[]; reach: number }[] = [];
  for (const need of tried) {
    const [found, isFinal] = teacher.judge.finality(() => confirmed(teacher, need));
    const clear = clearAmong(found).length;
    if (clear > 0) lessons.push({ subject: need.subject, found, reach: reachOf(need, found) });
    // The next need costs searches only once this one is known to fall short.
    if (found.length >= FULL_POSITIONS && clear >= EXAMPLES.least)
      return { subject: need.subject, positions: withUses(found) };
    if (!isFinal) break;
  }
  const best = rankBy(lessons, ({ reach }) => reach).at(0);
  return best && { subject: best.subject, positions: withUses(best.found) };
}

/** Up to and with the better move. */
export function answerLine({ moves, better }: LessonPosition): Line {
  return lineOf([...moves.slice(0, -1), better]);
}

/** The lesson's positions, as far as their students have agreed that classmates may see them. */
export function homeworkLines({ examples, quiz }: ClassLesson): Line[] {
  const shared = examples.filter(({ student }) => student.sharesMore);
  return [...shared.map(({ mistake }) => [...mistake.line, mistake.better]), ...quiz];
}

export function habitsAt(
  profiles: readonly StudentProfile[],
  { moves }: LessonPosition,
): LessonExample['habits'] {
  const habits = profiles.flatMap(({ student: { name }, topics }) =>
    topics
      .filter((each) => each.key === String(positionOfLast(moves)) && each.moves.at(-1) === moves.at(-1))
      .map(({ times }) => ({ name, times })),
  );
  return rankBy(habits, ({ times }) => times);
}

/** For an opening, the earliest note in the examples that is about that opening. */
export function noteFor(subject: Subject, examples: readonly LessonExample[]): Note | undefined {
  if (subject.kind === 'skill') return undefined;
  if (subject.kind === 'structure') return structureOf(examples[0].mistake.played.before)?.note;
  const notes = examples
    .flatMap(({ mistake }) => mistake.line)
    .flatMap(({ after }) => openingNotes().get(after.key()) ?? [])
    .filter(({ moves }) => familyOf(openingNameOf(moves)) === subject.name);
  return rankBy(notes, ({ moves }) => -moves.length).at(0);
}
