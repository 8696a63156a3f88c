import type { Attachment } from 'discord.js';
import { Agent, request } from 'undici';
import type { BookSource } from '../app/book/thread/imports.js';
import type { Services } from '../app/runtime/services.js';
import { withTimeLimit } from '../base/abort.js';
import { errorCode, Failure, type FileCause } from '../base/problem.js';
import type { Window } from '../coach/player/window.js';
import type { Extract } from '../games/extract.js';
import { MAX_ATTACHMENT_BYTES, MAX_BOOK_FILE_BYTES } from '../games/limits.js';
import { userAgent } from '../sites/userAgent.js';
import { uploadProgressText } from '../view/replies/progress.js';
import type { Context } from './command.js';

const DISCORD_ORIGINS = ['https://cdn.discordapp.com', 'https://media.discordapp.net'];
const DOWNLOAD_LIMIT_MS = 60_000;

const dispatcher = new Agent({ maxResponseSize: MAX_ATTACHMENT_BYTES });

/** A host that stands in for Discord's API stands in for its file servers too. */
export function isDiscordAddress(url: string, apiUrl: string): boolean {
  return URL.canParse(url) && [...DISCORD_ORIGINS, new URL(apiUrl).origin].includes(new URL(url).origin);
}

function refusal({ name }: Attachment, cause: FileCause, error?: unknown): Failure {
  return new Failure({ kind: 'unreadableFile', path: name, cause }, { cause: error });
}

/** Redirects are not followed, since they could lead anywhere. */
async function download(attachment: Attachment, signal: AbortSignal): Promise<ArrayBuffer> {
  try {
    const headers = { 'user-agent': userAgent(undefined) };
    const { statusCode, body } = await request(attachment.url, { dispatcher, headers, signal });
    if (statusCode === 200) return await body.arrayBuffer();
    await body.dump();
  } catch (error) {
    signal.throwIfAborted();
    const isTooLarge = errorCode(error) === 'UND_ERR_RES_EXCEEDED_MAX_SIZE';
    throw refusal(attachment, isTooLarge ? 'tooLarge' : 'unreachable', error);
  }
  throw refusal(attachment, 'unreachable');
}

/** Refuses at once what would not be fetched, and returns the way to fetch it. */
function downloaderOf({ settings, signal }: Services, attachment: Attachment): () => Promise<ArrayBuffer> {
  if (!isDiscordAddress(attachment.url, settings.DISCORD_API_URL)) throw refusal(attachment, 'foreign');
  if (attachment.size > MAX_ATTACHMENT_BYTES) throw refusal(attachment, 'tooLarge');
  const limit = { ms: DOWNLOAD_LIMIT_MS, reason: refusal(attachment, 'unreachable'), outer: signal };
  return () => withTimeLimit(limit, (limited) => download(attachment, limited));
}

/** The player's games in the file, as far as the window covers them. */
export function readAttachment(
  { services, showProgress }: Context,
  attachment: Attachment,
  player: string | undefined,
  window: Window,
): Promise<Extract> {
  const { uploads, owner, signal } = services;
  const fetchBytes = downloaderOf(services, attachment);
  const start = (): Promise<ArrayBuffer> => {
    showProgress(uploadProgressText());
    return fetchBytes();
  };
  return uploads.read(
    { fileName: attachment.name, download: start, player, window },
    { priority: 'command', owner, signal, onPlace: (place) => showProgress(uploadProgressText(place)) },
  );
}

/** Refuses at once what would not be read, and returns the way to fetch it. */
export function attachedBook({ services }: Context, attachment: Attachment): () => Promise<BookSource> {
  const { name, size } = attachment;
  if (size > MAX_BOOK_FILE_BYTES) throw new Failure({ kind: 'unusableBook', name, cause: 'tooLarge' });
  const fetchBytes = downloaderOf(services, attachment);
  return async () => ({ name, bytes: new Uint8Array(await fetchBytes()) });
}
