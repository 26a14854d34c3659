/**
 * The rows of a menu. They hold no values of their own: each reads and sets the game's.
 *
 *     slider('Music', () => ctx.audio.volume('music'), (volume) => ctx.audio.setVolume('music', volume))
 */
import { check, checkFinite, checkFunction } from '../../base/checks';
import { clamp } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Text } from '../../draw/draw';
import { plainText } from '../../draw/text-layout';

/** A row. One with neither `press` nor `nudge` cannot take the focus. */
export interface Widget {
  text(): Text;
  /** Shown on the right, and read out after the text. */
  value?(): Text;
  /** Whether the value is a word to translate, and not such a thing as a player's name. */
  translatesValue?: boolean;
  /** On confirm, click or tap. */
  press?(): void;
  /** On left (-1) or right (1). */
  nudge?(way: number): void;
  /** Drawn as a track in place of the value, from 0 to 1, which the pointer can drag. */
  track?: { get(): number; set(share: number): void };
  /** Whether the row grows to fit its value or, if it has none, its text. */
  wraps?: boolean;
}

export const takesFocus = (widget: Widget): boolean => Boolean(widget.press ?? widget.nudge);

/** In the player's language, if its `words` have it. */
function translated(ctx: Context, text: Text): Text {
  return typeof text === 'string' ? ctx.language.word(text) : text;
}

export const textOf = (ctx: Context, widget: Widget): Text => translated(ctx, widget.text());
export const valueOf = (ctx: Context, widget: Widget): Text | undefined =>
  widget.value && (widget.translatesValue ? translated(ctx, widget.value()) : widget.value());

/** Text, or a function that gives it afresh. */
export type Caption = Text | (() => Text);

const STEPS = 10;

function live(text: Caption): () => Text {
  if (typeof text === 'function') return text;
  // A bad one throws here, at the game's own call.
  plainText(text);
  return () => text;
}

function checkAccessors(get: unknown, set: unknown): void {
  checkFunction('get', get);
  checkFunction('set', set);
}

/** A line of text. */
export function label(text: Caption): Widget {
  return { text: live(text) };
}

/** Text that wraps, and takes no room while it is empty: for the result of the row above. */
export function note(text: Caption): Widget {
  return { text: live(text), wraps: true };
}

/** Calls `press`. `value` is shown on its right. */
export function button(text: Caption, press: () => void, value?: Caption): Widget {
  checkFunction('press', press);
  return { text: live(text), press, value: value === undefined ? undefined : live(value) };
}

/** On or off. */
export function toggle(text: Caption, get: () => boolean, set: (on: boolean) => void): Widget {
  checkAccessors(get, set);
  const flip = (): void => set(!get());
  return {
    ...button(text, flip, () => (get() ? 'On' : 'Off')),
    nudge: flip,
    translatesValue: true,
  };
}

/** One of a list, in turn. */
export function choice<Option extends string>(
  text: Caption,
  options: readonly Option[],
  get: () => Option,
  set: (option: Option) => void,
): Widget {
  check(
    Array.isArray(options) && options.length > 0,
    'options',
    'a list of at least one text',
    options,
  );
  checkAccessors(get, set);
  const nudge = (way: number): void =>
    set(options.at((options.indexOf(get()) + way) % options.length)!);
  return { ...button(text, () => nudge(1), get), nudge, translatesValue: true };
}

/** From 0 to 1, in tenths. */
export function slider(text: Caption, get: () => number, set: (value: number) => void): Widget {
  checkAccessors(get, set);
  function level(): number {
    const value = get();
    checkFinite('get()', value);
    return value;
  }
  function setNear(share: number): void {
    const value = Math.round(clamp(share, 0, 1) * STEPS) / STEPS;
    if (value !== get()) set(value);
  }
  return {
    text: live(text),
    value: () => `${Math.round(100 * level())}%`,
    nudge: (way) => setNear(level() + way / STEPS),
    track: { get: level, set: setNear },
  };
}
