import { dependencyFolder } from '../base/package.js';
import type { DatabaseCause, FileCause, Problem } from '../base/problem.js';
import { KEPT_CHANGES } from '../coach/repertoire/book/change.js';
import {
  MAX_BOOK_COMMENT_BYTES,
  MAX_BOOK_MOVES,
  MAX_BOOK_POSITIONS,
} from '../coach/repertoire/book/limits.js';
import { MAX_FOLLOWED_CHAPTERS } from '../coach/repertoire/book/study.js';
import {
  LATEST_DUE_DAYS,
  MAX_HOMEWORK_CHARACTERS,
  MAX_HOMEWORK_POSITIONS,
  MAX_OPEN_HOMEWORK,
} from '../coach/training/homework.js';
import {
  MAX_ATTACHMENT_BYTES,
  MAX_BOOK_FILE_BYTES,
  MAX_UNPACKED_BYTES,
  MAX_ZIP_BYTES,
  MAX_ZIP_FILES,
} from '../games/limits.js';
import { SITES } from '../games/sites.js';
import { MAX_BUTTON_PLIES } from './replies/lineButtons.js';
import { code, type RichText, rich, strong } from './reply.js';
import { CONTROL_NOTES, counted, duration, listed, shortened } from './words.js';

const FILE_ADVICE: Record<FileCause, string> = {
  missing: 'does not exist, so check the path',
  forbidden: 'may not be read by this user, so check its permissions',
  damaged: 'is damaged or cut short, so download it again',
  noGames: 'holds no games, so choose a PGN file or an export from Lichess or Chess.com',
  oversized: `unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB, far more than games would, so give a smaller part of it`,
  encrypted: 'has a password, or is packed in an unusual way, so unzip it and give the PGN files',
  crowded: `is a zip archive of over ${MAX_ZIP_BYTES / 1e6} MB or ${counted(MAX_ZIP_FILES, 'file')}, so unzip it and give a part`,
  database: 'is a ChessBase or Scid database, so export its games as PGN',
  otherArchive: 'is an archive of another kind than zip, gzip or zstd, so unpack it first',
  tooLarge: `is too large, so attach up to ${MAX_ATTACHMENT_BYTES / 1e6} MB of your latest games`,
  tooLong: 'has games far longer than people play, so attach only real ones',
  tooSlow: 'takes too long to read, so attach only your latest games',
  foreign: "is not on Discord's own servers, so attach the file itself",
  unreachable: 'could not be fetched from Discord, so attach it again',
};

const BOOK_ADVICE = {
  tooLarge: `is more than a book holds (${counted(MAX_BOOK_POSITIONS, 'position')}, ${counted(MAX_BOOK_MOVES, 'move')} or ${MAX_BOOK_COMMENT_BYTES / 1e6} MB of comments, from a file of ${MAX_BOOK_FILE_BYTES / 1e6} MB), so bring a part of it`,
  noMoves: 'has no moves that can be read, so choose a PGN file',
  variant: 'is for a variant, so choose a repertoire of standard chess',
  unattached:
    'has no move for that colour in a line from the start or from your book, so nothing was changed',
  noColour: 'could be for either colour, so say which with the colour option',
};

const BOOK_OPTIONS_ADVICE = {
  several:
    'That asks for several changes at once, so give only one of build, file, study, add, off and remove',
  replace: 'The replace option belongs to a file or a study, so give one of those too, or leave it out',
  clash: 'The clash option belongs to a line to add, so give one too, or leave it out',
};

const HOMEWORK_ADVICE = {
  noMove: 'That has no move for that colour, so check the colour',
  tooLarge: `Homework holds ${MAX_HOMEWORK_POSITIONS} positions or ${MAX_HOMEWORK_CHARACTERS / 1000} KB at most, so set a part of it, with the option chapters`,
  tooMany: `There are ${MAX_OPEN_HOMEWORK} pieces of homework for them already, so cancel one first`,
  severalSources:
    'Homework is one line, study, file, course, game or number of exercises, so give only one of them',
  noSource:
    'A date, a note or a colour belongs to homework, so give a line, a study, a file, a course, a game or exercises too',
  tooDeep: `A course or a game starts by move ${MAX_BUTTON_PLIES / 2}, so give fewer moves`,
  noChapters: 'Chapters are parts of a study or a file, so give one of those too',
  noEngine: 'Exercises are made by Stockfish, which this bot runs without, so set a line or a game instead',
  searching: 'Stockfish is still working on that course, so ask again in a minute',
};

