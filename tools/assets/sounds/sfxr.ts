/** Bakes a retro effect to a WAV file: a preset and a seed, or parameters as https://sfxr.me saves them. */
import { createRequire } from 'node:module';
import { unknownName } from '../../../src/engine/base/errors.ts';
import { createRandom } from '../../../src/engine/base/random.ts';
import type { ImportedSound } from '../imported.ts';

interface Jsfxr {
  Params: new () => Record<string, unknown>;
  sfxr: { toWave(params: object): { wav: number[] }; generate(preset: string): object };
}

const PRESETS = [
  'pickupCoin',
  'laserShoot',
  'explosion',
  'powerUp',
  'hitHurt',
  'jump',
  'blipSelect',
  'synth',
  'tone',
  'click',
  'random',
];

const loadJsfxr = (): Jsfxr => createRequire(import.meta.url)('jsfxr');

/** jsfxr takes its chances from Math.random, and the same file must give the same build. */
function seeded<T>(seed: number | string, work: () => T): T {
  const { random } = Math;
  Math.random = createRandom(seed).next;
  try {
    return work();
  } finally {
    Math.random = random;
  }
}

/** Any other fields of the file go over the preset's. */
function withPreset({ sfxr: name, seed = 1, ...own }: Record<string, unknown>): object {
  const preset = PRESETS.find((one) => one.toLowerCase() === String(name).trim().toLowerCase());
  if (!preset) {
    throw unknownName('sfxr preset', name, PRESETS, `It is one of ${PRESETS.join(', ')}`);
  }
  const params = seeded(seed as number, () => loadJsfxr().sfxr.generate(preset));
  const stray = Object.keys(own).find((key) => !(key in params));
  if (stray) throw unknownName('field', stray, ['seed', ...Object.keys(params)]);
  return { ...params, ...own };
}

export function isSfxr(json: unknown): json is Record<string, unknown> {
  const fields = Object(json);
  return typeof fields.sfxr === 'string' || ('wave_type' in fields && 'p_base_freq' in fields);
}

export function bakeSfxr(json: Record<string, unknown>): ImportedSound {
  const { Params, sfxr } = loadJsfxr();
  const given = 'sfxr' in json ? withPreset(json) : json;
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
  return { format: 'wav', bytes: Buffer.from(seeded(1, () => sfxr.toWave(params).wav)) };
}
