/**
 * The rows of a menu. They hold no values of their own: each reads and sets the game's.
 *
 *     slider('Music', () => ctx.audio.volume('music'), (volume) => ctx.audio.setVolume('music', volume))
 */
import { check, checkFinite, checkFunction } from '../../base/checks';
import { clamp } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Text } from '../../draw/draw';
import { plainText } from '../../draw/text-layout';
import { now } from './layout';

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
export function translated(ctx: Context, text: Text): Text {
  return typeof text === 'string' ? ctx.language.word(text) : text;
}

export const textOf = (ctx: Context, widget: Widget): Text => translated(ctx, widget.text());
export const valueOf = (ctx: Context, widget: Widget): Text | undefined =>
  widget.value && (widget.translatesValue ? translated(ctx, widget.value()) : widget.value());

/** Text, or a function that gives it afresh. */
export type Caption = Text | (() => Text);

const STEPS = 10;

/** So that a bad one throws at the game's own call. */
function checked(caption: Caption): Caption {
  if (typeof caption !== 'function') plainText(caption);
  return caption;
}

function checkAccessors(get: unknown, set: unknown): void {
  checkFunction('get', get);
  checkFunction('set', set);
}

class Label implements Widget {
  constructor(private readonly caption: Caption) {}

  readonly text = (): Text => now(this.caption);
}

class ValueLabel extends Label {
  constructor(
    caption: Caption,
    private readonly valueCaption: Caption,
  ) {
    super(caption);
  }

  readonly value = (): Text => now(this.valueCaption);
}

/** A row that reads and sets a value of the game's. */
class Setting<Value> extends Label {
  constructor(
    caption: Caption,
    protected readonly get: () => Value,
    protected readonly set: (value: Value) => void,
  ) {
    super(caption);
  }
}

class Toggle extends Setting<boolean> {
  readonly translatesValue = true;
  readonly value = (): string => (this.get() ? 'On' : 'Off');
  readonly press = (): void => this.set(!this.get());
  readonly nudge = this.press;
}

class Choice<Option extends string> extends Setting<Option> {
  options: readonly Option[] = [];
  readonly translatesValue = true;
  readonly value = (): string => this.get();
  readonly press = (): void => this.nudge(1);
  readonly nudge = (way: number): void => {
    const { options } = this;
    this.set(options.at((options.indexOf(this.get()) + way) % options.length)!);
  };
}

class Slider extends Setting<number> {
  readonly value = (): string => `${Math.round(100 * this.level())}%`;
  readonly nudge = (way: number): void => this.setNear(this.level() + way / STEPS);
  readonly track = { get: () => this.level(), set: (share: number) => this.setNear(share) };

  private level(): number {
    const value = this.get();
    checkFinite('get()', value);
    return value;
  }

  private setNear(share: number): void {
    const value = Math.round(clamp(share, 0, 1) * STEPS) / STEPS;
    if (value !== this.get()) this.set(value);
  }
}

declareClass('Label', () => new Label(''));
declareClass('ValueLabel', () => new ValueLabel('', ''));
declareClass('Toggle', () => new Toggle('', BLANK, BLANK));
declareClass('Choice', () => new Choice('', BLANK, BLANK));
declareClass('Slider', () => new Slider('', BLANK, BLANK), { uncopied: ['track'] });

/** A line of text. */
export function label(text: Caption): Widget {
  return new Label(checked(text));
}

/** Text that wraps, and takes no room while it is empty: for the result of the row above. */
export function note(text: Caption): Widget {
  return Object.assign(label(text), { wraps: true });
}

/** Calls `press`. `value` is shown on its right. */
export function button(text: Caption, press: () => void, value?: Caption): Widget {
  checkFunction('press', press);
  const row = value === undefined ? label(text) : new ValueLabel(checked(text), checked(value));
  return Object.assign(row, { press });
}

/** On or off. */
export function toggle(text: Caption, get: () => boolean, set: (on: boolean) => void): Widget {
  checkAccessors(get, set);
  return new Toggle(checked(text), get, set);
}

/** One of a list, in turn. */
export function choice<Option extends string>(
  text: Caption,
  options: readonly Option[],
  get: () => Option,
  set: (option: Option) => void,
): Widget {
  const isList = Array.isArray(options) && options.length > 0;
  check(isList, 'options', 'a list of at least one text', options);
  checkAccessors(get, set);
  return Object.assign(new Choice(checked(text), get, set), { options });
}

/** From 0 to 1, in tenths. */
export function slider(text: Caption, get: () => number, set: (value: number) => void): Widget {
  checkAccessors(get, set);
  return new Slider(checked(text), get, set);
}
