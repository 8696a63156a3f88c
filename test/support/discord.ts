import { startGateway } from './discordGateway.js';
import {
  APP,
  BOT,
  CHANNEL,
  GUILD,
  GUILD_WITHOUT_BOT,
  guildWith,
  OTHER_CHANNEL,
  READ_HISTORY,
  TEXT_ONLY_CHANNEL,
  TOKEN,
} from './discordGuilds.js';
import { memberActions } from './discordMember.js';
import { commandFaults, drawingFaults, messageFaults } from './discordRules.js';
import { sendJson, serve } from './http.js';

export * from './discordGuilds.js';
export { buttonsOf, isDraft, optionsOf } from './discordMember.js';

const DISCORD_EPOCH_MS = 1_420_070_400_000;
const NONCE_LIFE_MS = 3 * 60_000;
const REQUESTS_A_SECOND = 50;
/** Discord does not document a channel's limit. This is the one that bots are known to meet. */
const CHANNEL_LIMIT = { writes: 5, ms: 5000 };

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
  const discord = {
    guilds: [guildWith(GUILD, [CHANNEL, TEXT_ONLY_CHANNEL, OTHER_CHANNEL])],
    commands: [],
    registrations: 0,
    downloads: 0,
    /** The names of those attachments, in order. */
    downloaded: [],
    /** Each as it stands after its edits. */
    posts: [],
    /** Every post and edit in a channel, as it was sent, with `writtenAt`. */
    writes: [],
    /** Direct messages, each with its `user`. */
    directs: [],
    /** By user, the error code with which a direct message is refused. */
    directErrors: new Map(),
    refusedDirects: 0,
    violations: [],
    departed: new Set(),
    /** The gateway leaves requests for members unanswered. */
    ignoresMemberRequests: false,
    /** How often one member has been asked for over HTTP. */
    memberLookups: 0,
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
    discord.writes.push({ ...message, channel_id, writtenAt: performance.now() });
    if (!repeated) discord.posts.push({ ...message, channel_id });
    if (!fault) sendJson(exchange.response, 200, { id: (repeated ?? message).id, channel_id });
  }

  /** What an edit leaves out stays, and so do the files unless it lists `attachments`. */
  async function editPost(exchange, posted) {
    const { response } = exchange;
    if (!posted) return refuse(response, 404, 10008);
    const { id, channel_id } = posted;
    const { payload, files } = await readMessage(exchange);
    const recent = discord.writes.filter(
      (each) => each.channel_id === channel_id && performance.now() - each.writtenAt < CHANNEL_LIMIT.ms,
    );
    if (recent.length >= CHANNEL_LIMIT.writes) {
      discord.violations.push("an edit over the channel's rate limit");
      return sendJson(response.setHeader('retry-after', '5'), 429, { retry_after: 5, global: false });
    }
    const edited = { ...posted, ...payload, files: payload.attachments ? files : posted.files };
    const faults = messageFaults(edited, edited.files);
    if (faults.length > 0) return refuse(response, 400, 50035, faults.join(', '));
    discord.violations.push(...drawingFaults(edited));
    if (payload.allowed_mentions?.parse?.length !== 0) discord.violations.push('a message that could ping');
    Object.assign(posted, edited, { words: wordsOf(edited) });
    discord.writes.push({
      ...payload,
      files,
      words: posted.words,
      id,
      channel_id,
      writtenAt: performance.now(),
    });
    sendJson(response, 200, { id, channel_id });
  }

  /** A person's direct channel has their own id here. */
  async function postDirect(exchange, user) {
    if (discord.directErrors.has(user)) {
      discord.refusedDirects++;
      return refuse(exchange.response, 403, discord.directErrors.get(user));
    }
    const message = await validMessage(exchange);
    if (!message) return;
    discord.directs.push({ ...message, user });
    if (!discord.postFaults.shift()) sendJson(exchange.response, 200, { id: message.id, channel_id: user });
  }

  function inChannel(exchange, id, part, messageId) {
    const { request, response, url } = exchange;
    const channel = channels().find((each) => each.id === id);
    const posts = discord.posts.filter(({ channel_id }) => channel_id === id);
    if (!channel) return refuse(response, 404, 10003);
    if (part === undefined)
      return sendJson(response, 200, { ...channel, last_message_id: posts.at(-1)?.id ?? null });
    if (discord.channelErrors.has(id)) return refuse(response, 403, discord.channelErrors.get(id));
    if (request.method === 'POST') return post(exchange, id);
    if (request.method === 'PATCH')
      return editPost(
        exchange,
        posts.find((each) => each.id === messageId),
      );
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
      const { filename, bytes, location } = uploads.get(url.pathname);
      discord.downloads++;
      discord.downloaded.push(filename);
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
    if (area === 'users' && part === 'channels') {
      const user = JSON.parse(exchange.body).recipient_id;
      return sendJson(response, 200, { id: user, type: 1, recipients: [{ id: user, username: 'member' }] });
    }
    if (area === 'channels' && id.startsWith('4')) return postDirect(exchange, id);
    if (area === 'channels') return inChannel(exchange, id, part, partId);
    if (area === 'guilds' && id === GUILD_WITHOUT_BOT) return refuse(response, 404, 10004);
    if (area === 'guilds' && part === 'members' && partId) {
      discord.memberLookups++;
      return discord.departed.has(partId)
        ? refuse(response, 404, 10007)
        : sendJson(response, 200, { user: { id: partId } });
    }
    refuse(response, 404, 0, `unknown route ${request.method} ${url.pathname}`);
  });
  const gateway = startGateway(server, {
    token: TOKEN,
    ready: { user: BOT, application: { id: APP } },
    guilds: () => discord.guilds,
    shardCount: () => discord.shards,
    findMembers({ user_ids: ids, query }) {
      if (query !== undefined || !(ids?.length > 0 && ids.length <= 100))
        return void discord.violations.push('without the intent, members are asked for by id, 100 at a time');
      if (discord.ignoresMemberRequests) return undefined;
      const present = ids.filter((id) => !discord.departed.has(id));
      return {
        members: present.map((id) => ({ user: { id, username: 'member' }, roles: [] })),
        not_found: ids.filter((id) => discord.departed.has(id)),
      };
    },
  });

  return Object.assign(discord, {
    apiUrl: `${server.url}/api`,
    gateway,
    ...memberActions(discord, { gateway, interactions, newId, channels }),
    /** The value of an attachment option. With `location`, its address redirects there. */
    attach(filename, bytes, location = undefined) {
      const id = newId();
      uploads.set(`/attachments/${id}`, { filename, bytes, location });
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
    /** As if every interaction and message so far had been sent that much earlier. */
    ageInteractions(ms) {
      for (const interaction of interactions.values()) interaction.sentAt -= ms;
      for (const write of discord.writes) write.writtenAt -= ms;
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
