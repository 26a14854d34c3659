/** How loud a sound is, how fast, and from which side. */
import { checkFinite, checkPoint, checkRange } from '../../base/checks';
import { clamp, magnitude, type Point, type Size } from '../../base/geometry';
import { fromWorld, transformOf } from '../../draw/camera';
import type { View } from '../../draw/view';

/** What `loop` takes, and its `set`. */
export interface SoundOptions {
  /** From 0 to 1; 1 by default. */
  volume?: number;
  /** The speed, from 0.5 to 4; 1 by default. */
  pitch?: number;
  /** Where it happens, which pans it: in the world of `view`, or with none on the screen. */
  at?: Point;
  /** Within it, the sound is at its full volume. */
  view?: Pick<View, 'rect' | 'camera'>;
  /** How far outside the view it falls silent, in the world's pixels; the view's width by default. */
  reach?: number;
}

/** A sound as the player hears it, before their own volumes. `pan` is from -1 to 1. */
export interface Heard {
  key: string;
  volume: number;
  pitch: number;
  pan: number | undefined;
}

/** Never all the way to one ear. */
const WIDEST_PAN = 0.8;

export function heardOf(key: string, options: SoundOptions, screen: Size): Heard {
  const { volume = 1, pitch = 1, at, view } = options;
  checkFinite('volume', volume);
  checkFinite('pitch', pitch);
  checkRange('reach', options.reach ?? 1, 1);
  const heard = { key, volume: clamp(volume, 0, 1), pitch: clamp(pitch, 0.5, 4), pan: undefined };
  if (!at) return heard;
  checkPoint('at', at);
  const rect = view?.rect ?? { x: 0, y: 0, width: screen.width, height: screen.height };
  const transform = transformOf(rect, view?.camera);
  const { x, y } = fromWorld(transform, at);
  const across = x - rect.x - rect.width / 2;
  const down = y - rect.y - rect.height / 2;
  const beyond = magnitude(
    Math.max(0, Math.abs(across) - rect.width / 2),
    Math.max(0, Math.abs(down) - rect.height / 2),
  );
  const width = Math.max(1, rect.width);
  const reach = options.reach === undefined ? width : options.reach * transform.zoom;
  return {
    ...heard,
    volume: heard.volume * (view ? Math.max(0, 1 - beyond / reach) : 1),
    pan: clamp((2 * across) / width, -1, 1) * WIDEST_PAN,
  };
}
