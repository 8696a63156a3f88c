import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { countLinks } from '../../../db/links.js';
import { errorCode, Failure } from '../../base/problem.js';
import type { Services } from './services.js';

/** One command or button, answered. */
export interface Answered {
  readonly command: string;
  /** `ok`, or the kind of problem that the user was told of. */
  readonly outcome: string;
  readonly ms: number;
}

interface Connection {
  readonly isConnected: () => boolean;
  readonly servers: () => number;
}

export interface Monitor {
  readonly record: (answered: Answered) => void;
}

function gauges(registry: Registry, { db, sites }: Services, { isConnected, servers }: Connection): void {
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect(): void {
        this.set(read());
      },
    });
  gauge('tabiya_connected', "1 while Discord's gateway is connected", () => Number(isConnected()));
  gauge('tabiya_servers', 'Servers that have added the bot', servers);
  gauge('tabiya_linked_accounts', 'Chess accounts that users have linked', () => countLinks(db));
  new Gauge({
    name: 'tabiya_site_queue',
    help: 'Requests that are waiting for a chess site',
    labelNames: ['site'],
    registers,
    collect(): void {
      for (const [site, { waiting }] of Object.entries(sites)) this.set({ site }, waiting);
    },
  });
}

export async function listenOnLoopback(server: Server, port: number): Promise<void> {
  await once(server.listen(port, '127.0.0.1').unref(), 'listening').catch((error: unknown) => {
    throw new Failure(
      { kind: 'badSetting', name: 'METRICS_PORT', expected: `a port that is free (${errorCode(error)})` },
      { cause: error },
    );
  });
}

/** Serves `/health` and `/metrics`, on loopback alone: they have no password. */
export async function startMonitor(
  port: number,
  services: Services,
  connection: Connection,
): Promise<Monitor> {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  gauges(registry, services, connection);
  const replies = new Counter({
    name: 'tabiya_replies_total',
    help: 'Commands and buttons answered',
    labelNames: ['command', 'outcome'],
    registers,
  });
  const seconds = new Histogram({
    name: 'tabiya_reply_seconds',
    help: 'From a command to its last edit',
    buckets: [0.3, 1, 3, 10, 30, 120, 600],
    registers,
  });

  const answer = async (url: string | undefined): Promise<[status: number, type: string, body: string]> => {
    if (url === '/metrics') return [200, registry.contentType, await registry.metrics()];
    if (url !== '/health') return [404, 'text/plain', 'Try /health or /metrics.\n'];
    const isConnected = connection.isConnected();
    return [
      isConnected ? 200 : 503,
      'application/json',
      JSON.stringify({ status: isConnected ? 'ok' : 'disconnected' }),
    ];
  };
  const server = createServer((request, response) => {
    answer(request.url).then(
      ([status, type, body]) => response.writeHead(status, { 'content-type': type }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  // It ends with the process, and must not keep a bot that has failed alive.
  server.on('connection', (socket) => socket.unref());
  await listenOnLoopback(server, port);
  return {
    record({ command, outcome, ms }: Answered): void {
      replies.inc({ command, outcome });
      seconds.observe(ms / 1000);
    },
  };
}
