/**
 * Sound, as logic sees it: commands that return nothing, so a game runs the same when silent.
 *
 *     ctx.audio.play('coin', { vary: 0.1, at: coin });
 *     ctx.audio.music('theme');
 *
 * An effect is played once and forgotten. What goes on sounding is only described, as the wanted
 * sound, and the host makes it so. Scrubbing, reloading and unlocking then need no case of their own.
 */
import type { SoundKey } from '../assets/keys';
import type { Library } from '../assets/library';
import { checkFinite, checkOneOf, checkPoint, checkRange } from '../base/checks';
import { clamp, type Point, type Size } from '../base/geometry';
import type { Saves } from './saves/saves';

const BUSES = ['master', 'music', 'effects'] as const;

/** A volume that the player can set. `master` scales the other two. */
export type Bus = (typeof BUSES)[number];

/** What `play` takes. */
export interface PlayOptions {
  /** From 0 to 1; 1 by default. */
  volume?: number;
  /** The speed, from 0.5 to 4; 1 by default. */
  pitch?: number;
  /** How far the pitch strays at random, either way: 0.1 is a tenth. */
  vary?: number;
  /** Where it happens on the screen, in native pixels, which pans it. */
  at?: Point;
}

/** Sound effects, music, and the player's volumes, which are saved. */
export interface Audio {
  /** Plays an effect once. It is dropped if the browser does not allow sound yet. */
  play(key: SoundKey, options?: PlayOptions): void;
  /** Says which music should loop, or `null` for none. `fade` is the cross-fade in ticks; 30 by default. */
  music(key: SoundKey | null, options?: { fade?: number }): void;
  /** From 0 to 1. */
  volume(bus: Bus): number;
  setVolume(bus: Bus, volume: number): void;
  readonly muted: boolean;
  setMuted(muted: boolean): void;
}

/** What should be sounding. */
export interface WantedSound {
  music: string | null;
  /** The cross-fade to it, in ticks. */
  fade: number;
}

export const SILENCE: WantedSound = { music: null, fade: 0 };

export interface AudioOutput {
  /** `pan` is from -1 to 1. */
  play(key: string, options: PlayOptions | undefined, pan: number | undefined): void;
  /** Starts and stops whatever it takes. Asking for the same again changes nothing. */
  want(sound: WantedSound): void;
  /** The gains of the two buses, with the master's and mute folded in. */
  mix(music: number, effects: number): void;
}

const SLOT = {
  name: 'pixelfit.audio',
  version: 1,
  defaults: { master: 1, music: 1, effects: 1, muted: false },
};
/** Never all the way to one ear. */
const WIDEST_PAN = 0.8;

/** A game's sound: `api` is its `ctx.audio`, and the rest is for the engine. */
export interface GameAudio {
  api: Audio;
  wanted: WantedSound;
  /** Takes the saved volumes again, after an import. */
  reload(): void;
}

export function createAudio(
  output: AudioOutput,
  library: Library,
  screen: Size,
  saves: Saves,
): GameAudio {
  let mix = SLOT.defaults;

  function reload(): void {
    mix = saves.read(SLOT);
    const master = mix.muted ? 0 : mix.master;
    output.mix(master * mix.music, master * mix.effects);
  }

  function save(changes: Partial<typeof mix>): void {
    saves.write(SLOT, { ...saves.read(SLOT), ...changes });
    reload();
  }

  const api: Audio = {
    play(key, options) {
      library.sound(key);
      checkFinite('volume', options?.volume ?? 1);
      checkFinite('pitch', options?.pitch ?? 1);
      checkFinite('vary', options?.vary ?? 0);
      if (options?.at) checkPoint('at', options.at);
      const pan = options?.at && clamp((2 * options.at.x) / screen.width - 1, -1, 1) * WIDEST_PAN;
      output.play(key, options, pan);
    },
    music(key, { fade = 30 } = {}) {
      if (key !== null) library.sound(key);
      checkRange('fade', fade, 0);
      audio.wanted = { music: key, fade };
      output.want(audio.wanted);
    },
    volume(bus) {
      checkOneOf('bus', bus, BUSES);
      return mix[bus];
    },
    setVolume(bus, volume) {
      checkOneOf('bus', bus, BUSES);
      checkFinite('volume', volume);
      save({ [bus]: clamp(volume, 0, 1) });
    },
    get muted() {
      return mix.muted;
    },
    setMuted: (muted) => save({ muted: Boolean(muted) }),
  };
  const audio = { api, wanted: SILENCE, reload };
  reload();
  return audio;
}
