import type {
  ChatInputCommandInteraction,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { Services } from '../app/services.js';
import { Failure } from '../problem.js';
import type { Line, Reply } from '../view/reply.js';

export interface Call {
  /** Already deferred: read from it, and leave the answering to the router. */
  readonly interaction: ChatInputCommandInteraction;
  readonly services: Services;
  /** Shown in place of the reply if that is slow to come. */
  readonly showProgress: (line: Line) => void;
}

export interface Command {
  readonly definition: { readonly name: string; toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  /** Whether only the caller sees the reply. */
  readonly isPrivate?: boolean;
  readonly run: (call: Call) => Promise<Reply>;
}

export function requireGuildId({ guildId }: ChatInputCommandInteraction): string {
  if (guildId === null) throw new Failure({ kind: 'serverOnly' });
  return guildId;
}
