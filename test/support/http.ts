import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** An HTTP server on loopback. The handler gets the parsed address and the whole body. */
export async function serve(handle) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    await handle({ request, response, body, url: new URL(request.url, 'http://127.0.0.1') });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

export function sendJson(response, status, json) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
}

/**
 * A stand-in as it would be after a change at the real service. `change` gets each request, as 'GET /path?query',
 * and its reply, as { status, headers, body }, which it may alter.
 */
export async function serveChanged(url, change) {
  const { origin, pathname } = new URL(url);
  const server = await serve(async ({ request, response, body }) => {
    const headers = { ...request.headers, 'accept-encoding': 'identity' };
    const [answer] = await once(
      send(origin + request.url, { method: request.method, headers }).end(body),
      'response',
    );
    const reply = {
      status: answer.statusCode,
      headers: { ...answer.headers },
      body: (await buffer(answer)).toString('latin1'),
    };
    change(`${request.method} ${request.url}`, reply);
    if (request.method !== 'HEAD') delete reply.headers['content-length'];
    response.writeHead(reply.status, reply.headers).end(reply.body, 'latin1');
  });
  return { ...server, url: server.url + pathname.replace(/\/$/, '') };
}
