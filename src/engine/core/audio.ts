/**
 * Sound, as logic sees it: commands that return nothing, so a game runs the same when silent.
 *
 *     ctx.audio.play('coin');
 *     ctx.audio.music('theme');
 */
import type { Host } from './host';
import type { SoundKey } from './keys';

/** Sound effects and music. */
export interface Audio {
  /** Plays an effect once. It is dropped if the browser does not allow sound yet. */
  play(key: SoundKey): void;
  /** Says which music should be looping, or `null` for none. Asking again changes nothing. */
  music(key: SoundKey | null): void;
}

export interface AudioOutput {
  play(key: string): void;
  music(key: string | null): void;
}

export function createAudio(host: Host): Audio {
  return {
    play(key) {
      host.library.sound(key);
      host.audio.play(key);
    },
    music(key) {
      if (key !== null) host.library.sound(key);
      host.audio.music(key);
    },
  };
}
