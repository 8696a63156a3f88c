import type { SiteGame } from '../../../db/games.js';
import { isFailure } from '../../base/problem.js';
import { DAY_MS } from '../../base/time.js';
import { playerId } from '../../games/game.js';
import type { ChesscomClient } from '../../sites/chesscom/client.js';
import { monthMs } from '../../sites/chesscom/site.js';
import { counted } from '../../view/words.js';
import { checkGames, ifKnown, unusedName } from './games.js';
import { assume, needed, type Probes, TICKET, Untried } from './probes.js';

export async function probeChesscom(probes: Probes, client: ChesscomClient, name: string): Promise<void> {
  let id: string | undefined;
  let month: string | undefined;
  let etag: string | undefined;
  const player = (): string => needed(id, 'it needs a player, whom --chesscom can name');
  await probes.run('profile', async () => {
    const profile = await ifKnown(client.profile(name, TICKET), name);
    id = playerId(profile.name);
    return `${profile.name} is found.`;
  });
  await probes.run('unknown name', async () => {
    const profile = await client.profile(unusedName(), TICKET).catch((error: unknown) => {
      if (!isFailure(error, 'unknownAccount')) throw error;
    });
    assume(!profile, 'A name that nobody has gets a profile.');
    return 'It is told from a fault of the site.';
  });
  await probes.run('months', async () => {
    const list = await client.months(player(), null, TICKET);
    assume(typeof list === 'object', 'The player has a profile, but no list of months.');
    month = list.value.toSorted().at(-1);
    assume(list.etag, 'It has no ETag, so every sync would download it again.');
    etag = list.etag;
    return `${counted(list.value.length, 'month')} listed.`;
  });
  await probes.run('unchanged list', async () => {
    const again = await client.months(player(), needed(etag, 'it needs an ETag'), TICKET);
    assume(again === 'unchanged', 'The list was sent again, though the bot had given its ETag.');
    return 'It is not sent again.';
  });
  await probes.run('games', async () => {
    const games: SiteGame[] = [];
    const [owner, latest] = [player(), needed(month, 'it needs a month with games')];
    const fetched = await client.month(owner, latest, null, TICKET, (more) => games.push(...more));
    assume(typeof fetched === 'object', `${latest} is listed, but is not served.`);
    probes.assumeAllRead();
    if (games.length === 0) throw new Untried(`${name} has no games in ${latest}`);
    // A daily game may have begun months before it ended.
    const misfiled = games.find(
      ({ playedAtMs, speed }) =>
        playedAtMs > monthMs(latest, 1) + DAY_MS ||
        (speed !== 'correspondence' && playedAtMs < monthMs(latest) - DAY_MS),
    );
    assume(!misfiled, `Game ${misfiled?.id} was not played in ${latest}.`);
    return `${latest}: ${checkGames(games, owner)}`;
  });
}
