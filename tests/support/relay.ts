// Stands between a client and the devnet, so that a test can make the network misbehave.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

import { type Devnet, RpcError } from './devnet.ts';

export type Fields = Record<string, unknown>;

export interface Request {
  readonly method: string;
  readonly params: Fields;
  /** Hands the request to the devnet, each time that it is called, and gives the result. */
  readonly pass: () => Promise<Fields>;
}

/** A result; a JSON-RPC error; `drop`, to cut the connection; or an HTTP status, to send a page of HTML. */
export type Answer = Fields | RpcError | 'drop' | number;

/** Decides one request's fate. It may wait as long as it likes, and pass the request never, once or often. */
export type Rule = (request: Request) => Answer | Promise<Answer>;

export interface Relay {
  readonly url: string;
  /** Every request so far. */
  readonly seen: readonly Request[];
  /**
   * Handles the next requests for a method, or for `*`, until the returned function is called.
   * The oldest rule that fits goes first. A request that no rule fits passes.
   */
  on(method: string, rule: Rule, times?: number): () => void;
  /** How many requests named this method. */
  count(method: string): number;
  /** The distinct transactions that were sent. */
  sent(): string[];
  /** Forgets the rules and the requests. */
  reset(): void;
  stop(): Promise<void>;
}

export const passThenDrop: Rule = ({ pass }) => pass().then(() => 'drop' as const);

function respond(response: ServerResponse, id: unknown, answer: Answer): void {
  if (answer === 'drop') {
    response.destroy();
  } else if (typeof answer === 'number') {
    response.writeHead(answer, { 'content-type': 'text/html' }).end('<p>No.');
  } else {
    const body =
      answer instanceof RpcError ? { error: { code: answer.code, message: answer.message } } : { result: answer };
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
  }
}

export async function startRelay(devnet: Devnet): Promise<Relay> {
  const seen: Request[] = [];
  const rules: { method: string; rule: Rule; times: number }[] = [];
  const seenOf = (wanted: string): Request[] => seen.filter(({ method }) => method === wanted);

  async function decide(request: Request): Promise<Answer> {
    const found = rules.find(({ method, times }) => times > 0 && [request.method, '*'].includes(method));
    if (found) found.times -= 1;
    try {
      return await (found ? found.rule(request) : request.pass());
    } catch (error) {
      // The devnet's own error is handed on, and a devnet that is down cuts the connection.
      return error instanceof RpcError ? error : 'drop';
    }
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    // A page on another port may ask.
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (incoming.method === 'OPTIONS') return void response.writeHead(204, { 'access-control-max-age': '600' }).end();
    const { id, method, params } = (await json(incoming)) as { id: unknown; method: string; params: Fields };
    const request = { method, params, pass: () => devnet.call<Fields>(method, params) };
    seen.push(request);
    respond(response, id, await decide(request));
  }

  const server = createServer((incoming, response) => void serve(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    on(method, rule, times = Infinity) {
      const added = { method, rule, times };
      rules.push(added);
      return () => void (added.times = 0);
    },
    count: (method) => seenOf(method).length,
    sent: () => [...new Set(seenOf('sendTransaction').map(({ params }) => params.transaction as string))],
    reset() {
      rules.length = 0;
      seen.length = 0;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The next transaction applies, and nothing more is heard until the returned function is called. */
export function cutAfterSend(relay: Relay): () => void {
  let mend = (): void => undefined;
  relay.on('sendTransaction', (request) => ((mend = relay.on('*', () => 'drop')), passThenDrop(request)), 1);
  return () => mend();
}
