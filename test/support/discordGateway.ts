import { WebSocketServer } from 'ws';

const GUILDS_INTENT = 1;

/** Discord's gateway. Events sent while the socket is down are replayed on a resume. */
export function startGateway(server, { token, ready, guilds }) {
  const url = server.url.replace('http', 'ws');
  const sockets = new WebSocketServer({ server: server.server });
  const counts = { identifies: 0, resumes: 0 };
  let socket = null;
  let events = [];

  function dispatch(t, d) {
    events.push(JSON.stringify({ op: 0, t, s: events.length + 1, d }));
    socket?.send(events.at(-1));
  }

  function identify(connection, { intents }) {
    if (intents !== GUILDS_INTENT) return connection.close(4014);
    counts.identifies++;
    [socket, events] = [connection, []];
    const stubs = guilds().map(({ id }) => ({ id, unavailable: true }));
    dispatch('READY', { ...ready, guilds: stubs, session_id: 'one', resume_gateway_url: url });
    for (const guild of guilds()) dispatch('GUILD_CREATE', guild);
  }

  function resume(connection, { seq }) {
    counts.resumes++;
    socket = connection;
    for (const event of events.slice(seq)) socket.send(event);
    dispatch('RESUMED', {});
  }

  sockets.on('connection', (connection) => {
    connection.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    connection.on('message', (frame) => {
      const { op, d } = JSON.parse(frame);
      if (op === 1) connection.send(JSON.stringify({ op: 11 }));
      else if (d?.token !== token) connection.close(4004);
      else if (op === 2) identify(connection, d);
      else if (op === 6) resume(connection, d);
    });
  });

  return {
    url,
    counts,
    dispatch,
    /** Without a code, the line just goes dead. */
    drop(code = undefined) {
      if (code) socket.close(code);
      else socket.terminate();
      socket = null;
    },
    close() {
      for (const client of sockets.clients) client.terminate();
    },
  };
}
