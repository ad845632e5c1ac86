// An HTTP relay in front of the devnet, through which a test makes the RPC misbehave.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Request {
  method: string;
  params?: { transaction?: string };
}

export interface Answer {
  result?: Record<string, unknown>;
  error?: { code: number; message: string };
}

/** Gives the answer, usually by way of `pass`. If it throws, the connection is cut. */
export type Handler = (request: Request, pass: () => Promise<Answer>) => Promise<Answer>;

export interface Relay {
  readonly url: string;
  /** Every envelope that was sent, in order. */
  readonly sent: string[];
  /** Replaces the handler. With none, everything passes. */
  intercept(handler?: Handler): void;
  stop(): Promise<void>;
}

export async function startRelay(rpcUrl: string): Promise<Relay> {
  const sent: string[] = [];
  let handler: Handler | undefined;

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const body = await text(incoming);
    const request = JSON.parse(body) as Request & { id: unknown };
    if (request.method === 'sendTransaction') sent.push(request.params?.transaction ?? '');
    const pass = async (): Promise<Answer> => {
      const headers = { 'content-type': 'application/json', connection: 'close' };
      return (await (await fetch(rpcUrl, { method: 'POST', headers, body })).json()) as Answer;
    };
    const answer = await (handler ? handler(request, pass) : pass());
    outgoing.setHeader('content-type', 'application/json');
    outgoing.end(JSON.stringify({ ...answer, jsonrpc: '2.0', id: request.id }));
  }

  const server = createServer((incoming, outgoing) => {
    serve(incoming, outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    sent,
    intercept(next) {
      handler = next;
      sent.length = 0;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
