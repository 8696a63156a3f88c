import type { Client } from 'discord.js';
import type { Logger } from 'pino';
import type { Services } from '../app/runtime/services.js';

export interface Bot {
  readonly client: Client<true>;
  readonly services: Services;
  readonly log: Logger;
}
