import type { Attachment } from 'discord.js';
import { request } from 'undici';
import { inSlices } from '../app/pacer.js';
import { MAX_ATTACHMENT_BYTES } from '../games/limits.js';
import { type GameBatches, readGames, readNamed } from '../games/read.js';
import type { Bytes } from '../games/unpack.js';
import { errorCode, Failure, type FileCause } from '../problem.js';
import { userAgent } from '../sites/userAgent.js';

const DISCORD_ORIGINS = ['https://cdn.discordapp.com', 'https://media.discordapp.net'];
const TIMEOUT_MS = 60_000;

const MAX_READING_MS = 120_000;

/** A host that stands in for Discord's API stands in for its file servers too. */
export function isDiscordAddress(url: string, apiUrl: string): boolean {
  return URL.canParse(url) && [...DISCORD_ORIGINS, new URL(apiUrl).origin].includes(new URL(url).origin);
}

function refusal({ name }: Attachment, cause: FileCause, error?: unknown): Failure {
  return new Failure({ kind: 'unreadableFile', path: name, cause }, { cause: error });
}

/** Redirects are not followed, since they could lead anywhere. */
async function* download(attachment: Attachment): Bytes {
  try {
    const { statusCode, body } = await request(attachment.url, {
      headers: { 'user-agent': userAgent(undefined) },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (statusCode !== 200) {
      await body.dump();
      throw refusal(attachment, 'unreachable');
    }
    let bytes = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > MAX_ATTACHMENT_BYTES) throw refusal(attachment, 'tooLarge');
      yield chunk;
    }
  } catch (error) {
    throw errorCode(error) === undefined ? error : refusal(attachment, 'unreachable', error);
  }
}

export async function* attachedGames(attachment: Attachment, apiUrl: string): GameBatches {
  if (!isDiscordAddress(attachment.url, apiUrl)) throw refusal(attachment, 'foreign');
  if (attachment.size > MAX_ATTACHMENT_BYTES) throw refusal(attachment, 'tooLarge');
  const deadlineMs = performance.now() + MAX_READING_MS;
  const pause = inSlices();
  for await (const games of readNamed(attachment.name, () =>
    readGames(download(attachment), { maxUnpackRatio: 0 }),
  )) {
    // A file can claim any game's id, so its games must not share stored evals with the sites' own.
    yield games.map((game) => ({ ...game, isUploaded: true }));
    if (performance.now() > deadlineMs) throw refusal(attachment, 'tooLarge');
    await pause();
  }
}
