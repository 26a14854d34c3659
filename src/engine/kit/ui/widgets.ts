/**
 * The rows of a menu. They hold no values of their own: each reads and sets the game's.
 *
 *     slider('Music', () => ctx.audio.volume('music'), (volume) => ctx.audio.setVolume('music', volume))
 */
import { clamp } from '../../base/geometry';

/** A row. One with neither `press` nor `nudge` cannot take the focus. */
export interface Widget {
  text(): string;
  /** Shown on the right, and read out after the text. */
  value?(): string;
  /** On confirm, click or tap. */
  press?(): void;
  /** On left (-1) or right (1). */
  nudge?(way: number): void;
  /** Drawn as a track in place of the value, from 0 to 1, which the pointer can drag. */
  track?: { get(): number; set(share: number): void };
}

/** Text, or a function that gives it afresh. */
export type Caption = string | (() => string);

const STEPS = 10;
const live = (text: Caption): (() => string) => (typeof text === 'string' ? () => text : text);

/** A line of text. */
export function label(text: Caption): Widget {
  return { text: live(text) };
}

/** Calls `press`. `value` is shown on its right. */
export function button(text: Caption, press: () => void, value?: Caption): Widget {
  return { text: live(text), press, value: value === undefined ? undefined : live(value) };
}

/** On or off. */
export function toggle(text: Caption, get: () => boolean, set: (on: boolean) => void): Widget {
  const flip = (): void => set(!get());
  return { ...button(text, flip, () => (get() ? 'On' : 'Off')), nudge: flip };
}

/** One of a list, in turn. */
export function choice<Option extends string>(
  text: Caption,
  options: readonly Option[],
  get: () => Option,
  set: (option: Option) => void,
): Widget {
  const nudge = (way: number): void =>
    set(options.at((options.indexOf(get()) + way) % options.length)!);
  return { ...button(text, () => nudge(1), get), nudge };
}

/** From 0 to 1, in tenths. */
export function slider(text: Caption, get: () => number, set: (value: number) => void): Widget {
  function setNear(share: number): void {
    const value = Math.round(clamp(share, 0, 1) * STEPS) / STEPS;
    if (value !== get()) set(value);
  }
  return {
    text: live(text),
    value: () => `${Math.round(100 * get())}%`,
    nudge: (way) => setNear(get() + way / STEPS),
    track: { get, set: setNear },
  };
}
