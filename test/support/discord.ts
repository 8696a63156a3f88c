import { expect, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { commandFaults, messageFaults } from './discordRules.js';
import { sendJson, serve } from './http.js';

export const TOKEN = 'stand-in.bot.token';
export const GUILD = '200000000000000001';
export const CHANNEL = '300000000000000001';
/** The bot may not attach files here. */
export const TEXT_ONLY_CHANNEL = '300000000000000002';
export const MANAGE_SERVER = '32';

const APP = '100000000000000001';
const BOT = { id: APP, username: 'Tabiya', bot: true };
const POSTING = '52224';
const GUILDS_INTENT = 1;
const CHANNELS = [
  { id: CHANNEL, type: 0, name: 'chess', permission_overwrites: [] },
  {
    id: TEXT_ONLY_CHANNEL,
    type: 0,
    name: 'plain',
    permission_overwrites: [{ id: GUILD, type: 0, allow: '0', deny: '32768' }],
  },
];

async function readMessage({ request, body }) {
  if (!request.headers['content-type']?.startsWith('multipart/'))
    return { payload: JSON.parse(body), files: [] };
  const form = await new Response(body, {
    headers: { 'content-type': request.headers['content-type'] },
  }).formData();
  const uploads = [...form].filter(([name]) => name.startsWith('files['));
  const files = await Promise.all(
    uploads.map(async ([, file]) => ({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()) })),
  );
  return { payload: JSON.parse(form.get('payload_json')), files };
}

function wordsOf({ content = '', embeds = [] }) {
  return [content, ...embeds.flatMap(({ title, description, footer }) => [title, description, footer?.text])]
    .filter(Boolean)
    .join('\n');
}

