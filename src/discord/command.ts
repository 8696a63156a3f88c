import type {
  ChatInputCommandInteraction,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
  SlashCommandBooleanOption,
} from 'discord.js';
import type { Services } from '../app/services.js';
import { Failure } from '../problem.js';
import type { Line, Reply } from '../view/reply.js';

export interface Context {
  readonly services: Services;
  /** Shown in place of the reply if that is slow to come. */
  readonly showProgress: (line: Line) => void;
  /** Shown at once, until the reply replaces it. */
  readonly showDraft: (draft: Reply) => void;
}

export interface Call extends Context {
  /** Already deferred: read from it, and leave the answering to the router. */
  readonly interaction: ChatInputCommandInteraction;
}

export interface Command {
  readonly definition: { readonly name: string; toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  /** Whether only the caller sees the reply, unless their option `private` says otherwise. */
  readonly isPrivate?: boolean;
  readonly run: (call: Call) => Promise<Reply>;
  /** Answers one of the command's buttons, privately. */
  readonly press?: (context: Context, state: readonly string[]) => Promise<Reply>;
  /** Autocomplete cannot be deferred, so this must be quick. */
  readonly complete?: (services: Services, typed: string) => { name: string; value: string }[];
}

export function privateOption(option: SlashCommandBooleanOption): SlashCommandBooleanOption {
  return option.setName('private').setDescription('Show the reply only to you');
}

export function requireGuildId({ guildId }: ChatInputCommandInteraction): string {
  if (guildId === null) throw new Failure({ kind: 'serverOnly' });
  return guildId;
}
