import type { SiteGame } from '../../../db/games.js';
import { problemOf } from '../../base/problem.js';
import { playerId } from '../../games/game.js';
import { readChapters } from '../../games/pgn/readChapters.js';
import type { ExportSpan, LichessClient } from '../../sites/lichess/client.js';
import { counted } from '../../view/words.js';
import { checkGames, ifKnown, unusedName } from './games.js';
import { assume, needed, type Probes, TICKET, Untried } from './probes.js';

const GAMES = 10;

/** Returns whether the player was found. */
async function probeAccount(probes: Probes, client: LichessClient, name: string): Promise<boolean> {
  let isKnown = false;
  await probes.run('profile', async () => {
    const profile = await ifKnown(client.profile(name, TICKET), name);
    isKnown = true;
    return `${profile.name} is found, with ${profile.ownText.trim() ? 'a' : 'no'} text in which to look for a code.`;
  });
  await probes.run('unknown name', async () => {
    const unused = unusedName();
    const barred = await client.barredAmong([playerId(name), unused], TICKET);
    assume(barred.includes(unused), 'A name that nobody has is listed as a player.');
    return 'It is left out of a list of players.';
  });
  return isKnown;
}

async function probeGames(probes: Probes, client: LichessClient, name: string | undefined): Promise<void> {
  const exported = async (span: ExportSpan): Promise<SiteGame[]> => {
    const games: SiteGame[] = [];
    await client.exportGames(needed(name, 'it needs a player'), span, TICKET, (more) => games.push(...more));
    probes.assumeAllRead();
    return games;
  };
  let latest: SiteGame[] = [];
  await probes.run('games', async () => {
    const games = await exported({ max: GAMES });
    if (games.length === 0) throw new Untried(`${name} has no games there`);
    assume(games.length <= GAMES, `${games.length} games came, where ${GAMES} were asked for.`);
    const isNewestFirst = games.slice(1).every(({ playedAtMs }, i) => playedAtMs <= games[i].playedAtMs);
    assume(isNewestFirst, 'The games do not come newest first.');
    const found = checkGames(games, name);
    latest = games;
    return found;
  });
  await probes.run('games by time', async () => {
    const [untilMs, sinceMs] = new Set(latest.map(({ playedAtMs }) => playedAtMs));
    const games = await exported({ sinceMs: needed(sinceMs, 'it needs two games'), untilMs, max: GAMES });
    const times = games.map(({ playedAtMs }) => playedAtMs);
    assume(times.includes(sinceMs), 'The game that began at "since" is left out.');
    assume(
      times.every((atMs) => atMs >= sinceMs && atMs < untilMs),
      'A game came that began before "since", or not before "until".',
    );
    return '"since" takes in the game that began then, and "until" leaves it out.';
  });
  await probes.run('game by id', async () => {
    const wanted = needed(
      latest.find(({ ending }) => ending !== 'ongoing' && ending !== 'unplayed'),
      'it needs a finished game',
    );
    const games: SiteGame[] = [];
    await client.exportByIds([wanted.id], TICKET, (more) => games.push(...more));
    probes.assumeAllRead();
    const isSame =
      games.length === 1 && games[0].id === wanted.id && `${games[0].moves}` === `${wanted.moves}`;
    assume(isSame, `Game ${wanted.id} did not come back as it was in the list.`);
    return `Game ${wanted.id} is the same as in the list.`;
  });
}

/** Returns the chapters' ids. */
function checkChapters(bytes: Uint8Array): string[] {
  const chapters = [...readChapters('The study', Buffer.from(bytes).toString())];
  assume(chapters.length > 0, 'It holds no chapter in PGN.');
  return chapters.map(({ tags }) => {
    assume(/^(white|black)$/i.test(tags.Orientation ?? ''), 'A chapter has no Orientation tag.');
    const id = /study\/\w{8}\/(\w{8})/.exec(tags.ChapterURL ?? tags.Site ?? '')?.[1];
    assume(id, 'A chapter does not give its address.');
    return id;
  });
}

/** A study's owner may keep it from being exported. */
function ifShared<T>(request: Promise<T>): Promise<T> {
  return request.catch((error: unknown) => {
    const problem = problemOf(error);
    if (problem?.kind === 'studyRefused' && problem.cause === 'private')
      throw new Untried('that study is not shared, so name a public one with --study');
    throw error;
  });
}

async function probeStudy(probes: Probes, client: LichessClient, id: string | undefined): Promise<void> {
  const study = (): string => needed(id, 'no public study was found, so name one with --study');
  let stamp: string | null = null;
  let chapterId: string | undefined;
  await probes.run('study HEAD', async () => {
    stamp = await ifShared(client.studyModified(study(), TICKET));
    assume(stamp, 'It has no Last-Modified, so every look at a followed study would download it.');
    return `Study ${id} last changed on ${stamp}.`;
  });
  await probes.run('study', async () => {
    const { bytes, lastModified } = await ifShared(client.study(study(), [], TICKET));
    const ids = checkChapters(bytes);
    [chapterId] = ids;
    assume(
      !stamp || !lastModified || stamp === lastModified,
      `Its Last-Modified is ${lastModified}, and that of the HEAD was ${stamp}.`,
    );
    return `${counted(ids.length, 'chapter')} read, each with its address and the side that it faces.`;
  });
  await probes.run('chapter', async () => {
    const wanted = needed(chapterId, 'it needs a study');
    const { bytes } = await client.study(study(), [wanted], TICKET);
    assume(checkChapters(bytes).join() === wanted, `It is not chapter ${wanted} alone.`);
    return `Chapter ${wanted} comes alone.`;
  });
}

/** Without `studyId`, one of the player's public studies is tried. */
export async function probeLichess(
  probes: Probes,
  client: LichessClient,
  name: string,
  studyId: string | undefined,
): Promise<void> {
  const isKnown = await probeAccount(probes, client, name);
  await probeGames(probes, client, isKnown ? name : undefined);
  const mayAsk = isKnown && studyId === undefined && !probes.isBusy;
  // The bot itself never lists studies, so a failure here is none of its own.
  const found = mayAsk ? await client.firstStudyBy(name, TICKET).catch(() => undefined) : undefined;
  await probeStudy(probes, client, studyId ?? found);
}
