import { type Format, textOf } from '../../games/read.js';
import type { Bytes } from '../../games/unpack.js';
import type { Corpus } from '../corpus/corpus.js';
import type { Digest } from '../corpus/digest.js';
import type { Member } from './crew.js';
import type { Piece } from './hand.js';

/** Pieces on their way to each member, so that none stands idle while this thread unpacks. */
const PIECES_AHEAD = 3;
/** About half a megabyte, so that the threads seldom have to wake each other. */
const TEXTS_A_PIECE = 5;

/** The end of one game and the start of the next, and how much of that belongs to the first. */
const SEAMS: Record<Format, readonly [seam: string, length: number][]> = {
  pgn: [
    ['\n\n[Event ', 2],
    ['\r\n\r\n[Event ', 4],
  ],
  json: [['}\n{"', 2]],
};

/** The cuts depend on the file alone, so any number of workers sees the same pieces. */
async function* piecesOf(source: Bytes): AsyncGenerator<Piece> {
  let last: { format: Format; texts: string[] } | undefined;
  for await (const { format, text } of textOf(source)) {
    last ??= { format, texts: [] };
    if (last.texts.length < TEXTS_A_PIECE) {
      last.texts.push(text);
      continue;
    }
    // The decoder has mostly cut between games already.
    const isCutWell = format === 'pgn' && last.texts.at(-1)?.endsWith('\n\n') && text.startsWith('[Event ');
    const seam = SEAMS[format].find(([between]) => text.includes(between));
    const cut = isCutWell ? 0 : seam && text.indexOf(seam[0]) + seam[1];
    yield { format, texts: [...last.texts, text.slice(0, cut ?? 0)], isWhole: cut !== undefined };
    last = { format, texts: [text.slice(cut ?? 0)] };
  }
  if (last) yield { ...last, isWhole: true };
}

/** This thread unpacks and keeps the table, in the file's order; the crew parses and tallies the clocks. */
export async function readWith(
  crew: readonly Member[],
  corpus: Corpus,
  name: string,
  source: Bytes,
): Promise<void> {
  const underWay: [Member, Promise<Digest>][] = [];
  const takeOldest = async (): Promise<void> => {
    const [[member, digest]] = underWay.splice(0, 1);
    // A thread that has failed says so again at its next call.
    member.call('settle', corpus.take(name, await digest)).catch(() => {});
  };
  let bound: Member | undefined;
  for await (const piece of piecesOf(source)) {
    const member = bound ?? crew.reduce((least, each) => (each.backlog < least.backlog ? each : least));
    const digest = member.call('digest', piece, corpus.filter);
    digest.catch(() => {});
    underWay.push([member, digest]);
    bound = piece.isWhole ? undefined : member;
    if (underWay.length > PIECES_AHEAD * (crew.length > 1 ? crew.length : 0)) await takeOldest();
  }
  while (underWay.length > 0) await takeOldest();
}

export async function gatherClocks(crew: readonly Member[], corpus: Corpus): Promise<void> {
  for (const sums of await Promise.all(crew.map((member) => member.call('handOverClocks'))))
    corpus.clocks.merge(sums);
}
