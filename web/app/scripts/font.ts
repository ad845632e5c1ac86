// Cuts the font down to the characters and weights that the app uses. Any other character comes from the system's font.

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import subsetFont from 'subset-font';

const WHOLE = '@fontsource-variable/bricolage-grotesque/files/bricolage-grotesque-latin-wght-normal.woff2';
const CUT = join(import.meta.dirname, '../../../target/web/bricolage-grotesque.woff2');

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
/** No text of the app's own has these. */
const UNUSED = /[$%&*<=>@[\\\]^_`{|}~]/g;
const PUNCTUATION = '\u00a0·×–‘’“”…−';

/** Gives the path of the cut font. */
export async function cutFont(): Promise<string> {
  const whole = await readFile(new URL(import.meta.resolve(WHOLE)));
  const variationAxes = { wght: { min: 450, max: 800 } };
  // `tnum` gives clocks and scores digits of one width. Kerning is left out, since it would nearly double the file.
  const options = { targetFormat: 'woff2' as const, variationAxes, keepFeatures: ['tnum'] };
  await mkdir(dirname(CUT), { recursive: true });
  await writeFile(CUT, await subsetFont(whole, ASCII.replace(UNUSED, '') + PUNCTUATION, options));
  return CUT;
}
