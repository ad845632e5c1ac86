// Stands between a client and the devnet, so that a test can make the network misbehave.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

import type { Devnet } from '../../support/devnet.ts';

export type Fields = Record<string, unknown>;

export interface Request {
  readonly method: string;
  readonly params: Fields;
  /** Hands the request to the devnet, and gives its result. */
  readonly pass: () => Promise<Fields>;
}

/** Gives a result; `drop`, to cut the connection; or an HTTP status, to send a page that is not JSON. */
export type Rule = (request: Request) => Fields | 'drop' | number | Promise<Fields | 'drop' | number>;

export interface Relay {
  readonly url: string;
  /** Every request so far. */
  readonly seen: readonly Request[];
  /** Handles the next requests for a method, or for `*`, until the returned function is called. */
  on(method: string, rule: Rule, times?: number): () => void;
  /** The distinct transactions that were sent. */
  sent(): string[];
  stop(): Promise<void>;
}

export async function startRelay(devnet: Devnet): Promise<Relay> {
  const seen: Request[] = [];
  const rules: { method: string; rule: Rule; times: number }[] = [];

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, params } = (await json(incoming)) as { method: string; params: Fields };
    const request = { method, params, pass: () => devnet.call<Fields>(method, params) };
    seen.push(request);
    const found = rules.find((rule) => rule.times > 0 && [method, '*'].includes(rule.method));
    if (found) found.times -= 1;
    const reply = (body: Fields): void => void response.end(JSON.stringify({ jsonrpc: '2.0', id: 1, ...body }));
    response.setHeader('content-type', 'application/json');
    try {
      const result = await (found ? found.rule(request) : request.pass());
      if (result === 'drop') response.destroy();
      else if (typeof result === 'number') response.writeHead(result, { 'content-type': 'text/html' }).end('<p>No.');
      else reply({ result });
    } catch (error) {
      const { cause } = error as Error;
      if (cause instanceof Error || cause === undefined) response.destroy();
      else reply({ error: cause });
    }
  }

  const server = createServer((incoming, response) => void answer(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    on(method, rule, times = Infinity) {
      const added = { method, rule, times };
      rules.push(added);
      return () => void (added.times = 0);
    },
    sent() {
      const sends = seen.filter(({ method }) => method === 'sendTransaction');
      return [...new Set(sends.map(({ params }) => params.transaction as string))];
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
