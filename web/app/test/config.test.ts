import assert from 'node:assert/strict';
import { test } from 'node:test';

import { isTestNetwork, parseConfig } from '../src/store/config.ts';

const NETWORK = {
  name: 'Devnet',
  rpcUrl: 'http://127.0.0.1:8000/rpc',
  passphrase: 'Standalone Network ; February 2017',
  friendbotUrl: 'http://127.0.0.1:8000/friendbot',
  wasm: { dots: 'a'.repeat(64), connectFour: 'b'.repeat(64) },
};

const READ = {
  ...NETWORK,
  wasm: { dots: 'a'.repeat(64), 'connect-four': 'b'.repeat(64), 'wild-dots': undefined },
  arena: undefined,
  arenaWasm: undefined,
  earlierArenas: undefined,
  chainLink: undefined,
  relays: undefined,
  headers: undefined,
  walletConnectProjectId: undefined,
};

const parseWith = (change: object) =>
  parseConfig({ version: 1, network: { ...NETWORK, ...change } }) ?? assert.fail('no network');

test('a configuration may leave the network out, or name one', () => {
  assert.equal(parseConfig({ version: 1 }), undefined);
  assert.deepEqual(parseWith({ arena: null }), READ);
});

test('a wrong field is named', () => {
  assert.throws(() => parseConfig({ version: 2 }), /not version 1/);
  for (const other of [null, [], 'text']) assert.throws(() => parseConfig(other), /not version 1/);
  assert.throws(() => parseWith({ rpcUrl: 'rpc' }), /“rpcUrl”/);
  assert.throws(() => parseWith({ wasm: { dots: 'a'.repeat(64) } }), /“connect-four”/);
  assert.throws(() => parseWith({ arena: 'arena' }), /“arena”/);
});

test('a field is read in any spelling, and a value without the blanks that it was pasted with', () => {
  const chainLink = `C${'A'.repeat(55)}`;
  const network = {
    Name: NETWORK.name,
    rpc_url: ` ${NETWORK.rpcUrl}\n`,
    PASSPHRASE: NETWORK.passphrase,
    'friendbot-URL': NETWORK.friendbotUrl,
    wasm: { Dots: 'A'.repeat(64), connect_four: `${'b'.repeat(64)}\r\n` },
    chain_link: `${chainLink} `,
    comment: 'Not a field of ours.',
  };
  assert.deepEqual(parseConfig({ Version: 1, Network: network }), { ...READ, chainLink });
  assert.throws(() => parseWith({ rpc_url: 'https://other.example' }), /both “rpcUrl” and “rpc_url”/);
});

test('headers keep their own spelling, and bad ones are refused without being quoted', () => {
  assert.deepEqual(parseWith({ Headers: { 'X-Api_Key': 'k' } }).headers, { 'X-Api_Key': 'k' });
  const many = Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`h${index}`, 'k']));
  for (const headers of ['key', ['key'], { key: 1 }, { 'a key': 'k' }, { key: 'two\nlines' }, many]) {
    assert.throws(() => parseWith({ headers }), { message: 'This site’s config.json has no valid “headers”.' });
  }
});

test('relays are a list of WebSocket URLs, and a bad one is named by its place', () => {
  assert.deepEqual(parseWith({ Relays: [' wss://relay.example\n'] }).relays, ['wss://relay.example/']);
  assert.throws(() => parseWith({ relays: 'wss://relay.example' }), /“relays”\. Relays are a list of at most 4/);
  assert.throws(() => parseWith({ relays: ['wss://a.example', 'b.example'] }), /“relays”\. Relay 2 is not/);
});

test('a secret key in the wrong field is not repeated', () => {
  const message = 'This site’s config.json has no valid “arena”.';
  assert.throws(() => parseWith({ arena: `S${'A'.repeat(55)}` }), { message });
});

test('the public network is never a test network, whatever else the file says', () => {
  assert.equal(isTestNetwork(parseWith({})), true);
  assert.equal(isTestNetwork(parseWith({ friendbotUrl: undefined })), false);
  assert.equal(isTestNetwork(parseWith({ passphrase: 'Public Global Stellar Network ; September 2015' })), false);
});