const MODEL_ADVICE = {
  missing: 'does not exist, so check the path',
  invalid: 'is not a whole Tabiya model, so build it again, or undo a refresh with tabiya model rollback',
  newer: 'was made by a newer Tabiya, so upgrade to use it',
};

const TALLIES_ADVICE = {
  ...MODEL_ADVICE,
  invalid: 'is not a whole file of tallies, so make it again with tabiya model tally',
  overlap: 'shares games with another of these files, so leave one out, or tally their games together',
  preset: 'was tallied with another preset, so give the same --preset',
};

const DATABASE_ADVICE: Record<DatabaseCause, string> = {
  damaged: 'is damaged or cut short, so restore a backup in an empty folder',
  staleLog: 'was restored beside the log of another database, so delete the -wal and -shm files next to it',
  forbidden: 'may not be opened and written, so check its permissions or point TABIYA_DATA_DIR elsewhere',
  locked: 'is locked by another program, so close that and try again',
  failingDisk: 'is on a disk that failed to read or write, so check the disk and its free space',
  newer: 'was written by a newer Tabiya, so upgrade to open it',
};

const DUMP_TROUBLE = {
  unreachable: 'could not be fetched',
  changed: 'changed during the download',
  damaged: 'is damaged',
};

function bindingAdvice(name: string): RichText {
  const folder = dependencyFolder(name);
  // resvg has nothing to build: its binary is an optional dependency.
  if (folder === undefined || name === '@resvg/resvg-js')
    return rich`install Tabiya again with ${code('--include=optional')} on this machine`;
  // Under npm 12, `npm rebuild` skips the script unless it is allowed, and each kind of install allows it differently.
  return rich`run ${code(`npm run install --prefix "${folder}"`)} to build it`;
}

