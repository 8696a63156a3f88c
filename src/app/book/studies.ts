import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { type FollowedStudy, followedStudyOf, saveStudyCheck } from '../../../db/studies.js';
import { waitAtMost } from '../../base/abort.js';
import { Failure, isFailure, type Problem, problemOf } from '../../base/problem.js';
import { HOUR_MS } from '../../base/time.js';
import { COLOURS, type Colour } from '../../chess/colour.js';
import type { Changed } from '../../coach/repertoire/book/change.js';
import type { MemberImport } from '../../coach/repertoire/book/importBook.js';
import {
  MAX_FOLLOWED_CHAPTERS,
  parseStudyLinks,
  type StudyAddress,
  type StudyTrouble,
  widened,
} from '../../coach/repertoire/book/study.js';
import { onBehalfOf } from '../member.js';
import type { Services } from '../runtime/services.js';
import { bookTicket } from './bookThread.js';
import { changeBook, type ImportChoices, importIntoBook } from './changeBook.js';
import type { BookSource } from './thread/imports.js';

const FRESH_MS = { usual: HOUR_MS, afterNoAnswer: HOUR_MS / 6 };
/** How long a command waits for Lichess before it answers from the stored book. */
const PATIENCE_MS = 2000;

export function requireStudyAddress(typed: string): StudyAddress {
  const address = parseStudyLinks(typed);
  if (!address) throw new Failure({ kind: 'badStudyLink' });
  return address;
}

export async function fetchStudy(
  services: Services,
  userId: string,
  address: StudyAddress,
): Promise<Required<BookSource>> {
  const { id, chapterIds } = address;
  if (chapterIds.length > MAX_FOLLOWED_CHAPTERS) throw new Failure({ kind: 'tooManyChapters' });
  const { bytes, lastModified } = await services.sites.lichess.client.study(
    id,
    chapterIds,
    bookTicket(services, userId),
  );
  return { name: 'The study', bytes, study: { id, chapterIds, lastModified } };
}

/** The book follows it from now on, in place of any other study. */
export async function importStudy(
  services: Services,
  userId: string,
  wanted: StudyAddress,
  choices: ImportChoices,
): Promise<MemberImport> {
  const following = COLOURS.flatMap(
    (colour) => followedStudyOf(services.db, { userId, colour }) ?? [],
  ).filter(({ id }) => id === wanted.id && !choices.replaces);
  let source = await fetchStudy(services, userId, wanted);
  let { colour } = choices;
  if (!colour && following.length > 0) {
    const shown = await services.books.run('colourIn', source, bookTicket(services, userId));
    colour = shown ?? (following.length === 1 ? following[0].colour : undefined);
  }
  const address = widened(
    wanted,
    following.find((each) => each.colour === colour),
  );
  if (address.chapterIds.join() !== wanted.chapterIds.join())
    source = await fetchStudy(services, userId, address);
  return importIntoBook(services, userId, async () => source, { ...choices, colour });
}

function applyUpdate(
  services: Services,
  userId: string,
  input: Required<BookSource> & { readonly colour: Colour; readonly choice?: 'take' | 'keep' },
): Promise<Changed> {
  return services.books.inImportTurn(bookTicket(services, userId), () =>
    changeBook(services, userId, 'updateStudy', input),
  );
}

/** The member's answer to a great loss. It applies to the study as it is now. */
export async function settleLoss(
  services: Services,
  userId: string,
  colour: Colour,
  choice: 'take' | 'keep',
): Promise<void> {
  const study = followedStudyOf(services.db, { userId, colour });
  if (study?.trouble?.kind !== 'greatLoss') return;
  await applyUpdate(services, userId, { ...(await fetchStudy(services, userId, study)), colour, choice });
}

function troubleFrom(problem: Problem): StudyTrouble {
  if (problem.kind === 'studyRefused') return { kind: problem.cause };
  return { kind: problem.kind === 'unusableBook' ? 'tooLarge' : 'unreachable' };
}

function noteCheck(
  { db }: Services,
  userId: string,
  study: FollowedStudy,
  trouble: StudyTrouble | undefined,
): void {
  // A question that waits for the member's answer outlasts a slow or failed look.
  const isAsking = trouble?.kind === 'unreachable' && study.trouble?.kind === 'greatLoss';
  const check = {
    lastModified: study.lastModified,
    checkedAtMs: Date.now(),
    trouble: isAsking ? study.trouble : trouble,
  };
  unlessDiskIsFull(() => saveStudyCheck(db, { userId, colour: study.colour }, study.id, check));
}

/** If Lichess fails, or the study has become unusable, the book stays as it is. */
async function lookAt(
  services: Services,
  userId: string,
  study: FollowedStudy,
  onFetched: () => void,
): Promise<void> {
  const { client } = services.sites.lichess;
  try {
    const lastModified = await client.studyModified(study.id, bookTicket(services, userId));
    if (lastModified !== null && lastModified === study.lastModified)
      return noteCheck(
        services,
        userId,
        study,
        study.trouble?.kind === 'tooLarge' ? study.trouble : undefined,
      );
    const source = await fetchStudy(services, userId, study);
    onFetched();
    await applyUpdate(services, userId, {
      ...source,
      colour: study.colour,
      study: { ...source.study, lastModified },
    });
  } catch (error) {
    const problem = problemOf(error);
    if (!problem || isFailure(error, 'cancelled', 'restarting')) throw error;
    noteCheck(services, userId, study, troubleFrom(problem));
  }
}

/** The look goes on after the command has given up waiting for it. */
async function follow(services: Services, userId: string, study: FollowedStudy): Promise<void> {
  noteCheck(services, userId, study, study.trouble);
  let isWaiting = true;
  const stopWaiting = (): void => {
    isWaiting = false;
  };
  const look = onBehalfOf(services, userId, (own) =>
    lookAt({ ...own, priority: services.priority }, userId, study, stopWaiting),
  )
    .catch((error: unknown) => services.log.warn({ err: error }, 'a study could not be followed'))
    .finally(stopWaiting);
  await waitAtMost(PATIENCE_MS, look);
  if (isWaiting) noteCheck(services, userId, study, { kind: 'unreachable' });
  else await look;
}

/** Takes in what the authors have changed, unless that was done lately. */
export async function followStudies(services: Services, userId: string): Promise<void> {
  const due = COLOURS.flatMap((colour) => followedStudyOf(services.db, { userId, colour }) ?? []).filter(
    ({ checkedAtMs, trouble }) =>
      Date.now() - checkedAtMs > FRESH_MS[trouble?.kind === 'unreachable' ? 'afterNoAnswer' : 'usual'],
  );
  await Promise.all(due.map((study) => follow(services, userId, study)));
}
