import { APP, CHANNEL, GUILD, GUILD_WITHOUT_BOT, guildWith, member } from './discordGuilds.js';
import { modalFaults } from './discordRules.js';
import { until } from './until.js';

export const isDraft = ({ words }) =>
  /More are on their way|(been through.*|it found); this reply will be updated/.test(words);

const MENU = 3;
const partsOf = (message) => message.components.flatMap((row) => row.components);

export const buttonsOf = (message) => partsOf(message).filter(({ type }) => type !== MENU);

/** The options of a message's menus, each with its menu's id. */
export const optionsOf = (message) =>
  partsOf(message).flatMap(({ custom_id, options = [] }) =>
    options.map((option) => ({ ...option, custom_id })),
  );

function sourceOf({ id, isPrivate, embeds }) {
  return { id, channel_id: CHANNEL, flags: isPrivate ? 64 : 0, embeds };
}

/** What a member does in Discord's client: commands, buttons, modals and autocomplete. */
export function memberActions(discord, { gateway, interactions, newId, channels }) {
  function interact(type, data, caller, more = {}) {
    const {
      user = member(1).user,
      permissions = '0',
      isExpired = false,
      isDirect = false,
      roles = [],
    } = caller;
    const guild = [...discord.guilds, guildWith(GUILD_WITHOUT_BOT, ['300000000000000009'])].find(
      ({ id }) => id === (caller.guild ?? GUILD),
    );
    const channel = guild.channels.find(({ id }) => id === caller.channel) ?? guild.channels[0];
    const granted =
      Number(guild.roles[0].permissions) & ~Number(channel?.permission_overwrites[0]?.deny ?? 0);
    const id = newId();
    const interaction = { sentAt: performance.now(), isExpired, edits: [] };
    interactions.set(`secret-${id}`, interaction);
    const person = { id: user, username: 'member' };
    gateway.dispatch('INTERACTION_CREATE', {
      ...{ id, type, data, token: `secret-${id}`, application_id: APP, app_permissions: String(granted) },
      ...{ entitlements: [], authorizing_integration_owners: { 0: GUILD }, ...more },
      ...(isDirect
        ? { user: person, channel: { id: newId(), type: 1 } }
        : {
            guild_id: guild.id,
            channel,
            member: { user: person, roles, permissions },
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
        roles: values.coach && { [values.coach]: { id: values.coach, permissions: '0' } },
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

  function sendPress(message, label, caller = {}) {
    const button = buttonsOf(message).find((each) => each.label.startsWith(label));
    if (!button) throw new Error(`no button "${label}" under: ${message.words}`);
    return interact(3, { custom_id: button.custom_id, component_type: 2 }, caller, {
      message: sourceOf(message),
    });
  }

  /** The button must open a modal, and that is sent with this text. */
  async function sendTyped(message, label, caller, typed) {
    const pressed = sendPress(message, label, caller);
    const { type, data } = await until(() => pressed.callback);
    discord.violations.push(...modalFaults(type, data));
    const components = data.components.map(({ component: { custom_id } }) => ({
      type: 18,
      component: { type: 4, custom_id, value: typed },
    }));
    return interact(5, { custom_id: data.custom_id, components }, caller, { message: sourceOf(message) });
  }

  function sendChoice(message, label, caller = {}) {
    const option = optionsOf(message).find((each) => each.label === label);
    if (!option) throw new Error(`no option "${label}" under: ${message.words}`);
    const data = { custom_id: option.custom_id, component_type: MENU, values: [option.value] };
    return interact(3, data, caller, { message: sourceOf(message) });
  }

  return {
    replyTo,
    sendPress,
    sendTyped,
    sendChoice,
    /** What follows a public reply, for the asker alone. */
    asideOf: ({ interaction }) =>
      until(() => interaction.edits.find(({ isFollowUp, flags }) => isFollowUp && flags === 64)),
    send: (name, values = {}, caller = {}) => interact(2, commandData(name, values), caller),
    run: (name, values = {}, caller = {}) => replyTo(discord.send(name, values, caller)),
    press: async (message, label, caller = {}, typed = undefined) =>
      replyTo(
        typed === undefined
          ? sendPress(message, label, caller)
          : await sendTyped(message, label, caller, typed),
      ),
    /** From one of the message's menus. */
    choose: (message, label, caller = {}) => replyTo(sendChoice(message, label, caller)),
    /** By its button or from a menu, whichever the message has. */
    move(message, san, caller = {}) {
      return optionsOf(message).length > 0
        ? discord.choose(message, san.replace(/[+#]/, ''), caller)
        : discord.press(message, san, caller);
    },
    async complete(name, values, caller = {}) {
      const data = commandData(name, values);
      const interaction = interact(
        4,
        { ...data, options: data.options.map((option) => ({ ...option, focused: true })) },
        caller,
      );
      const { choices } = (await until(() => interaction.callback)).data;
      if (choices.length > 25 || choices.some(({ name, value }) => name.length > 100 || value.length > 100))
        discord.violations.push('choices too long');
      return choices;
    },
  };
}
