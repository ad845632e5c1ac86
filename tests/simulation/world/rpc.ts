// The way from a simulated process to the devnet: `fetch`, with latency, and with whatever a fault does to a request.

import type { Chain } from './chain.ts';
import type { Process } from './process.ts';
import type { Random } from './random.ts';

export const RPC_URL = 'https://rpc.invalid';

/** `hang` and `drop` lose the request, and `lose-answer` only its answer. `limit` is HTTP 429. */
export type Mishap = 'hang' | 'drop' | 'lose-answer' | 'limit';
export type Hazard = (method: string) => Mishap | undefined;

interface Request {
  readonly method: string;
  readonly params?: { readonly transaction?: string };
}

/** The real `Response` reads its body in real time. */
function responseOf(status: number, body: unknown, headers: HeadersInit = {}): Response {
  const chunks = [Buffer.from(JSON.stringify(body))].values();
  const reader = { read: () => Promise.resolve(chunks.next()) };
  const response = { ok: status === 200, status, headers: new Headers(headers), body: { getReader: () => reader } };
  return response as unknown as Response;
}

export class RpcLine {
  /** The first that names a mishap decides a request's fate. */
  readonly hazards = new Set<Hazard>();
  /** Runs just before a transaction reaches the network. */
  overtake: ((transaction: string) => Promise<void>) | undefined;
  readonly #chain: Chain;
  readonly #random: Random;
  readonly #sent: (transaction: string, answer: unknown) => void;

  /** `sent` is told of each transaction that reaches the network. */
  constructor(chain: Chain, random: Random, sent: (transaction: string, answer: unknown) => void) {
    this.#chain = chain;
    this.#random = random;
    this.#sent = sent;
  }

  fetch(from: Process, { body, signal }: RequestInit): Promise<Response> {
    const { method, params } = JSON.parse(body as string) as Request;
    const { timeline, name } = from.device;
    const latency = this.#random.between(15, 120);
    const mishap = this.#mishapOf(method);
    if (mishap) timeline.note(name, `${method}: ${mishap}`);
    return new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error));
      if (mishap === 'hang') return;
      if (mishap === 'drop') return void from.after(latency, () => reject(new TypeError('fetch failed')));
      if (mishap === 'limit')
        return void from.after(latency, () => resolve(responseOf(429, {}, { 'retry-after': '1' })));
      timeline.after(latency, async () => {
        if (method === 'sendTransaction') await this.overtake?.(params?.transaction ?? '');
        const reply = await this.#chain.ask(method, params);
        if (mishap === undefined) from.after(latency, () => resolve(responseOf(200, reply)));
        if (method === 'sendTransaction') this.#sent(params?.transaction ?? '', 'result' in reply && reply.result);
      });
    });
  }

  #mishapOf(method: string): Mishap | undefined {
    for (const hazard of this.hazards) {
      const mishap = hazard(method);
      if (mishap) return mishap;
    }
    return undefined;
  }
}
