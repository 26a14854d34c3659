/**
 * Sound, as logic sees it: commands that return nothing, so a game runs the same when silent.
 *
 *     ctx.audio.play('coin', { vary: 0.1, at: coin });
 *     ctx.audio.music('theme');
 */
import { check, checkFinite, checkPoint, checkRange } from '../base/checks';
import { clamp, type Point } from '../base/geometry';
import type { Host, Outside } from './host';
import type { SoundKey } from './keys';
import type { Saves } from './saves/saves';

const BUSES = ['master', 'music', 'effects'] as const;

/** A volume that the player can set. `master` scales the other two. */
export type Bus = (typeof BUSES)[number];

/** What `play` takes. */
export interface PlayOptions {
  /** From 0 to 1; 1. */
  volume?: number;
  /** The speed, from 0.5 to 4; 1. */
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
  /** Says which music should loop, or `null` for none. `fade` is the cross-fade in ticks; 30. */
  music(key: SoundKey | null, options?: { fade?: number }): void;
  /** From 0 to 1. */
  volume(bus: Bus): number;
  setVolume(bus: Bus, volume: number): void;
  readonly muted: boolean;
  setMuted(muted: boolean): void;
}

export interface AudioOutput {
  /** `pan` is from -1 to 1. */
  play(key: string, options: PlayOptions | undefined, pan: number | undefined): void;
  music(key: string | null, fade: number): void;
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

/** `reload` takes the saved volumes again, after an import. */
export function createAudio(
  host: Host,
  outside: Outside,
  saves: Saves,
): Audio & { reload(): void } {
  let mix = SLOT.defaults;

  function apply(changes?: Partial<typeof mix>): void {
    mix = { ...saves.read(SLOT), ...changes };
    if (changes) saves.write(SLOT, mix);
    const master = mix.muted ? 0 : mix.master;
    host.audio.mix(master * mix.music, master * mix.effects);
  }
  function checked(bus: Bus): Bus {
    check(BUSES.includes(bus), 'bus', BUSES.join(', '), bus);
    return bus;
  }
  apply();

  return {
    play(key, options) {
      host.library.sound(key);
      checkFinite('volume', options?.volume ?? 1);
      checkFinite('pitch', options?.pitch ?? 1);
      checkFinite('vary', options?.vary ?? 0);
      if (options?.at) checkPoint('at', options.at);
      const side = options?.at && clamp((2 * options.at.x) / outside.width - 1, -1, 1) * WIDEST_PAN;
      host.audio.play(key, options, side);
    },
    music(key, options) {
      if (key !== null) host.library.sound(key);
      const fade = options?.fade ?? 30;
      checkRange('fade', fade, 0);
      host.audio.music(key, fade);
    },
    volume: (bus) => mix[checked(bus)],
    setVolume(bus, volume) {
      checkFinite('volume', volume);
      apply({ [checked(bus)]: clamp(volume, 0, 1) });
    },
    get muted() {
      return mix.muted;
    },
    setMuted: (muted) => apply({ muted: Boolean(muted) }),
    reload: () => apply(),
  };
}
