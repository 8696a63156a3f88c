import { winningChance } from '../../../chess/evaluation.js';
import { lineOf, nextPly } from '../../../chess/line.js';
import { sum } from '../../../stats/describe.js';
import { groupBy, rankBy } from '../../../stats/group.js';
import { plainSan, positionOfLast, wantedSan } from '../../findings/finding.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { correctionTo, errorIn, explained, type Mistake } from '../../repertoire/correction.js';
import type { Topic } from '../summary/topics.js';

/** One student's share in a topic. */
export interface StudentTopic {
  readonly name: string;
  readonly topic: Topic;
}

/** What several students get wrong, with one student's example that the deeper search has borne out. */
export interface SharedMistake {
  readonly topic: Topic;
  readonly mistake: Mistake;
  readonly students: readonly StudentTopic[];
}

const MIN_STUDENTS = 2;
/** Enough for an evening. */
const TAUGHT = 5;
/** A position that is lost already teaches no opening. */
const PLAYABLE_CHANCE = 0.35;
const MAX_CANDIDATES = 25;

function mistakeIn(teacher: CoachedPlayer, topic: Topic): Mistake | undefined {
  const whole = lineOf(topic.example);
  const [line, played] = [whole.slice(0, -1), whole[whole.length - 1]];
  const general = errorIn(teacher, line, played);
  const isOwn =
    general && topic.better !== undefined && !teacher.repertoire.rulesOut(nextPly(line, topic.better));
  const mistake = explained(teacher, isOwn ? correctionTo(teacher, line, played, topic.better) : general);
  if (!mistake || winningChance(mistake.judgement.before) < PLAYABLE_CHANCE) return undefined;
  return (wantedSan(topic) ?? plainSan(mistake.better)) === plainSan(mistake.better) ? mistake : undefined;
}

/** `teacher` has no games, and the class's homework. The most widely costly first. */
export function sharedMistakes(teacher: CoachedPlayer, all: readonly StudentTopic[]): SharedMistake[] {
  const { judge } = teacher;
  const shared = [...groupBy(all, ({ topic }) => topic.key).values()]
    .filter(({ length }) => length >= MIN_STUDENTS)
    .map((students) => rankBy(students, ({ topic }) => topic.cost));
  // By the square root, so that one student's costly habit does not outweigh what many have.
  const ranked = rankBy(shared, (students) => sum(students.map(({ topic }) => Math.sqrt(topic.cost))));
  return judge.firstConfirmed(
    ranked.slice(0, MAX_CANDIDATES),
    TAUGHT,
    (students, taught: readonly SharedMistake[]) => {
      const confirm = ({ topic }: StudentTopic): SharedMistake | undefined => {
        const isNew = taught.every(
          ({ mistake }) => mistake.played.before.key() !== positionOfLast(topic.example),
        );
        const mistake = isNew ? mistakeIn(teacher, topic) : undefined;
        return mistake && { topic, mistake, students };
      };
      return judge.firstConfirmed(students, 1, confirm).at(0);
    },
  );
}