/** One sentence that says what to do. */
export function problemSentence(problem: Problem): RichText {
  switch (problem.kind) {
    case 'invalidName':
      return rich`"${shortened(problem.typed, 40)}" cannot be a Lichess or Chess.com name, so copy the name from the player's profile page.`;
    case 'unknownAccount':
      return rich`${SITES[problem.site].name} has no player called ${strong(problem.name)}, so check the spelling.`;
    case 'closedAccount':
      return rich`The ${SITES[problem.site].name} account ${strong(problem.name)} is closed, so try another one.`;
    case 'siteBusy':
      return rich`${SITES[problem.site].name} is busy and has asked for a pause, so try again in a minute or two.`;
    case 'siteUnreachable':
      return rich`${SITES[problem.site].name} is not answering, so try again in a few minutes.`;
    case 'siteFault':
      return rich`${SITES[problem.site].name} answered with an internal error of its own, which usually passes, so try again later.`;
    case 'queueFull':
      return rich`Many people are waiting for ${SITES[problem.site].name} just now, so please try again in a few minutes.`;
    case 'notTextChannel':
      return rich`The weekly post needs an ordinary text channel, so pick one with the ${code('channel')} option.`;
    case 'linkFirst':
      return rich`The bot does not know your account yet, so use ${code('/link')} first.`;
    case 'illegalMove':
      return problem.meanings.length > 1
        ? rich`"${shortened(problem.typed, 20)}" could be ${listed(problem.meanings, 'disjunction')}, so type the one that you mean.`
        : rich`"${shortened(problem.typed, 20)}" is not a legal move here, so check the board and type one such as ${code('Nf3')}.`;
    case 'unusableBook':
      return rich`${shortened(problem.name, 80)} ${BOOK_ADVICE[problem.cause]}${problem.detail ? ` (${problem.detail})` : ''}.`;
    case 'bookOptions':
      return rich`${BOOK_OPTIONS_ADVICE[problem.cause]}. Nothing was changed.`;
    case 'changeGone':
      return rich`That change has been undone already, or is no longer among the last ${KEPT_CHANGES}, so open ${code('/book')} for the latest.`;
    case 'tooManyChapters':
      return rich`That makes more than ${MAX_FOLLOWED_CHAPTERS} chapters of one study, so give the link of the whole study.`;
    case 'badLine':
      return rich`"${shortened(problem.typed, 40)}" is not a line from the first move${problem.detail ? ` (${problem.detail})` : ''}, so type one such as ${code('1. e4 e5 2. Nf3')}.`;
    case 'coachOnly':
      return rich`That is for this server's coaches: those with Manage Server, or the role chosen in ${code('/setup')}.`;
    case 'everyoneAsCoach':
      return rich`That would show every student to the whole server, so choose a role that only coaches have.`;
    case 'notInClass':
      return rich`That is nobody in this server's class. Students join it themselves, with ${code('/class')}.`;
    case 'homeworkGone':
      return rich`That homework has ended or was cancelled.`;
    case 'lessonGone':
      return rich`That lesson is no longer kept. A coach finds this week's in ${code('/class')}.`;
    case 'noPuzzle':
      return rich`There is no position of the week yet. The weekly post takes one from the games of those on the leaderboard.`;
    case 'remindedAlready':
      return rich`That homework has had its one reminder.`;
    case 'noSuchChapter':
      return rich`No chapter with lines matches "${shortened(problem.typed, 40)}", so choose from ${shortened(problem.chapters.join(', '), 600)}.`;
    case 'courseGone':
      return rich`That course is no longer kept. Press Learn this opening under ${code('/opening')} for a new one.`;
    case 'sparringGone':
      return rich`I have no such game of yours. Start one with ${code('/play')}.`;
    case 'unknownChapter':
      return problem.hasChapters
        ? rich`Your book has no chapter called ${code(problem.typed)}. Pick one from the list that comes as you type.`
        : rich`I know no chapters of your book. Their names come with a file or study that you give to ${code('/book')}, so bring yours again, or use the ${code('opening')} option.`;
    case 'taskGone':
      return rich`That was for an earlier week, so open ${code('/week')} for this one.`;
    case 'puzzleGone':
      return rich`That position is no longer kept, so try the latest post's.`;
    case 'badDueDate':
      return rich`"${shortened(problem.typed, 40)}" is not a day in the next ${LATEST_DUE_DAYS}, so give ${code('today')}, ${code('tomorrow')}, a weekday such as ${code('Thursday')}, or a date as ${code('YYYY-MM-DD')}.`;
    case 'unusableHomework':
      return rich`${HOMEWORK_ADVICE[problem.cause]}.`;
    case 'prepExpired':
      return rich`That preparation has expired, or a newer one has taken its place, so ask for ${code('/prep')} again.`;
    case 'notInBook':
      return rich`Your book does not have that line's last move, so check the line and the colour.`;
    case 'colourNeeded':
      return rich`That needs a colour, so pick one with the ${code('colour')} option.`;
    case 'badStudyLink':
      return rich`That is not the link of one Lichess study or of its chapters, so copy one such as ${code('lichess.org/study/abcd1234')}.`;
    case 'studyRefused':
      return problem.cause === 'private'
        ? rich`Lichess does not give out that study, so make it public or unlisted with sharing allowed, or attach its PGN.`
        : rich`Lichess has no study or chapter at that link, so check that it has not been deleted, and copy the link again.`;
    case 'unknownTimeZone':
      return rich`"${shortened(problem.typed, 40)}" is not a time zone, so type a large city near you and pick from the list.`;
    case 'cooldown':
      return rich`That is a lot at once, so please wait ${duration(problem.waitMs)}.`;
    case 'stillWorking':
      return rich`Your earlier commands are still running, so please wait for their replies.`;
    case 'botBusy':
      return rich`The bot is very busy, so please try again in a minute.`;
    case 'restarting':
      return rich`The bot is restarting, so please ask again in a minute.`;
    case 'notYourButton':
      return rich`That button belongs to the person who asked, so run the command yourself.`;
    case 'commandGone':
      return rich`That command is gone, so pick another from the list.`;
    case 'unexpected':
      return rich`Something went wrong on the bot's side, so try again, and tell its host if it keeps happening.`;
    case 'pastDeadline':
      return rich`That took longer than Discord waits for a reply, so please ask again later.`;
    case 'cancelled':
      return rich`This was cancelled.`;
    case 'uploadsBusy':
      return rich`Many files are waiting to be read just now, so please attach yours again in a few minutes.`;
    case 'diskFull':
      return rich`The bot's disk is full, so nothing can be stored until its host frees some space.`;
    case 'botNotInServer':
      return rich`This server has added the bot's commands but not the bot, which a leaderboard, a class or a round needs, so ask an admin to add it with the invite link from its host.`;
    case 'nameOnBothSites':
      return rich`One member is ${strong(problem.name)} on Lichess and another on Chess.com, so give the ${code('site')} too.`;
    case 'ownOpponent':
      return rich`${strong(shortened(problem.name, 60))} would be both players, so give your own name as the ${code('username')}, or use ${code('/link')}.`;
    case 'missingBinding':
      return rich`The native part of ${problem.name} is missing or was built for another Node, so ${bindingAdvice(problem.name)}.`;
    case 'damagedLock':
      return rich`${problem.path} is damaged, so delete it: it holds nothing.`;
    case 'nothingToBackUp':
      return rich`${problem.path} holds no database, so set ${code('TABIYA_DATA_DIR')} as the bot has it.`;
    case 'folderInUse':
      return rich`${problem.path} is not empty, so name a new folder.`;
    case 'alreadyRunning':
      return rich`Another Tabiya bot is using ${problem.path}, so stop it first, or set another ${code('TABIYA_DATA_DIR')}.`;
    case 'siteRefused':
      return problem.site === 'lichess'
        ? rich`Lichess refused to send the games, so ask the bot's host to set ${code('LICHESS_TOKEN')} and ${code('TABIYA_CONTACT')}.`
        : rich`Chess.com answers only bots that give a contact, so ask this one's host to set ${code('TABIYA_CONTACT')}.`;
    case 'siteTokenRejected':
      return rich`Lichess rejected the bot's token, so ask its host to renew or remove ${code('LICHESS_TOKEN')}.`;
    case 'notLinked':
      return rich`Give a ${code('username')} or a ${code('file')}, or save your account on that site once with ${code('/link')}.`;
    case 'unknownGame':
      return problem.site === 'lichess'
        ? rich`Lichess has no game at that address, so copy the link from the game's own page.`
        : rich`Chess.com gives games only by player, and sometimes hours late, so add the ${code('username')} of someone who played this one lately.`;
    case 'gameNotAmong':
      return rich`None of the latest ${counted(problem.games, 'game')} fits ${code(shortened(problem.typed, 40))}: give the opponent's name, the game's link, or a number, where 1 is the last game.`;
    case 'unreviewable':
      return problem.cause === 'irregular'
        ? rich`That game is a variant or starts from a set position, so pick a standard one.`
        : rich`That game was not played to a result, so ask when it is over or pick another.`;
    case 'unknownOpening':
      return problem.detail
        ? rich`In that line ${problem.detail}, so check the moves.`
        : rich`No opening matches "${shortened(problem.typed, 40)}", so try part of its name, an ECO code, or moves such as ${code('1. e4 c6')}.`;
    case 'unknownPosition':
      return problem.fault
        ? rich`That FEN cannot be read: ${problem.fault}.`
        : rich`No opening that I know leads to that position, so type its moves, such as ${code('1. e4 c6')}.`;
    case 'notInFile': {
      const names = listed(
        problem.likeliest.map((name) => `"${shortened(name, 60)}"`),
        'disjunction',
      );
      if (problem.hasGarbledNames)
        return rich`Names in this file look garbled, so save it as UTF-8 and ask again${names && `, or try ${names}`}.`;
      if (names === '')
        return rich`The games in this file have no players' names, so add White and Black tags to them.`;
      if (problem.name === undefined)
        return rich`This file has several players, so give one as the ${code('username')}, such as ${names}.`;
      return problem.isAmbiguous
        ? rich`${strong(shortened(problem.name, 60))} could be several people in this file, so say ${names}.`
        : rich`Nobody in this file is called ${strong(shortened(problem.name, 60))}, so try ${names}.`;
    }
    case 'tooFewGames': {
      const skips =
        problem.skipped > 0
          ? ` (${problem.skipped} more could not be used${problem.fault ? `; ${problem.fault}` : ''})`
          : '';
      return rich`${strong(problem.name)} has ${counted(problem.usable, 'finished standard game')} against people here${skips} and a report needs ${problem.needed}, so play a few more and ask again.`;
    }
    case 'tooFewClocks':
      if (problem.unknown)
        return rich`In ${counted(problem.unknown.games, 'game')} with times, ${CONTROL_NOTES[problem.unknown.cause]}, so give each its time control in seconds, as in ${code('[TimeControl "5400+30"]')}.`;
      return rich`${strong(problem.name)} has ${counted(problem.usable, 'game')} with clock times in any one time control, and a time profile needs ${problem.needed}. Play more timed games, or export them with clocks.`;
    case 'unreadableFile':
      return rich`${problem.path} ${FILE_ADVICE[problem.cause]}${problem.detail ? ` (${problem.detail})` : ''}.`;
    case 'notPuzzles':
      return rich`${problem.path} is not Lichess's puzzle file, whose first row names the columns PuzzleId, FEN, Moves, Rating and Themes.`;
    case 'unwritableFile':
      return ['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(problem.code)
        ? rich`${problem.path} could not be written because its disk is full, so free some space.`
        : rich`${problem.path} could not be written (${problem.code}), so check the folder and its permissions.`;
    case 'badModel':
      return rich`${problem.path} ${MODEL_ADVICE[problem.cause]}.`;
    case 'badTallies':
      return rich`${problem.path} ${TALLIES_ADVICE[problem.cause]}.`;
    case 'badModelState':
      return rich`${problem.path} is damaged or from a newer Tabiya, so upgrade, or delete it to go back to the default model.`;
    case 'badGuide':
      return rich`${problem.path} cannot be read at "${problem.entry}": ${problem.detail}.`;
    case 'nothingToRollBack':
      return rich`The default model is active, so there is no swap to undo.`;
    case 'engineFailed':
      return rich`The engine at ${problem.path} does not answer, so point ${code('STOCKFISH_PATH')} at a working Stockfish, or set it to "npm" or "off".`;
    case 'dumpFailed':
      return rich`Lichess's dump ${DUMP_TROUBLE[problem.cause]}, so the active model stays; try again later.`;
    case 'tooLittleToFit':
      return problem.preset === 'paper'
        ? rich`Too few players pass the paper's filters, so give Lichess's dumps from October 2015 to December 2016.`
        : rich`${counted(problem.games, 'usable game')} cannot make a model, so add files in which 20 or more players each have several games.`;
    case 'tooFewGamesForMoves':
      return rich`${counted(problem.games, 'usable game')} cannot teach the moves, so give ${counted(problem.needed, 'game')} or more.`;
    case 'badDatabase':
      return rich`${problem.path ?? "The bot's database"} ${DATABASE_ADVICE[problem.cause]}.`;
    case 'badSetting':
      return rich`Set ${code(problem.name)} to ${problem.expected}.`;
    case 'missingToken':
      return rich`Set ${code('DISCORD_TOKEN')} in the environment or in .env to the bot token from Discord's Developer Portal.`;
    case 'discordTokenRejected':
      return rich`Discord rejected ${code('DISCORD_TOKEN')}, so reset the token in the Developer Portal and copy the new one.`;
    case 'discordUnreachable':
      return rich`Discord is not answering, so check this machine's connection and start again.`;
    case 'serverOnly':
      return rich`Use this command in a server that has added the bot.`;
    case 'adminOnly':
      return rich`Ask someone with the Manage Server permission to do this.`;
    case 'roomGone':
      return rich`That is over. Start a new round with ${code('/drill together:True')}, or a game with ${code('/play together:True')}.`;
    case 'voteClosed':
      return rich`That position has closed, so your move was not counted.`;
    case 'noVotes':
      return rich`Nobody has voted yet, so choose a move first.`;
    case 'notInRound':
      return rich`You have given no answer in this round.`;
    case 'nothingToAsk':
      return rich`I have no position to ask about there, so try an earlier one or another opening.`;
    case 'hostOnly':
      return rich`That is for the host or a coach, or for anybody once nothing has happened for ${duration(problem.waitMs)}.`;
    case 'cannotPostHere':
      return rich`The bot needs ${listed(problem.missing)} in this channel, so ask an admin for that, or try another channel.`;
    case 'cannotPost':
      return rich`Give the bot ${listed(problem.missing)} in that channel, then run ${code('/setup')} again.`;
  }
}
