import { homeworkFor } from '../../../db/assignments.js';
import { exercisesSince } from '../../../db/exercises.js';
import { saveMiss, savePlayedGame } from '../../../db/homeworkWork.js';
import { endingOf } from '../../chess/ending.js';
import { type Line, lineOf, movesOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type CoachedPlayer, withChosen } from '../../coach/player/coachedPlayer.js';
import { errorIn, type Mistake } from '../../coach/repertoire/correction.js';
import type { SparringGame } from '../../coach/sparring/game.js';
import { assignmentsOfKind, movesChosenBy } from '../../coach/training/assignment.js';
import type { Member } from '../member.js';
import type { Services } from '../runtime/services.js';

/** A game that is ended sooner has not been played. */
const LEAST_GAME_PLIES = 10;

/** `line` ends in the move that was wanted. Where that is other homework's, it is not this coach's to see. */
export function noteDrillMiss(
  { db }: Services,
  { userId, assignments }: Member,
  line: Line,
  played: Move,
): void {
  const { before, move } = line[line.length - 1];
  for (const { id, cards, chosen } of assignmentsOfKind(assignments, 'homework')) {
    const card = cards.find(({ position }) => position === before.key());
    if (card && new Map(chosen).get(card.position) === move)
      saveMiss(db, id, userId, { moves: [...card.moves, move], played });
  }
}

/** Before the answer is stored. Exercises beyond the homework's number are the student's own affair. */
export function noteExerciseMiss(
  { db }: Services,
  { userId, assignments }: Member,
  line: Line,
  played: Move,
): void {
  for (const { id, form, setAtMs, count = 0 } of assignmentsOfKind(assignments, 'homework'))
    if (form === 'exercises' && exercisesSince(db, userId, setAtMs) < count)
      saveMiss(db, id, userId, { moves: movesOf(line), played });
}

/** The student without their book, their goal or another server's homework, which are not for this server's coaches. */
export function asCoachesSee({ db }: Services, member: Member, guildId: string): CoachedPlayer {
  const { homework } = movesChosenBy(
    homeworkFor(db, member.userId).filter((each) => each.guildId === guildId),
  );
  return withChosen(member, { deliberate: member.repertoire.chosen.deliberate, homework });
}

/** For a game that has ended, with its costliest mistake. Only the first from the homework's position counts. */
export function noteGame(
  services: Services,
  member: Member,
  game: SparringGame,
  moment: Mistake | undefined,
): void {
  const [{ db }, { userId }] = [services, member];
  const { moves, fromPly } = game;
  if (moves.length - fromPly < LEAST_GAME_PLIES && !endingOf(lineOf(moves))) return;
  for (const { id, guildId, form, colour, moves: start } of homeworkFor(db, userId)) {
    const isSet = form === 'game' && colour === game.colour && `${start}` === `${moves.slice(0, fromPly)}`;
    if (!isSet || !savePlayedGame(db, id, userId) || !moment) continue;
    const student = asCoachesSee(services, member, guildId);
    const shown = student.judge.tentatively(() => errorIn(student, moment.line, moment.played));
    if (shown)
      saveMiss(db, id, userId, { moves: movesOf([...shown.line, shown.better]), played: shown.played.move });
  }
}
