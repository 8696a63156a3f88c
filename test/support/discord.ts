import { startGateway } from './discordGateway.js';
import { commandFaults, drawingFaults, messageFaults, modalFaults } from './discordRules.js';
import { sendJson, serve } from './http.js';
import { until } from './until.js';

export const TOKEN = 'stand-in.bot.token';
export const GUILD = '200000000000000001';
export const CHANNEL = '300000000000000001';
/** The bot may not attach files here. */
export const TEXT_ONLY_CHANNEL = '300000000000000002';
export const OTHER_CHANNEL = '300000000000000003';
/** It has added the commands, but not the bot. */
export const GUILD_WITHOUT_BOT = '200000000000000009';
export const ADMIN = { permissions: '32' };
export const POSTING = 52_224;
export const READ_HISTORY = 65_536;

export const member = (n) => ({ user: String(400000000000000000n + BigInt(n)) });

const APP = '100000000000000001';
const BOT = { id: APP, username: 'Tabiya', bot: true };
const DISCORD_EPOCH_MS = 1_420_070_400_000;
const NONCE_LIFE_MS = 3 * 60_000;
const REQUESTS_A_SECOND = 50;

export function guildWith(id, channelIds, permissions = POSTING + READ_HISTORY) {
  const overwrites = (channel) =>
    channel === TEXT_ONLY_CHANNEL ? [{ id, type: 0, allow: '0', deny: '32768' }] : [];
  return {
    id,
    channels: channelIds.map((each) => ({
      id: each,
      guild_id: id,
      type: 0,
      name: 'chess',
      permission_overwrites: overwrites(each),
    })),
    roles: [{ id, permissions: String(permissions) }],
    members: [{ user: BOT, roles: [] }],
  };
}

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

export const isDraft = ({ words }) =>
  /More are on their way|(been through.*|it found); this reply will be updated/.test(words);

export const buttonsOf = (message) => message.components.flatMap((row) => row.components);