/** Discord's REST API and gateway on loopback. Whatever it refuses for the bot's own fault is listed in `violations`. */
export async function startDiscord() {
  const discord = { commands: [], registrations: 0, posts: [], violations: [], channelErrors: new Map() };
  const interactions = new Map();
  let socket = null;
  let sequence = 0;
  let serial = 0n;
  const newId = () => String(900000000000000000n + serial++);
  const dispatch = (t, d) => socket.send(JSON.stringify({ op: 0, t, s: ++sequence, d }));

  function refuse(response, status, code, violation) {
    if (violation) discord.violations.push(violation);
    sendJson(response, status, { code, message: violation ?? 'refused' });
  }

  async function accept(exchange, into) {
    const { payload, files } = await readMessage(exchange);
    const faults = messageFaults(payload, files);
    if (faults.length > 0) return refuse(exchange.response, 400, 50035, faults.join(', '));
    if (payload.allowed_mentions?.parse?.length !== 0) discord.violations.push('a message that could ping');
    into.push({ ...payload, files, words: wordsOf(payload) });
    sendJson(exchange.response, 200, { id: newId(), channel_id: CHANNEL });
  }

  function acknowledge({ response, body }, interaction) {
    if (interaction.isExpired) return refuse(response, 404, 10062);
    if (performance.now() - interaction.sentAt > 3000)
      return refuse(response, 404, 10062, 'no answer in three seconds');
    if (interaction.callback) return refuse(response, 400, 40060, 'acknowledged twice');
    interaction.callback = JSON.parse(body);
    response.writeHead(204).end();
  }

  const server = await serve(async (exchange) => {
    const { request, response, url, body } = exchange;
    const [area, id, token] = url.pathname.replace('/api/v10/', '').split('/');
    if (area === 'interactions') return acknowledge(exchange, interactions.get(token));
    if (area === 'webhooks') {
      const interaction = interactions.get(token);
      if (performance.now() - interaction?.sentAt > 15 * 60_000)
        return refuse(response, 401, 50027, 'an edit after 15 minutes');
      return interaction?.callback
        ? accept(exchange, interaction.edits)
        : refuse(response, 404, 10015, 'an edit before the deferral');
    }
    if (request.headers.authorization !== `Bot ${TOKEN}`) return refuse(response, 401, 0);
    if (area === 'gateway') {
      const limit = { total: 1000, remaining: 1000, reset_after: 1000, max_concurrency: 1 };
      return sendJson(response, 200, {
        url: server.url.replace('http', 'ws'),
        shards: 1,
        session_start_limit: limit,
      });
    }
    if (area === 'applications' && request.method === 'PUT') {
      const faults = commandFaults(JSON.parse(body));
      if (faults.length > 0) return refuse(response, 400, 50035, faults.join(', '));
      discord.commands = JSON.parse(body);
      discord.registrations++;
      return sendJson(response, 200, discord.commands);
    }
    if (area === 'channels' && discord.channelErrors.has(id))
      return refuse(response, 403, discord.channelErrors.get(id));
    if (area === 'channels' && id === CHANNEL && request.method === 'POST')
      return accept(exchange, discord.posts);
    refuse(response, 404, 0, `unknown route ${request.method} ${url.pathname}`);
  });

  const gateway = new WebSocketServer({ server: server.server });
  gateway.on('connection', (connection) => {
    socket = connection;
    connection.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
    connection.on('message', (frame) => {
      const { op, d } = JSON.parse(frame);
      if (op === 1) connection.send(JSON.stringify({ op: 11 }));
      if (op !== 2) return;
      if (d.token !== TOKEN) return connection.close(4004);
      if (d.intents !== GUILDS_INTENT) return connection.close(4014);
      const resume = { session_id: 'one', resume_gateway_url: server.url.replace('http', 'ws') };
      dispatch('READY', {
        user: BOT,
        application: { id: APP },
        guilds: [{ id: GUILD, unavailable: true }],
        ...resume,
      });
      dispatch('GUILD_CREATE', {
        id: GUILD,
        channels: CHANNELS,
        roles: [{ id: GUILD, permissions: POSTING }],
        members: [{ user: BOT, roles: [] }],
      });
    });
  });

  function interact(
    type,
    data,
    { user = '400000000000000001', permissions = '0', isExpired = false, isDirect = false } = {},
    more = {},
  ) {
    const id = newId();
    const interaction = { sentAt: performance.now(), isExpired, edits: [] };
    interactions.set(`secret-${id}`, interaction);
    const caller = { id: user, username: 'member' };
    dispatch('INTERACTION_CREATE', {
      ...{ id, type, data, token: `secret-${id}`, application_id: APP, app_permissions: POSTING },
      ...{ entitlements: [], authorizing_integration_owners: { 0: GUILD }, ...more },
      ...(isDirect
        ? { user: caller, channel: { id: newId(), type: 1 } }
        : { guild_id: GUILD, channel: CHANNELS[0], member: { user: caller, roles: [], permissions } }),
    });
    return interaction;
  }

  function commandData(name, values) {
    const command = discord.commands.find((each) => each.name === name);
    const options = Object.entries(values).map(([key, value]) => ({
      name: key,
      value,
      type: command.options.find((each) => each.name === key).type,
    }));
    const channels = Object.fromEntries(CHANNELS.map((channel) => [channel.id, channel]));
    return { id: newId(), type: 1, name, options, resolved: { channels } };
  }

  /** Progress ends in an ellipsis; the first edit that does not is the reply. */
  async function replyTo(interaction) {
    const isReply = ({ content }) => !content?.endsWith('…');
    await vi.waitFor(() => expect(interaction.edits.some(isReply), discord.violations.join()).toBe(true), {
      timeout: 30_000,
      interval: 20,
    });
    const progress = interaction.edits.filter((edit) => !isReply(edit)).map(({ content }) => content);
    return {
      ...interaction.edits.find(isReply),
      progress,
      isPrivate: interaction.callback.data?.flags === 64,
      interaction,
    };
  }

  return Object.assign(discord, {
    apiUrl: `${server.url}/api`,
    send: (name, values = {}, caller = {}) => interact(2, commandData(name, values), caller),
    run: (name, values = {}, caller = {}) => replyTo(discord.send(name, values, caller)),
    revokeToken: () => socket.close(4004),
    press(message, label, caller = {}) {
      const { custom_id } = message.components
        .flatMap((row) => row.components)
        .find((button) => button.label === label);
      return replyTo(
        interact(3, { custom_id, component_type: 2 }, caller, {
          message: { id: newId(), channel_id: CHANNEL },
        }),
      );
    },
    async complete(name, values) {
      const data = commandData(name, values);
      const interaction = interact(4, {
        ...data,
        options: data.options.map((option) => ({ ...option, focused: true })),
      });
      await vi.waitFor(() => expect(interaction.callback?.type).toBe(8), { timeout: 5000 });
      const { choices } = interaction.callback.data;
      if (choices.length > 25 || choices.some(({ name, value }) => name.length > 100 || value.length > 100))
        discord.violations.push('choices too long');
      return choices;
    },
    close() {
      for (const client of gateway.clients) client.terminate();
      return server.close();
    },
  });
}
