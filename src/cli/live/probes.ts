import { z } from 'zod';
import { isFailure, problemOf } from '../../base/problem.js';
import type { Ticket } from '../../base/queue.js';
import type { Exchange, SiteWatcher } from '../../sites/http.js';
import { plainText, printable } from '../../view/plain.js';
import { problemSentence } from '../../view/problems.js';
import { type Check, causeWords } from '../checks.js';

export const TICKET: Ticket = { priority: 'command' };

/** A reply that the bot's client accepts, but that is not what the bot takes it for. */
class Difference extends Error {}

/** There is nothing to try the request on, which is no fault. */
export class Untried extends Error {}

export function assume(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Difference(otherwise);
}

function exchangeWords({ method, path, status, contentType }: Exchange): string {
  return `${method} ${path} was answered with ${status}${contentType ? ` (${contentType})` : ''}.`;
}

function errorWords(error: unknown, hasReply: boolean): string {
  if (error instanceof Difference) return error.message;
  const problem = problemOf(error);
  if (problem?.kind === 'dumpFailed') return `The dump is ${problem.cause}.${causeWords(error)}`;
  // To a member, a reply that cannot be read is as good as none. The host must be told which it was.
  if (hasReply && isFailure(error, 'siteUnreachable')) return `The bot cannot use that.${causeWords(error)}`;
  if (error instanceof z.ZodError) return `The bot cannot use the reply.${causeWords(error)}`;
  return problem ? `${plainText(problemSentence(problem))}${causeWords(error)}` : String(error);
}

/** One service's requests, made in turn. It watches the service's client, to name the reply that was wrong. */
export class Probes implements SiteWatcher {
  readonly checks: Check[] = [];
  /** After a 429, nothing more is asked. */
  isBusy: boolean = false;
  private last: Exchange | undefined;
  private unreadable: string[] = [];

  constructor(private readonly service: string) {}

  onExchange(exchange: Exchange): void {
    this.last = exchange;
    this.isBusy ||= exchange.status === 429;
  }

  onUnreadable(detail: string): void {
    this.unreadable.push(detail);
  }

  /** The clients pass over a game that they cannot read. */
  assumeAllRead(): void {
    assume(this.unreadable.length === 0, `A game cannot be read: ${this.unreadable[0]}.`);
  }

  /** `work` says what it found. */
  async run(kind: string, work: () => Promise<string>): Promise<void> {
    const add = (state: Check['state'], detail: string): void => {
      this.checks.push({ name: `${this.service} ${kind}`, state, detail: printable(detail) });
    };
    this.last = undefined;
    this.unreadable = [];
    try {
      if (this.isBusy) throw new Untried('the site has asked for a pause');
      add('ok', await work());
    } catch (error) {
      if (error instanceof Untried) return add('off', `Not tried: ${error.message}.`);
      const reply = this.last ? `${exchangeWords(this.last)} ` : '';
      add('failed', reply + errorWords(error, this.last !== undefined));
    }
  }
}

/** What an earlier request should have brought. */
export function needed<T>(value: T | undefined, without: string): T {
  if (value === undefined) throw new Untried(without);
  return value;
}
