// Fails unless two Wasm files differ in their contract metadata alone. `scripts/check-dist.sh cli` runs it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const METADATA = Buffer.from('\x0econtractmetav0');

/** Each section is an id, its length in LEB128 and its bytes. One with the id 0 begins with its name. */
function otherSections(file: string): Buffer[] {
  const wasm = readFileSync(file);
  const sections = [];
  for (let at = 8; at < wasm.length;) {
    const start = at++;
    let length = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      const byte = wasm.readUInt8(at++);
      length += (byte & 0x7f) << shift;
      more = byte >= 0x80;
    }
    const isMetadata = wasm[start] === 0 && wasm.subarray(at, at + METADATA.length).equals(METADATA);
    at += length;
    if (!isMetadata) sections.push(wasm.subarray(start, at));
  }
  return sections;
}

const [one = '', other = ''] = process.argv.slice(2);
assert.ok(Buffer.concat(otherSections(one)).equals(Buffer.concat(otherSections(other))), `${one} and ${other} differ`);
