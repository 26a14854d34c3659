/** Bakes the parameters of a retro effect, as https://sfxr.me saves them, to a WAV file. */
import { createRequire } from 'node:module';
import { createRandom } from '../../../src/engine/base/random.ts';
import type { ImportedSound } from '../imported.ts';

interface Jsfxr {
  Params: new () => Record<string, unknown>;
  sfxr: { toWave(params: object): { wav: number[] } };
}

export function isSfxr(json: unknown): json is Record<string, unknown> {
  return typeof json === 'object' && json !== null && 'wave_type' in json && 'p_base_freq' in json;
}

export function bakeSfxr(given: Record<string, unknown>): ImportedSound {
  const { Params, sfxr } = createRequire(import.meta.url)('jsfxr') as Jsfxr;
  // Mutate adds to a parameter that does not exist, which is saved as null. It also strays past 1.
  const set = Object.entries(given).filter(([, value]) => value !== null);
  const params = Object.assign(new Params(), Object.fromEntries(set));
  for (const [name, value] of Object.entries(params)) {
    const inRange = typeof value === 'number' && Math.abs(value) <= 2;
    if (/^p_|sound_vol/.test(name) && !inRange) {
      throw new Error(`"${name}" must be a number from -2 to 2`);
    }
  }
  const choices = {
    wave_type: [0, 1, 2, 3],
    sample_rate: [5512, 11025, 22050, 44100],
    sample_size: [8, 16],
  };
  for (const [name, allowed] of Object.entries(choices)) {
    if (!allowed.includes(params[name] as number)) {
      throw new Error(`"${name}" must be one of ${allowed.join(', ')}`);
    }
  }
  // jsfxr takes its noise from Math.random, and the same file must give the same build.
  const { random } = Math;
  Math.random = createRandom(1).next;
  try {
    return { format: 'wav', bytes: Buffer.from(sfxr.toWave(params).wav) };
  } finally {
    Math.random = random;
  }
}
