import {
  type AutocompleteInteraction,
  type BaseInteraction,
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  type ModalMessageModalSubmitInteraction,
  PermissionFlagsBits,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  type SlashCommandBooleanOption,
  type StringSelectMenuInteraction,
} from 'discord.js';
import { settingsOf } from '../app/club/setup.js';
import type { Services } from '../app/runtime/services.js';
import { Failure } from '../base/problem.js';
import type { Reply, RichText } from '../view/reply.js';
import type { RoomKeeper } from './room/roomKeeper.js';

export type UserInteraction =
  | ChatInputCommandInteraction
  | ButtonInteraction
  | StringSelectMenuInteraction
  | ModalMessageModalSubmitInteraction;

export interface Context<T extends UserInteraction = UserInteraction> {
  /** Already deferred: read from it, and leave the answering to the router. */
  readonly interaction: T;
  readonly services: Services;
  readonly rooms: RoomKeeper;
  /** Shown in place of the reply if that is slow to come. */
  readonly showProgress: (text: RichText) => void;
  /** Shown at once, until the reply replaces it. */
  readonly showDraft: (draft: Reply) => void;
}

export type Call = Context<ChatInputCommandInteraction>;

export const MAX_COMPLETIONS = 25;

export interface Prompt {
  readonly title: string;
  readonly label: string;
  readonly maxLength: number;
}

export interface Command {
  readonly definition: { readonly name: string; toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  /** Whether only the caller sees the reply, unless their option `private` says otherwise. */
  readonly isPrivate?: boolean;
  /** It waits for nothing, and is never refused or cancelled. */
  readonly isUrgent?: boolean;
  readonly run: (call: Call) => Promise<Reply>;
  /** Answers one of the command's buttons, privately. */
  readonly press?: (context: Context, state: readonly string[]) => Promise<Reply>;
  /** Whether a button costs so little that it may be tapped twice a second. */
  readonly isLight?: (state: readonly string[]) => boolean;
  /** Whether a button shows its effect in the channel, so that an empty reply sends nothing. */
  readonly isSilent?: (state: readonly string[]) => boolean;
  /** What a button asks to have typed first. `press` then gets that as the last of its state. */
  readonly prompt?: (state: readonly string[]) => Prompt | undefined;
  /** Autocomplete cannot be deferred, so this must be quick. */
  readonly complete?: (
    services: Services,
    typed: string,
    interaction: AutocompleteInteraction,
  ) => Completion[] | Promise<Completion[]>;
}

export interface Completion {
  readonly name: string;
  readonly value: string;
}

export function privateOption(option: SlashCommandBooleanOption): SlashCommandBooleanOption {
  return option.setName('private').setDescription('Show the reply only to you');
}

export function requireGuildId({ guildId }: UserInteraction): string {
  if (guildId === null) throw new Failure({ kind: 'serverOnly' });
  return guildId;
}

/** A server can add the commands alone. The bot can then neither post there nor see who is a member. */
export function requireBotInGuild(interaction: UserInteraction): string {
  const guildId = requireGuildId(interaction);
  if (!interaction.inCachedGuild()) throw new Failure({ kind: 'botNotInServer' });
  return guildId;
}

export function isAdmin({ memberPermissions }: BaseInteraction): boolean {
  return memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false;
}

/** Returns the server's id. */
export function requireAdmin(interaction: UserInteraction): string {
  const guildId = requireBotInGuild(interaction);
  if (!isAdmin(interaction)) throw new Failure({ kind: 'adminOnly' });
  return guildId;
}

export function isCoach(services: Services, interaction: BaseInteraction): boolean {
  if (!interaction.inCachedGuild()) return false;
  const { classRoleId } = settingsOf(services, interaction.guildId);
  return (
    isAdmin(interaction) || (classRoleId !== undefined && interaction.member.roles.cache.has(classRoleId))
  );
}

/** Choices that are shown as they are sent. */
export function choicesOf<T extends string>(values: readonly T[]): { name: T; value: T }[] {
  return values.map((value) => ({ name: value, value }));
}