/** Discord's REST API and gateway on loopback. Whatever it refuses for the bot's own fault is listed in `violations`. */
export async function startDiscord() {
  const discord = {
    guilds: [guildWith(GUILD, [CHANNEL, TEXT_ONLY_CHANNEL, OTHER_CHANNEL])],
    commands: [],
    registrations: 0,
    downloads: 0,
    posts: [],
    violations: [],
    departed: new Set(),
    /** By channel, the error code with which a post there is refused. */
    channelErrors: new Map(),
    /** For the next posts: 'lost' never arrives, and 'unanswered' arrives, but neither gets a response. */
    postFaults: [],
    clockShiftMs: 0,
    /** Shorter, for a bot whose long timers are hurried. */
    minuteMs: 60_000,
    shards: 1,
    logins: { total: 1000, remaining: 1000, reset_after: 1000 },
    /** More fields of the application, as the Developer Portal sets them. */
    application: {},
  };
  const interactions = new Map();
  const uploads = new Map();
  let serial = 0n;
  let recent = [];
  let downloadsHeld = null;
  const nowMs = () => Date.now() + discord.clockShiftMs;
  const newId = () => String((BigInt(Math.round(nowMs()) - DISCORD_EPOCH_MS) << 22n) + serial++);
  const channels = () => discord.guilds.flatMap((guild) => guild.channels);

  function refuse(response, status, code, violation) {
    if (violation) discord.violations.push(violation);
    sendJson(response, status, { code, message: violation ?? 'refused' });
  }

  async function validMessage(exchange) {
    const { payload, files } = await readMessage(exchange);
    const faults = messageFaults(payload, files);
    if (faults.length > 0) return refuse(exchange.response, 400, 50035, faults.join(', '));
    discord.violations.push(...drawingFaults(payload));
    if (payload.allowed_mentions?.parse?.length !== 0) discord.violations.push('a message that could ping');
    return { ...payload, files, words: wordsOf(payload), id: newId(), atMs: nowMs() };
  }

  function acknowledge({ response, body }, interaction) {
    if (interaction.isExpired) return refuse(response, 404, 10062);
    if (performance.now() - interaction.sentAt > 3000)
      return refuse(response, 404, 10062, 'no answer in three seconds');
    if (interaction.callback) return refuse(response, 400, 40060, 'acknowledged twice');
    Object.assign(interaction, { callback: JSON.parse(body), acknowledgedAt: performance.now() });
    response.writeHead(204).end();
  }

  async function edit(exchange, interaction) {
    const { request, response } = exchange;
    if (interaction?.isExpired) return refuse(response, 401, 50027);
    if (!interaction?.callback) return refuse(response, 404, 10015, 'an edit before the deferral');
    if (performance.now() - interaction.sentAt > 15 * discord.minuteMs)
      return refuse(response, 401, 50027, 'an edit after 15 minutes');
    const message = await validMessage(exchange);
    if (!message) return;
    interaction.edits.push({
      ...message,
      isFollowUp: request.method === 'POST',
      editedAt: performance.now(),
    });
    sendJson(response, 200, { id: message.id, channel_id: CHANNEL });
  }

  async function post(exchange, channel_id) {
    const message = await validMessage(exchange);
    const fault = discord.postFaults.shift();
    if (!message || fault === 'lost') return;
    const repeated = discord.posts.find(
      ({ nonce, atMs }) => message.enforce_nonce && nonce === message.nonce && nowMs() - atMs < NONCE_LIFE_MS,
    );
    if (!repeated) discord.posts.push({ ...message, channel_id });
    if (!fault) sendJson(exchange.response, 200, { id: (repeated ?? message).id, channel_id });
  }

  function inChannel(exchange, id, part) {
    const { request, response, url } = exchange;
    const channel = channels().find((each) => each.id === id);
    const posts = discord.posts.filter(({ channel_id }) => channel_id === id);
    if (!channel) return refuse(response, 404, 10003);
    if (part === undefined)
      return sendJson(response, 200, { ...channel, last_message_id: posts.at(-1)?.id ?? null });
    if (discord.channelErrors.has(id)) return refuse(response, 403, discord.channelErrors.get(id));
    if (request.method === 'POST') return post(exchange, id);
    const [{ permissions }] = discord.guilds.find((guild) => guild.id === channel.guild_id).roles;
    const after = posts.filter((each) => BigInt(each.id) > BigInt(url.searchParams.get('after')));
    sendJson(
      response,
      200,
      Number(permissions) & READ_HISTORY ? after.map(({ id, components }) => ({ id, components })) : [],
    );
  }

  function register({ response, body }) {
    const faults = commandFaults(JSON.parse(body));
    if (faults.length > 0) return refuse(response, 400, 50035, faults.join(', '));
    discord.commands = JSON.parse(body);
    discord.registrations++;
    sendJson(response, 200, discord.commands);
  }

  /** The limit on all routes but the interactions' own. */
  function isLimited(response) {
    recent = recent.filter((atMs) => performance.now() - atMs < 1000);
    if (recent.length < REQUESTS_A_SECOND) return void recent.push(performance.now());
    response.setHeader('retry-after', '1').setHeader('x-ratelimit-global', 'true');
    sendJson(response, 429, { retry_after: 1, global: true });
    return true;
  }

  const server = await serve(async (exchange) => {
    const { request, response, url } = exchange;
    const [area, id, part, partId] = url.pathname.replace('/api/v10/', '').split('/');
    if (uploads.has(url.pathname)) {
      const { bytes, location } = uploads.get(url.pathname);
      discord.downloads++;
      await downloadsHeld;
      return location ? response.writeHead(302, { location }).end() : response.end(bytes);
    }
    if (area === 'interactions') return acknowledge(exchange, interactions.get(part));
    if (area === 'webhooks') return edit(exchange, interactions.get(part));
    if (request.headers.authorization !== `Bot ${TOKEN}`) return refuse(response, 401, 0);
    if (isLimited(response)) return;
    if (area === 'gateway') {
      const limit = { ...discord.logins, max_concurrency: discord.shards };
      return sendJson(response, 200, {
        url: gateway.url,
        shards: discord.shards,
        session_start_limit: limit,
      });
    }
    if (area === 'applications' && decodeURIComponent(id) === '@me')
      return sendJson(response, 200, { id: APP, ...discord.application });
    if (area === 'applications' && request.method === 'PUT') return register(exchange);
    if (area === 'channels') return inChannel(exchange, id, part);
    if (area === 'guilds' && id === GUILD_WITHOUT_BOT) return refuse(response, 404, 10004);
    if (area === 'guilds' && part === 'members' && partId)
      return discord.departed.has(partId)
        ? refuse(response, 404, 10007)
        : sendJson(response, 200, { user: { id: partId } });
    refuse(response, 404, 0, `unknown route ${request.method} ${url.pathname}`);
  });
  const gateway = startGateway(server, {
    token: TOKEN,
    ready: { user: BOT, application: { id: APP } },
    guilds: () => discord.guilds,
    shardCount: () => discord.shards,
  });

  function interact(type, data, caller, more = {}) {
    const { user = member(1).user, permissions = '0', isExpired = false, isDirect = false } = caller;
    const guild = [...discord.guilds, guildWith(GUILD_WITHOUT_BOT, ['300000000000000009'])].find(
      ({ id }) => id === (caller.guild ?? GUILD),
    );
    const id = newId();
    const interaction = { sentAt: performance.now(), isExpired, edits: [] };
    interactions.set(`secret-${id}`, interaction);
    const person = { id: user, username: 'member' };
    gateway.dispatch('INTERACTION_CREATE', {
      ...{ id, type, data, token: `secret-${id}`, application_id: APP, app_permissions: String(POSTING) },
      ...{ entitlements: [], authorizing_integration_owners: { 0: GUILD }, ...more },
      ...(isDirect
        ? { user: person, channel: { id: newId(), type: 1 } }
        : {
            guild_id: guild.id,
            channel: guild.channels[0],
            member: { user: person, roles: [], permissions },
          }),
    });
    return interaction;
  }

  function commandData(name, values) {
    const command = discord.commands.find((each) => each.name === name);
    const options = Object.entries(values).map(([key, value]) => ({
      name: key,
      value: value.id ?? value,
      type: command.options.find((each) => each.name === key).type,
    }));
    const named = channels().filter(({ id }) => id === values.channel);
    return {
      id: newId(),
      type: 1,
      name,
      options,
      resolved: {
        channels: Object.fromEntries(named.map((each) => [each.id, each])),
        attachments: values.file && { [values.file.id]: values.file },
      },
    };
  }

  /** Progress ends in an ellipsis, and a draft says that more games are coming. Any other edit is the reply. */
  async function replyTo(interaction, timeoutMs = undefined) {
    const isProgress = ({ content }) => content?.endsWith('…');
    const reply = await until(
      () => interaction.edits.find((each) => !isProgress(each) && !isDraft(each)),
      timeoutMs,
    ).catch(() => {
      throw new Error(`no reply came: ${discord.violations}`);
    });
    const { type, data } = interaction.callback;
    return {
      ...reply,
      progress: interaction.edits.filter(isProgress).map(({ content }) => content),
      isPrivate: type === 6 || data?.flags === 64,
      isInPlace: type === 6 && !reply.isFollowUp,
      interaction,
    };
  }

  return Object.assign(discord, {
    apiUrl: `${server.url}/api`,
    gateway,
    replyTo,
    /** What follows a public reply, for the asker alone. */
    asideOf: ({ interaction }) =>
      until(() => interaction.edits.find(({ isFollowUp, flags }) => isFollowUp && flags === 64)),
    send: (name, values = {}, caller = {}) => interact(2, commandData(name, values), caller),
    run: (name, values = {}, caller = {}) => replyTo(discord.send(name, values, caller)),
    /** With `typed`, the button must open a modal, and that is sent with this text. */
    async press(message, label, caller = {}, typed = undefined) {
      const button = buttonsOf(message).find((each) => each.label.startsWith(label));
      if (!button) throw new Error(`no button "${label}" under: ${message.words}`);
      const source = {
        id: message.id,
        channel_id: CHANNEL,
        flags: message.isPrivate ? 64 : 0,
        embeds: message.embeds,
      };
      const pressed = interact(3, { custom_id: button.custom_id, component_type: 2 }, caller, {
        message: source,
      });
      if (typed === undefined) return replyTo(pressed);
      const { type, data } = await until(() => pressed.callback);
      discord.violations.push(...modalFaults(type, data));
      const components = data.components.map(({ component: { custom_id } }) => ({
        type: 18,
        component: { type: 4, custom_id, value: typed },
      }));
      return replyTo(interact(5, { custom_id: data.custom_id, components }, caller, { message: source }));
    },
    async complete(name, values) {
      const data = commandData(name, values);
      const interaction = interact(
        4,
        { ...data, options: data.options.map((option) => ({ ...option, focused: true })) },
        {},
      );
      const { choices } = (await until(() => interaction.callback)).data;
      if (choices.length > 25 || choices.some(({ name, value }) => name.length > 100 || value.length > 100))
        discord.violations.push('choices too long');
      return choices;
    },
    /** The value of an attachment option. With `location`, its address redirects there. */
    attach(filename, bytes, location = undefined) {
      const id = newId();
      uploads.set(`/attachments/${id}`, { bytes, location });
      return { id, filename, size: bytes?.length ?? 0, url: `${server.url}/attachments/${id}` };
    },
    /** Attachments are not served until the returned function is called. */
    holdDownloads() {
      let release = null;
      downloadsHeld = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    setPermissions(permissions) {
      discord.guilds[0].roles[0].permissions = String(permissions);
    },
    deleteChannel(id) {
      discord.guilds[0].channels = discord.guilds[0].channels.filter((channel) => channel.id !== id);
    },
    close() {
      gateway.close();
      return server.close();
    },
  });
}
