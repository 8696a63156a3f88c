import { type Colour, moverAt } from '../../../chess/colour.js';
import { lineOf, openingNameOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { familyOf } from '../../../chess/openingNames.js';
import { sum } from '../../../stats/describe.js';
import { distinctBy, groupBy, rankBy } from '../../../stats/group.js';
import type { Skill } from '../../explain/skill.js';
import { countedLoss, positionOfLast } from '../../findings/finding.js';
import type { GameRef } from '../../player/gameRef.js';
import type { Results } from '../../player/results.js';
import { type RecentPlay, type Slip, type StructureSide, structureKey } from '../summary/recentPlay.js';
import type { StudentProfile } from './audience.js';
import type { Student } from './classRoster.js';

/** What a lesson is about. The database stores it, so its fields keep their names. */
export type Subject =
  | { readonly kind: 'skill'; readonly skill: Skill }
  | ({ readonly kind: 'structure' } & StructureSide)
  | { readonly kind: 'opening'; readonly name: string; readonly colour: Colour };

/** A student's mistake that may serve a lesson, before the deeper search. */
export interface LessonCandidate {
  readonly student: Student;
  readonly subject: Subject;
  /** Up to and with it. */
  readonly moves: readonly Move[];
  /** Absent if it has been made in several games. */
  readonly game?: GameRef;
  /** How much it adds to the need for its subject. */
  readonly cost: number;
  /** How well it would show its subject. */
  readonly clarity: number;
}

interface Taught {
  readonly subject: Subject;
  readonly positions: readonly Pick<LessonCandidate, 'moves'>[];
}

export interface Need {
  readonly subject: Subject;
  /** The clearest first, with the students taking turns. */
  readonly candidates: readonly LessonCandidate[];
}

/** In the latest games of a lesson's students, by the quick search. */
export interface Evidence {
  readonly games: number;
  /** Those with such a mistake. */
  readonly faulty: number;
  /** Of those that had the structure. */
  readonly results?: Results;
}

const KINDS: readonly Subject['kind'][] = ['skill', 'structure', 'opening'];
const MIN_STUDENTS = 2;
/** The first moves show no idea, and a late position takes long to set up. A structure needs time to form. */
const BEST_PLY: Record<Subject['kind'], number> = { skill: 11, opening: 11, structure: 16 };
/** An example that is a ply further from there must lose this much more to be preferred. */
const LOSS_A_PLY = 0.005;
/** The same, to be preferred to one that shows the guide's plan. */
const PLAN_BONUS = 0.06;

function subjectKey(subject: Subject): string {
  if (subject.kind === 'skill') return subject.skill;
  return subject.kind === 'structure' ? structureKey(subject) : `${subject.colour} ${subject.name}`;
}

/** A structure's lesson tells both sides' plans, so its other side is no new lesson. */
function isSameLesson(a: Subject, b: Subject): boolean {
  return a.kind === 'structure' && b.kind === 'structure'
    ? a.name === b.name
    : subjectKey(a) === subjectKey(b);
}

function openingOf(moves: readonly Move[]): Subject {
  const name = familyOf(openingNameOf(lineOf(moves.slice(0, -1))));
  return { kind: 'opening', name, colour: moverAt(moves.length - 1) };
}

function candidatesOf({ student, topics, recent }: StudentProfile): LessonCandidate[] {
  const candidate = ({ moves, game, loss }: Slip, subject: Subject, bonus: number = 0): LessonCandidate => {
    const cost = countedLoss(loss);
    const distance = Math.abs(moves.length - BEST_PLY[subject.kind]);
    return { student, subject, moves, game, cost, clarity: cost + bonus - LOSS_A_PLY * distance };
  };
  const habits = topics.filter(({ kind }) => kind === 'position');
  return [
    ...(recent?.slips ?? []).flatMap((slip) => [
      candidate(slip, { kind: 'skill', skill: slip.skill }),
      // Only habits show the need for an opening, but single games fill its quiz.
      { ...candidate(slip, openingOf(slip.moves)), cost: 0 },
    ]),
    ...(recent?.structureSlips ?? []).map((slip) =>
      candidate(slip, { kind: 'structure', ...slip.structure }, slip.missesPlan ? PLAN_BONUS : 0),
    ),
    ...habits.map(({ moves, cost }) => ({
      student,
      moves,
      cost,
      clarity: 1 + cost,
      subject: openingOf(moves),
    })),
  ];
}

/**
 * What several students get wrong, and has not been taught; `earlier` has the latest first. The kinds of lesson
 * take turns, and within a kind the most widely costly comes first.
 */
export function needsOf(profiles: readonly StudentProfile[], earlier: readonly Taught[]): Need[] {
  const taught = earlier.map(({ subject }) => subject);
  const shown = new Set(
    earlier.flatMap(({ positions }) => positions.map(({ moves }) => positionOfLast(moves))),
  );
  const all = profiles
    .flatMap(candidatesOf)
    .filter(
      ({ subject, moves }) =>
        (subject.kind !== 'opening' || subject.name) && !shown.has(positionOfLast(moves)),
    );
  const needs = [...groupBy(all, ({ subject }) => subjectKey(subject)).values()].flatMap((candidates) => {
    const [{ subject }] = candidates;
    const ranked = rankBy(candidates, ({ clarity }) => clarity);
    const byStudent = [...groupBy(ranked, ({ student }) => student.id).values()];
    const costs = byStudent.map((own) => sum(own.map(({ cost }) => cost))).filter((cost) => cost > 0);
    if (costs.length < MIN_STUDENTS || taught.some((each) => isSameLesson(each, subject))) return [];
    const turns = byStudent.flatMap((own) => own.map((candidate, turn) => ({ candidate, turn })));
    const inTurn = rankBy(turns, ({ turn }) => -turn).map(({ candidate }) => candidate);
    return {
      subject,
      candidates: rankBy(inTurn, ({ cost }) => Number(cost > 0)),
      // By the square root, so that one student's costly habit does not outweigh what many have.
      weight: sum(costs.map(Math.sqrt)),
    };
  });
  const lessonsSince = (kind: Subject['kind']): number =>
    [...taught.map((each) => each.kind), kind].indexOf(kind);
  return rankBy(KINDS, lessonsSince).flatMap((kind) =>
    rankBy(
      needs.filter(({ subject }) => subject.kind === kind),
      ({ weight }) => weight,
    ),
  );
}

/** Results are among what only the longer list lets a coach see, so a structure's counts leave the others out. */
export function evidenceFor(subject: Subject, profiles: readonly StudentProfile[]): Evidence {
  const key = subjectKey(subject);
  const plays = profiles.flatMap(({ student, recent }) =>
    recent && (subject.kind !== 'structure' || student.sharesMore) ? recent : [],
  );
  const slipsIn = ({ slips, structureSlips }: RecentPlay): Slip[] => [
    ...slips.filter(({ skill }) => skill === key),
    ...structureSlips.filter(({ structure }) => structureKey(structure) === key),
  ];
  const reached = plays.flatMap(({ structures }) => structures.filter((each) => structureKey(each) === key));
  const games = sum(reached.map((each) => each.games));
  const meanOf = (field: 'score' | 'expected'): number =>
    sum(reached.map((each) => each[field] * each.games)) / games;
  return {
    games: sum(plays.map((each) => each.games)),
    faulty: sum(plays.map((each) => distinctBy(slipsIn(each), ({ game }) => game.id).length)),
    results: games > 0 ? { games, score: meanOf('score'), expected: meanOf('expected') } : undefined,
  };
}
