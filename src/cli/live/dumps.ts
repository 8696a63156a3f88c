import type { Game } from '../../games/game.js';
import type { DumpClient } from '../../sites/lichess/dumps.js';
import { checkGames } from './games.js';
import { assume, needed, type Probes } from './probes.js';

/** Some hundreds of games, out of tens of gigabytes. */
const SAMPLE_BYTES = 200_000;

export async function probeDumps(probes: Probes, client: DumpClient): Promise<void> {
  let listed: string | undefined;
  let served: string | undefined;
  await probes.run('list', async () => {
    listed = await client.newest();
    return `The newest is ${listed}.`;
  });
  await probes.run('HEAD', async () => {
    const etag = await client.currentEtag(needed(listed, 'it needs the list'));
    served = listed;
    assume(etag, 'It has no ETag, so a dump that changes during a download would go unnoticed.');
    assume(Number.isFinite(client.size), 'It has no Content-Length.');
    return `It has ${Math.round(client.size / 1e6).toLocaleString('en')} MB.`;
  });
  await probes.run('range', async () => {
    const resumes = await client.resumes(needed(served, 'it needs a dump'));
    assume(resumes, 'The range was not honoured, so a download that is cut would start again.');
    return 'A download that is cut can go on.';
  });
  await probes.run('games', async () => {
    const games: Game[] = [];
    for await (const more of client.games(needed(served, 'it needs a dump'), SAMPLE_BYTES))
      games.push(...more);
    assume(games.length > 0, 'Its start holds no game.');
    return checkGames(games);
  });
}
