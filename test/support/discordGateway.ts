import { WebSocketServer } from 'ws';

const GUILDS_INTENT = 1;
const SHARDING_REQUIRED = 4011;

/** Discord's gateway. Events sent while a shard's socket is down are replayed on a resume. */
export function startGateway(server, { token, ready, guilds, shardCount, findMembers }) {
  const url = server.url.replace('http', 'ws');
  const sockets = new WebSocketServer({ server: server.server });
  const counts = { identifies: 0, resumes: 0 };
  const shards = [];

  /** Direct messages go to the first. */
  const shardOf = (guildId = 0) => Number((BigInt(guildId) >> 22n) % BigInt(shardCount()));

  function send(shard, t, d) {
    shard.events.push(JSON.stringify({ op: 0, t, s: shard.events.length + 1, d }));
    shard.socket?.send(shard.events.at(-1));
  }

  function identify(socket, { intents, shard: [id, count] }) {
    if (intents !== GUILDS_INTENT) return socket.close(4014);
    if (count < shardCount()) return socket.close(SHARDING_REQUIRED);
    counts.identifies++;
    shards[id] = { socket, events: [] };
    const own = guilds().filter((guild) => shardOf(guild.id) === id);
    const stubs = own.map((guild) => ({ id: guild.id, unavailable: true }));
    send(shards[id], 'READY', { ...ready, guilds: stubs, session_id: String(id), resume_gateway_url: url });
    for (const guild of own) send(shards[id], 'GUILD_CREATE', guild);
  }

  function resume(socket, { seq, session_id }) {
    counts.resumes++;
    const shard = Object.assign(shards[session_id], { socket });
    for (const event of shard.events.slice(seq)) socket.send(event);
    send(shard, 'RESUMED', {});
  }

  function sendMembers({ guild_id, nonce, ...request }) {
    const found = findMembers(request);
    const chunk = { guild_id, nonce, chunk_index: 0, chunk_count: 1, ...found };
    if (found) send(shards[shardOf(guild_id)], 'GUILD_MEMBERS_CHUNK', chunk);
  }

  sockets.on('connection', (connection) => {
    connection.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    connection.on('message', (frame) => {
      const { op, d } = JSON.parse(frame);
      if (op === 1) connection.send(JSON.stringify({ op: 11 }));
      else if (op === 8) sendMembers(d);
      else if (d?.token !== token) connection.close(4004);
      else if (op === 2) identify(connection, d);
      else if (op === 6) resume(connection, d);
    });
  });

  return {
    url,
    counts,
    shardOf,
    dispatch: (t, d) => send(shards[shardOf(t.startsWith('GUILD_') ? d.id : d.guild_id)], t, d),
    /** Without a code, the line just goes dead. */
    drop(code = undefined, id = 0) {
      if (code) shards[id].socket.close(code);
      else shards[id].socket.terminate();
      shards[id].socket = null;
    },
    close() {
      for (const client of sockets.clients) client.terminate();
    },
  };
}
