import { playerNameOf } from '../app/book/changeBook.js';
import { loadMember, type Member } from '../app/member.js';
import { judged } from '../app/reports/analysis.js';
import type { Services } from '../app/runtime/services.js';
import { takeOnLines } from '../app/training/assignments.js';
import { type AddOptions, addLines } from '../app/training/chosenMoves.js';
import { courseWithId, openCourse, turnTo } from '../app/training/course.js';
import { drillAssignment } from '../app/training/drill.js';
import { lineOf } from '../chess/line.js';
import { clashesWith } from '../coach/repertoire/chosenMoves.js';
import {
  courseContent,
  courseLines,
  courseOf,
  type KeptCourse,
  ownCoursePlies,
} from '../coach/training/course/course.js';
import { addedReply } from '../view/replies/bookChanges.js';
import {
  COURSE_ACTIONS,
  courseClashReply,
  coursePgnReply,
  courseReply,
  noCourseReply,
} from '../view/replies/course.js';
import { drillReply } from '../view/replies/drill.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';
import { lineToLearnIn } from './lineState.js';
import { withShowButton } from './room/showButton.js';

const AGREED: Record<string, AddOptions['agreed']> = { r: 'replace', b: 'both' };

export function isCourseAction(action: string): boolean {
  return Object.values(COURSE_ACTIONS).some((each) => each === action);
}

async function show(context: Context, member: Member, kept: KeptCourse, wanted: number): Promise<Reply> {
  const { services } = context;
  const at = turnTo(services, kept, wanted);
  const reply = await judged(services, member, () => courseReply(courseOf(member, kept), at));
  const subject = { colour: kept.colour, line: lineOf(kept.opening), branchPly: kept.steps[0].from };
  return withShowButton(context, { kind: 'course', subject, step: 0 }, reply);
}

async function add(
  services: Services,
  member: Member,
  kept: KeptCourse,
  agreed: AddOptions['agreed'],
): Promise<Reply> {
  const added = await addLines(services, member, kept.colour, courseLines(kept), { agreed, isOffered: true });
  return added.clashes.length > 0
    ? courseClashReply(kept.id, added.clashes)
    : addedReply(added, lineOf(kept.opening), 'course');
}

/** A course has the last say, as a lesson has, so the player first settles a difference with their earlier choices. */
function drill(services: Services, { userId, repertoire }: Member, kept: KeptCourse): Reply {
  const clashes = clashesWith(
    { ...repertoire.chosen, homework: undefined },
    ownCoursePlies(kept, kept.steps[0].from),
  );
  return clashes.length > 0
    ? courseClashReply(kept.id, clashes)
    : drillReply(drillAssignment(services, userId, takeOnLines(services, userId, courseContent(kept))));
}

export async function pressOnCourse(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
  const { services, interaction } = context;
  const userId = interaction.user.id;
  const member = loadMember(services, userId);
  if (action === COURSE_ACTIONS.open) {
    const subject = lineToLearnIn(state);
    const opened = await openCourse(services, member, subject);
    return 'id' in opened
      ? show(context, member, opened, opened.step)
      : noCourseReply(subject, opened.engine);
  }
  const [id, detail] = state;
  const kept = courseWithId(services, userId, Number(id));
  switch (action) {
    case COURSE_ACTIONS.add:
      return add(services, member, kept, AGREED[detail]);
    case COURSE_ACTIONS.drill:
      return drill(services, member, kept);
    case COURSE_ACTIONS.pgn:
      return judged(services, member, () =>
        coursePgnReply(playerNameOf(services, userId), courseOf(member, kept)),
      );
    default:
      return show(context, member, kept, Number(detail));
  }
}
