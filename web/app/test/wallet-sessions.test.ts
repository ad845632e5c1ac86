import assert from 'node:assert/strict';
import { test } from 'node:test';

import { liveSessions } from '../src/chain/wallet-sessions.ts';

test('a session that has expired, or that WalletConnect has dropped, is cleared, and the newest signs', () => {
  const saved = ['dropped', 'expired', 'older', 'newer'].map((topic) => ({ publicKey: 'GALICE', topic }));
  const known = Object.entries({ expired: 100, older: 101, newer: 700, unsaved: 800 }).map(([topic, expiry]) => ({
    topic,
    expiry,
  }));
  assert.deepEqual(liveSessions(saved, known, 100), [saved[3], saved[2]]);
  assert.deepEqual(liveSessions(saved, known, 700), []);
});
