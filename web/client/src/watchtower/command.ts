#!/usr/bin/env node
// `dots-watchtower`. No message quotes an argument, since it may be a secret key in the wrong place.

import { createReadStream } from 'node:fs';
import { parseArgs } from 'node:util';

import type { Keypair } from '@stellar/stellar-sdk';

import { LUMENS, parseAmount } from '../engine/amount.ts';
import { ClientError, type ErrorKind } from '../engine/errors.ts';
import { badInput } from '../engine/input.ts';
import { loadRules } from '../engine/load.ts';
import { keypairOf } from '../network/input.ts';
import { MAX_ROOMS } from '../relay/link.ts';
import { codeOf } from '../store/node.ts';
import { DEFAULT_CAPS, runWatchtower } from './index.ts';
import { describe, lumens } from './reporter.ts';

const KEY_VARIABLE = 'DOTS_WATCHTOWER_KEY';
const MAX_FILE_BYTES = 256 << 10;
const FETCH_MILLISECONDS = 20_000;

const help = (): string => `Defends the players of a site's instant matches while they are away.

Usage: dots-watchtower CONFIG [OPTIONS]

CONFIG is the path or the URL of the site's config.json. The secret key of the
account that pays the fees is in ${KEY_VARIABLE}, or in a file.

Options:
  --key-file PATH      A file that holds the secret key
  --max-matches N      Matches to watch at once, up to ${MAX_ROOMS} (default: ${DEFAULT_CAPS.maxMatches})
  --max-per-match XLM  Fees for one match (default: ${lumens(DEFAULT_CAPS.maxPerMatch)})
  --max-per-day XLM    Fees for all matches in a UTC day (default: ${lumens(DEFAULT_CAPS.maxPerDay)})
  -h, --help           Show this

It keeps its files in the user's state folder, which XDG_STATE_HOME moves. It can be
stopped in any way at any time, and goes on from there when it is started again.`;

const OPTIONS = {
  'key-file': { type: 'string' },
  'max-matches': { type: 'string' },
  'max-per-match': { type: 'string' },
  'max-per-day': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (cause) {
    throw new ClientError('bad-input', 'An option is unknown, or has no value. See --help.', { cause });
  }
}

async function readText(
  what: string,
  kind: ErrorKind,
  open: () => Promise<AsyncIterable<Uint8Array>> | AsyncIterable<Uint8Array>,
): Promise<string> {
  let bytes = Buffer.of();
  try {
    for await (const chunk of await open()) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > MAX_FILE_BYTES) throw badInput(`${what} is longer than ${MAX_FILE_BYTES >> 10} KiB.`);
    }
  } catch (cause) {
    if (cause instanceof ClientError) throw cause;
    const code = codeOf(cause) ?? codeOf((cause as Error).cause) ?? 'no answer';
    throw new ClientError(kind, `${what} cannot be read (${code}).`, { cause });
  }
  return new TextDecoder().decode(bytes);
}

async function download(url: string): Promise<AsyncIterable<Uint8Array>> {
  const { ok, status, body } = await fetch(url, { signal: AbortSignal.timeout(FETCH_MILLISECONDS) });
  if (!ok || body === null)
    throw new ClientError('unreachable', `The site’s config.json cannot be read (HTTP ${status}).`);
  return body;
}

async function readConfig(place: string): Promise<unknown> {
  const what = 'The site’s config.json';
  const text = /^https?:\/\//i.test(place)
    ? await readText(what, 'unreachable', () => download(place))
    : await readText(what, 'not-found', () => createReadStream(place));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new ClientError('bad-input', `${what} is not JSON in UTF-8.`, { cause });
  }
}

async function readKey(file: string | undefined): Promise<Keypair> {
  if (file !== undefined) return keypairOf(await readText('The key file', 'not-found', () => createReadStream(file)));
  const secret = process.env[KEY_VARIABLE];
  if (!secret)
    throw new ClientError('no-signer', `Put a funded account's secret key in ${KEY_VARIABLE}, or use --key-file.`);
  return keypairOf(secret);
}

function amountOf(option: string, text: string | undefined): bigint | undefined {
  try {
    const stroops = text === undefined ? undefined : parseAmount(text, LUMENS);
    if (stroops === 0n) throw badInput('It must be more than 0.');
    return stroops;
  } catch (cause) {
    throw new ClientError('bad-input', `--${option}: ${(cause as ClientError).message}`, { cause });
  }
}

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  await loadRules();
  if (values.help) return void console.log(help());
  const [place] = positionals;
  if (place === undefined || positionals.length > 1)
    throw badInput('Give the path or the URL of one config.json. See --help.');
  await runWatchtower({
    maxMatches: values['max-matches'] === undefined ? undefined : Number(values['max-matches']),
    maxPerMatch: amountOf('max-per-match', values['max-per-match']),
    maxPerDay: amountOf('max-per-day', values['max-per-day']),
    key: await readKey(values['key-file']),
    config: await readConfig(place),
    log: (line) => console.log(`${new Date().toISOString().replace(/\.\d+/, '')} ${line}`),
  });
}

await main().catch((error: unknown) => {
  console.error(`error: ${describe(error)}`);
  process.exitCode = 1;
});
