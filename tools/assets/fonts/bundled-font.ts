/** The font that `g.text` uses by default: Galmuri9 by Lee Minseo, under the Open Font License. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DEFAULT_FONT } from '../../../src/engine/assets/pack.ts';
import { bakeFontOnce } from './font-cache.ts';
import { buildPack, type BuiltPack } from '../pack.ts';

/** Latin with its extensions, Greek, Cyrillic, punctuation, arrows and a few signs for games. */
const CHARACTERS = /[ -\u024f\u0370-\u04ff\u1e00-\u1eff\u2010-\u2027‹›€№™←-↓−■□▲▶▼◀●○★☆♥♪]/u;

/** It has page 0 to itself. */
export function bundledFontPack(): BuiltPack {
  const file = createRequire(import.meta.url).resolve('galmuri/dist/Galmuri9.ttf');
  const font = bakeFontOnce(readFileSync(file), { size: 10, keep: CHARACTERS });
  return buildPack('font', [{ kind: 'font', key: DEFAULT_FONT, font }], 0);
}
