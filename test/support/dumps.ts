import { makeSans, pgn } from './games.js';
import { serve } from './http.js';

export const NEWEST_DUMP = 'lichess_db_standard_rated_2026-02.pgn.zst';

/** Games as a dump has them, cut after so many plies. */
export function dumpText(games, plies = 20) {
  const results = { white: '1-0', black: '0-1', draw: '1/2-1/2' };
  const clock = (seconds) => `{ [%clk ${new Date(1000 * seconds).toISOString().slice(12, 19)}] }`;
  return games
    .map(({ moves, clocks, players: { white, black }, result }) =>
      pgn(
        makeSans(moves.slice(0, plies)).map((san, ply) => `${san} ${clock(clocks[ply])}`),
        {
          White: white.name,
          Black: black.name,
          WhiteElo: white.rating,
          BlackElo: black.rating,
          Result: results[result],
          TimeControl: '180+2',
        },
      ),
    )
    .join('');
}

/** Lichess's database site on loopback. Its list points at the real host, which must not be followed. */
export async function startDumps(bytes) {
  const site = {
    bytes,
    ranges: [],
    /** For the next downloads: a status, { cutAfter } or { stallAfter }, in bytes. */
    faults: [],
    honoursRanges: true,
    tag: '"one"',
  };
  const server = await serve(({ request, response, url }) => {
    if (url.pathname === '/standard/list.txt') {
      const names = [NEWEST_DUMP, 'lichess_db_standard_rated_2026-01.pgn.zst'];
      return response.end(names.map((name) => `https://database.invalid/standard/${name}\n`).join(''));
    }
    if (url.pathname !== `/standard/${NEWEST_DUMP}`) return response.writeHead(404).end();
    if (request.method === 'HEAD')
      return response.writeHead(200, { etag: site.tag, 'content-length': site.bytes.length }).end();
    site.ranges.push(request.headers.range);
    const fault = site.faults.shift();
    if (typeof fault === 'number') return response.writeHead(fault).end();
    const from = site.honoursRanges ? Number(/\d+/.exec(request.headers.range ?? '0')[0]) : 0;
    const rest = site.bytes.subarray(from);
    const range = from > 0 && {
      'content-range': `bytes ${from}-${site.bytes.length - 1}/${site.bytes.length}`,
    };
    response.writeHead(range ? 206 : 200, { etag: site.tag, 'content-length': rest.length, ...range });
    if (!fault) return response.end(rest);
    response.write(rest.subarray(0, fault.cutAfter ?? fault.stallAfter), () => {
      if (fault.cutAfter) setTimeout(() => response.destroy(), 50);
    });
  });
  return Object.assign(site, { url: server.url, close: server.close });
}
