/**
 * Sound, as logic sees it: commands that return nothing, so a game runs the same when silent.
 *
 *     ctx.audio.play('coin', { vary: 0.1, at: coin });
 *     ctx.audio.music('theme');
 *     const engine = ctx.audio.loop('engine', { at: car, view });
 *
 * An effect is played once and forgotten. What goes on sounding is only described, as the wanted
 * sound, and the host makes it so. Scrubbing, reloading and unlocking then need no case of their own.
 */
import type { SoundKey } from '../../assets/keys';
import type { Library } from '../../assets/library';
import { checkFinite, checkOneOf, checkRange } from '../../base/checks';
import { clamp, type Size } from '../../base/geometry';
import type { Saves } from '../slots';
import type { Running } from '../tasks';
import { SoundLoop, type Loop } from './loop';
import { heardOf, type Heard, type SoundOptions } from './place';

const BUSES = ['master', 'music', 'effects'] as const;

/** A volume that the player can set. `master` scales the other two. */
export type Bus = (typeof BUSES)[number];

/** What `play` takes. */
export interface PlayOptions extends SoundOptions {
  /** How far the pitch strays at random, either way: 0.1 is a tenth. */
  vary?: number;
}

/** What `music` takes. */
export interface MusicOptions {
  /** The cross-fade, in ticks; 30 by default. */
  fade?: number;
  /** Where it goes back to, in seconds; by default the file's own marker, or else 0. */
  loopFrom?: number;
  /** Where it starts, in seconds; 0 by default. */
  from?: number;
}

/** Sound effects, music, and the player's volumes, which are saved. */
export interface Audio {
  /** Plays an effect once. It is dropped if the browser does not allow sound yet. */
  play(key: SoundKey, options?: PlayOptions): void;
  /** Starts an effect that loops, until it is stopped or its scene ends. */
  loop(key: SoundKey, options?: SoundOptions): Loop;
  /** Says which music should loop, or `null` for none. */
  music(key: SoundKey | null, options?: MusicOptions): void;
  /** Plays a piece of music once, with the wanted music turned down under it. */
  jingle(key: SoundKey): void;
  /** Says how dull a bus should sound, from 0 for clear to 1, as under water. It gets there smoothly. */
  muffle(bus: Bus, amount: number): void;
  /** From 0 to 1. */
  volume(bus: Bus): number;
  setVolume(bus: Bus, volume: number): void;
  readonly muted: boolean;
  setMuted(muted: boolean): void;
}

/** What lasts from scene to scene: the music that should be sounding, and the muffling. */
export interface WantedMusic {
  music: string | null;
  /** The cross-fade to it, in ticks. */
  fade: number;
  /** In seconds, if it is not the whole that loops. */
  loopFrom?: number;
  loopTo?: number;
  from?: number;
  muffled?: Partial<Record<Bus, number>>;
}

/** All that should be sounding. A loop has the same `id` after a scrub or a reload. */
export interface WantedSound extends WantedMusic {
  loops: (Heard & { id: string; isResting: boolean })[];
}

export const SILENCE: WantedSound = { music: null, fade: 0, loops: [] };

export interface AudioOutput {
  play(sound: Heard, vary: number): void;
  jingle(key: string): void;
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

/** A game's sound: `api` is its `ctx.audio`, and the rest is for the engine. */
export interface GameAudio {
  api: Audio;
  music: WantedMusic;
  readonly wanted: WantedSound;
  /** Call after each tick: loops may have moved, rested or ended. */
  update(): void;
  /** Takes the saved volumes again, after an import. */
  reload(): void;
}

const isLooping = (task: Running[number]): task is SoundLoop =>
  task instanceof SoundLoop && !task.done;

/** What sound needs to know of the scenes. */
export interface SoundScenes {
  readonly tick: number;
  readonly stack: readonly { tasks: Running }[];
  /** Those of the scene whose code is running. */
  readonly tasks: Running;
  checkNotDrawing(call: string): void;
}

export function createAudio(
  output: AudioOutput,
  library: Library,
  screen: Size,
  saves: Saves,
  scenes: SoundScenes,
): GameAudio {
  let mix = SLOT.defaults;
  let hadLoops = false;

  function loops(): WantedSound['loops'] {
    const counts = new Map<string, number>();
    return scenes.stack.flatMap(({ tasks }, depth) =>
      tasks.flatMap((task) => {
        if (!isLooping(task)) return [];
        const name = `${task.key} ${task.since}`;
        counts.set(name, (counts.get(name) ?? 0) + 1);
        const isResting = depth < scenes.stack.length - 1;
        const { key, volume, pitch, pan } = heardOf(task.key, task.options, screen);
        return { key, volume, pitch, pan, id: `${name} ${counts.get(name)}`, isResting };
      }),
    );
  }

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
    play(key, options = {}) {
      scenes.checkNotDrawing('ctx.audio.play');
      library.sound(key);
      checkFinite('vary', options.vary ?? 0);
      output.play(heardOf(key, options, screen), options.vary ?? 0);
    },
    loop(key, options = {}) {
      scenes.checkNotDrawing('ctx.audio.loop');
      library.sound(key);
      const loop = new SoundLoop(key, scenes.tick);
      loop.set(options);
      scenes.tasks.push(loop);
      return loop;
    },
    music(key, { fade = 30, loopFrom, from } = {}) {
      if (key !== null) library.sound(key);
      checkRange('fade', fade, 0);
      checkRange('loopFrom', loopFrom ?? 0, 0);
      checkRange('from', from ?? 0, 0);
      const marker = library.markers.get(key!);
      const loop = loopFrom === undefined ? marker : { loopFrom };
      audio.music = { music: key, fade, ...loop, from, muffled: audio.music.muffled };
      output.want(audio.wanted);
    },
    muffle(bus, amount) {
      scenes.checkNotDrawing('ctx.audio.muffle');
      checkOneOf('bus', bus, BUSES);
      checkFinite('amount', amount);
      const muffled = { ...audio.music.muffled, [bus]: clamp(amount, 0, 1) };
      audio.music = { ...audio.music, muffled };
      output.want(audio.wanted);
    },
    jingle(key) {
      scenes.checkNotDrawing('ctx.audio.jingle');
      library.sound(key);
      output.jingle(key);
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
  const audio: GameAudio = {
    api,
    music: { music: null, fade: 0 },
    get wanted() {
      return { ...audio.music, loops: loops() };
    },
    update() {
      const hasLoops = scenes.stack.some(({ tasks }) => tasks.some(isLooping));
      if (hadLoops || hasLoops) output.want(audio.wanted);
      hadLoops = hasLoops;
    },
    reload,
  };
  reload();
  return audio;
}
