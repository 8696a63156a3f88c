import { COLOURS, moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import type { Model } from '../../model/model.js';
import { groupBy } from '../../stats/group.js';
import { footingOf } from '../footing.js';
import type { Aim } from '../goal.js';
import { Guide } from '../guide.js';
import { weakLines } from '../leaks.js';
import { answerFor, departureIn, isGap } from '../repairs.js';
import type { Played } from '../sample.js';
import { type Turn, turnsOf } from '../turns.js';

/** A position with the player to move. The database stores this record as JSON: add keys, never change one. */
export interface Exercise {
  readonly source: 'goal' | 'leak' | 'gap';
  readonly path: readonly Move[];
  readonly answer: Move;
  /** What the player most often does there, if that is something else. */
  readonly habit?: Move;
}

const MAX_REPLIES = 3;
const MIN_REPLY_SHARE = 0.07;
/** How many of the player's moves beyond a line's end are practised. */
const FOLLOW_UPS = 2;
const MAX_WEAK_LINES = 4;
const MAX_GAPS = 3;

/** The answers to the replies that the player's opponents are likely to choose. */
function followUps(
  guide: Guide,
  source: Exercise['source'],
  { colour, moves }: Omit<Aim, 'branchPly'>,
  depth: number,
): Exercise[] {
  if (depth === 0) return [];
  const replies = (guide.peerMoves(boardAfter(moves))?.moves ?? [])
    .slice(0, depth === FOLLOW_UPS ? MAX_REPLIES : 1)
    .filter(({ share }) => share >= MIN_REPLY_SHARE);
  const paths = moverAt(moves.length) === colour ? [moves] : replies.map(({ move }) => [...moves, move]);
  return paths.flatMap((path) => {
    const answer = guide.soundMoves(boardAfter(path)).at(0)?.move;
    if (answer === undefined) return [];
    return [
      { source, path, answer },
      ...followUps(guide, source, { colour, moves: [...path, answer] }, depth - 1),
    ];
  });
}

function goalExercises(guide: Guide, aim: Aim): Exercise[] {
  const own = aim.moves.flatMap((answer, ply): Exercise | [] => {
    const path = aim.moves.slice(0, ply);
    // A weak line may end in the very move that makes it weak.
    const isTaught =
      ply >= aim.branchPly && moverAt(ply) === aim.colour && guide.isSound(boardAfter(path), answer);
    return isTaught ? { source: 'goal', path, answer } : [];
  });
  return [...own, ...followUps(guide, 'goal', aim, FOLLOW_UPS)];
}

function leakExercises(model: Model, guide: Guide, played: readonly Played[]): Exercise[] {
  return weakLines(model.expectation, played)
    .slice(0, MAX_WEAK_LINES)
    .flatMap((line): Exercise[] => {
      const departure = departureIn(guide, line);
      const answer =
        departure &&
        guide.soundMoves(departure.turn.board).find(({ move }) => move !== departure.choice.move);
      return departure && answer
        ? [{ source: 'leak', path: departure.turn.path, answer: answer.move, habit: departure.choice.move }]
        : followUps(guide, 'leak', line, 1);
    });
}

function gapExercises(guide: Guide, turns: readonly Turn[]): Exercise[] {
  return turns
    .filter(isGap)
    .slice(0, MAX_GAPS)
    .flatMap((turn): Exercise | [] => {
      const answer = answerFor(guide, turn)?.move;
      return answer === undefined ? [] : { source: 'gap', path: turn.path, answer };
    });
}

/** The goal's lines, then the player's weak lines and gaps. A position is asked once, for the first of these. */
export function exercisesFor(model: Model, played: readonly Played[], aim: Aim | undefined): Exercise[] {
  const guide = new Guide(model, footingOf(model, played));
  const turns = COLOURS.flatMap((colour) => turnsOf(played, colour, 2));
  const habits = new Map(turns.map(({ board, choices }) => [board.key(), choices[0].move]));
  const all = [
    ...(aim ? goalExercises(guide, aim) : []),
    ...leakExercises(model, guide, played),
    ...gapExercises(guide, turns),
  ];
  return Array.from(
    groupBy(all, ({ path }) => boardAfter(path).key()),
    ([key, [exercise]]) => {
      const habit = exercise.habit ?? habits.get(key);
      return { ...exercise, habit: habit === exercise.answer ? undefined : habit };
    },
  );
}
