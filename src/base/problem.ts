/** As in `games/sites.ts`, which this layer may not import. The compiler keeps the two alike. */
type OnlineSite = 'lichess' | 'chesscom';

/** Why a game's time control is unknown, or that it is inferred. */
export type ControlNote = 'missing' | 'unreadable' | 'contradicted' | 'inferred';

/** Every failure that is the world's fault and not the program's. `view/problems.ts` words them. */
export type Problem =
  | { kind: 'invalidName'; typed: string }
  | { kind: 'unknownAccount'; site: OnlineSite; name: string }
  | { kind: 'closedAccount'; site: OnlineSite; name: string }
  | {
      kind: 'siteBusy' | 'siteUnreachable' | 'siteFault' | 'siteRefused' | 'siteTokenRejected' | 'queueFull';
      site: OnlineSite;
    }
  | { kind: 'linkFirst' | 'notTextChannel' }
  | { kind: 'illegalMove'; typed: string; meanings: string[] }
  | { kind: 'unknownTimeZone'; typed: string }
  | { kind: 'cooldown'; waitMs: number }
  | { kind: 'stillWorking' | 'botBusy' | 'restarting' | 'notYourButton' | 'commandGone' | 'unexpected' }
  | { kind: 'pastDeadline' | 'cancelled' | 'uploadsBusy' | 'diskFull' | 'botNotInServer' }
  | { kind: 'nameOnBothSites' | 'ownOpponent'; name: string }
  | { kind: 'missingBinding'; name: string }
  | { kind: 'alreadyRunning' | 'nothingToBackUp' | 'folderInUse' | 'damagedLock'; path: string }
  | { kind: 'notLinked' }
  | { kind: 'unknownGame'; site: OnlineSite }
  | { kind: 'gameNotAmong'; typed: string; games: number }
  | { kind: 'unreviewable'; cause: 'irregular' | 'unfinished' }
  | { kind: 'unknownOpening'; typed: string; detail?: string }
  | { kind: 'unknownPosition'; fault?: string }
  | { kind: 'notInFile'; name?: string; isAmbiguous: boolean; likeliest: string[]; hasGarbledNames?: boolean }
  | { kind: 'tooFewGames'; name: string; usable: number; needed: number; skipped: number; fault?: string }
  | {
      kind: 'tooFewClocks';
      name: string;
      usable: number;
      needed: number;
      unknown?: { games: number; cause: ControlNote };
    }
  | { kind: 'unreadableFile'; path: string; cause: FileCause; detail?: string }
  | { kind: 'unusableBook'; name: string; cause: BookCause; detail?: string }
  | { kind: 'bookOptions'; cause: 'several' | 'replace' | 'clash' }
  | { kind: 'studyRefused'; cause: 'private' | 'deleted' }
  | { kind: 'badLine'; typed: string; detail?: string }
  | { kind: 'prepExpired' | 'notInBook' | 'colourNeeded' | 'badStudyLink' | 'tooManyChapters' | 'changeGone' }
  | { kind: 'coachOnly' | 'notInClass' | 'homeworkGone' | 'taskGone' | 'puzzleGone' | 'everyoneAsCoach' }
  | { kind: 'courseGone' | 'lessonGone' | 'noPuzzle' | 'remindedAlready' }
  | { kind: 'noSuchChapter'; typed: string; chapters: readonly string[] }
  | { kind: 'sparringGone' }
  | { kind: 'unknownChapter'; typed: string; hasChapters: boolean }
  | { kind: 'badDueDate'; typed: string }
  | {
      kind: 'unusableHomework';
      cause:
        | 'noMove'
        | 'tooLarge'
        | 'tooMany'
        | 'severalSources'
        | 'noSource'
        | 'tooDeep'
        | 'noChapters'
        | 'noEngine'
        | 'searching';
    }
  | { kind: 'unwritableFile'; path: string; code: string }
  | { kind: 'badModel'; path: string; cause: 'missing' | 'invalid' | 'newer' }
  | { kind: 'badTallies'; path: string; cause: 'missing' | 'invalid' | 'newer' | 'overlap' | 'preset' }
  | { kind: 'badModelState' | 'notPuzzles'; path: string }
  | { kind: 'badGuide'; path: string; entry: string; detail: string }
  | { kind: 'nothingToRollBack' }
  | { kind: 'engineFailed'; path: string }
  | { kind: 'dumpFailed'; cause: 'unreachable' | 'changed' | 'damaged' }
  | { kind: 'tooLittleToFit'; games: number; preset: string }
  | { kind: 'tooFewGamesForMoves'; games: number; needed: number }
  | { kind: 'badDatabase'; path?: string; cause: DatabaseCause }
  | { kind: 'badSetting'; name: string; expected: string }
  | { kind: 'missingToken' }
  | { kind: 'discordTokenRejected' }
  | { kind: 'discordUnreachable' }
  | { kind: 'serverOnly' }
  | { kind: 'adminOnly' }
  | { kind: 'roomGone' | 'voteClosed' | 'noVotes' | 'notInRound' | 'nothingToAsk' }
  | { kind: 'hostOnly'; waitMs: number }
  | { kind: 'cannotPost' | 'cannotPostHere'; missing: string[] };

export type FileCause =
  | 'missing'
  | 'forbidden'
  | 'damaged'
  | 'noGames'
  | 'oversized'
  | 'encrypted'
  | 'crowded'
  | 'database'
  | 'otherArchive'
  | 'tooLarge'
  | 'tooLong'
  | 'tooSlow'
  | 'foreign'
  | 'unreachable';

type BookCause = 'tooLarge' | 'noMoves' | 'variant' | 'noColour' | 'unattached';

export type DatabaseCause = 'damaged' | 'staleLog' | 'forbidden' | 'locked' | 'failingDisk' | 'newer';

export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    options?: ErrorOptions,
  ) {
    super(problem.kind, options);
  }
}

export function isFailure(error: unknown, ...kinds: Problem['kind'][]): boolean {
  return error instanceof Failure && kinds.includes(error.problem.kind);
}

/** The `code` of a system or library error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** SQLite says `SHMSIZE` when there is no room for the index of its log. */
const DISK_FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/;

const DATABASE_CAUSES: readonly [code: RegExp, cause: DatabaseCause][] = [
  [/^SQLITE_(CORRUPT|NOTADB)/, 'damaged'],
  [/^SQLITE_(CANTOPEN|READONLY|PERM)/, 'forbidden'],
  [/^SQLITE_BUSY/, 'locked'],
  [/^SQLITE_IOERR/, 'failingDisk'],
];

/** Nothing for a fault of the program's own. Storage can fail under any query, so it is recognised here. */
export function problemOf(error: unknown): Problem | undefined {
  if (error instanceof Failure) return error.problem;
  const code = errorCode(error) ?? '';
  if (DISK_FULL.test(code)) return { kind: 'diskFull' };
  const cause = DATABASE_CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return cause && { kind: 'badDatabase', cause };
}
