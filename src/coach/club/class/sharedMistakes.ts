import { winningChance } from '../../../chess/evaluation.js';
import { lineOf } from '../../../chess/line.js';
import { sum } from '../../../stats/describe.js';
import { groupBy, rankBy } from '../../../stats/group.js';
import { plainSan } from '../../findings/theme.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import {
  type Checked,
  checkMove,
  firstThatHold,
  type Mistake,
  REFUTED,
} from '../../repertoire/correction.js';
import type { Topic } from '../summary/topics.js';

/** What several students get wrong, with one example that the deeper search has borne out. */
export interface SharedMistake {
  readonly topic: Topic;
  readonly students: readonly string[];
  readonly times: number;
  readonly mistake: Mistake;
}

export interface StudentTopics {
  readonly name: string;
  readonly topics: readonly Topic[];
}

type Sharing = readonly { readonly name: string; readonly topic: Topic }[];

const MIN_STUDENTS = 2;
/** Enough for an evening. */
const TAUGHT = 5;
/** A position that is lost already teaches no opening. */
const PLAYABLE_CHANCE = 0.35;
const MAX_CANDIDATES = 25;

function confirmed(
  teacher: CoachedPlayer,
  sharing: Sharing,
  kept: readonly SharedMistake[],
): Checked<SharedMistake> {
  const check = ({ topic }: Sharing[number]): Checked<Pick<SharedMistake, 'topic' | 'mistake'>> => {
    const line = lineOf(topic.example);
    const played = line[line.length - 1];
    if (kept.some(({ mistake }) => mistake.played.before.key() === played.before.key())) return REFUTED;
    const { found: mistake, unjudged } = checkMove(teacher, line.slice(0, -1), played);
    const fits =
      mistake &&
      winningChance(mistake.judgement.before) >= PLAYABLE_CHANCE &&
      (topic.kind !== 'missedMove' || plainSan(mistake.better) === topic.san);
    return { found: fits ? { topic, mistake } : undefined, unjudged };
  };
  const { found, unjudged } = firstThatHold(sharing, 1, check);
  const students = sharing.map(({ name }) => name);
  const times = sum(sharing.map(({ topic }) => topic.times));
  return { found: found.map((example) => ({ ...example, students, times })).at(0), unjudged };
}

/** `teacher` has no games, so that no student's habits choose the move for all. The most widely costly first. */
export function sharedMistakes(
  teacher: CoachedPlayer,
  students: readonly StudentTopics[],
): Advice & { readonly found: readonly SharedMistake[] } {
  const all = students.flatMap(({ name, topics }) => topics.map((topic) => ({ name, topic })));
  const shared = [...groupBy(all, ({ topic }) => topic.key).values()]
    .filter(({ length }) => length >= MIN_STUDENTS)
    .map((sharing) => rankBy(sharing, ({ topic }) => topic.cost));
  // By the square root, so that one student's costly habit does not outweigh what many have.
  const ranked = rankBy(shared, (sharing) => sum(sharing.map(({ topic }) => Math.sqrt(topic.cost))));
  return firstThatHold(ranked.slice(0, MAX_CANDIDATES), TAUGHT, (sharing, kept: readonly SharedMistake[]) =>
    confirmed(teacher, sharing, kept),
  );
}
