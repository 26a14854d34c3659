/**
 * Says more about the thing that a picker is on: under a resting mouse, the keys' focus, or a long press.
 *
 *     const tooltip = createTooltip(ctx, { picker, textOf: (item) => item.about });
 *     tooltip.update(); // after updatePicker
 *     tooltip.draw(g); // last of all
 */
import { check, checkFunction } from '../../base/checks';
import { clamp } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw, Text } from '../../draw/draw';
import { measureText } from './buttons';
import { panel } from './panel';
import { LONG_PRESS } from './scroller';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import type { Picker } from './tracker';

/** What `createTooltip` takes. */
export interface TooltipOptions<Thing> {
  picker: Picker<Thing>;
  /** With nothing, that thing has no tooltip. */
  textOf(thing: Thing): Text | undefined;
  theme?: Theme;
}

/** A tooltip. */
export interface Tooltip {
  /** Call it after `updatePicker`. */
  update(): void;
  draw(g: Draw): void;
}

/** Of its text, for each step of the text's scale. */
const WIDEST = 160;
const GAP = 2;

class Hint<Thing> implements Tooltip {
  private thing: Thing | undefined;
  private ticks = 0;

  constructor(
    private readonly ctx: Context,
    private readonly options: TooltipOptions<Thing>,
  ) {}

  readonly update = (): void => {
    const { hovered, dragged, press } = this.options.picker;
    this.ticks = hovered === this.thing && dragged === undefined ? this.ticks + 1 : 0;
    this.thing = hovered;
    // A finger that stays to read has not asked to buy.
    if (press && this.ctx.input.lastDevice === 'touch' && this.text()) press.isSpent = true;
  };

  readonly draw = (g: Draw): void => {
    const { ctx } = this;
    const { picker, theme = DEFAULT_THEME } = this.options;
    const [text, { box }] = [this.text(), picker.memory];
    if (!text || !box || ctx.covered) return;
    const { padding, font } = theme;
    const scale = ctx.screen.textScale;
    const room = Math.max(1, Math.min(WIDEST * scale, ctx.width - 2 * padding));
    const size = measureText(ctx, text, room, theme);
    const [width, height] = [size.width + 2 * padding, size.height + 2 * padding];
    const [above, below] = [box.y - GAP - height, box.y + box.height + GAP];
    // A finger hides what is below it.
    const isAbove = ctx.input.lastDevice === 'touch' ? above >= 0 : below + height > ctx.height;
    const x = Math.round(clamp(box.x + (box.width - width) / 2, 0, ctx.width - width));
    const y = Math.round(Math.max(0, Math.min(isAbove ? above : below, ctx.height - height)));
    panel(ctx, g, { x, y, width, height }, theme);
    g.text(
      text,
      { x: x + padding, y: y + padding },
      { width: room, color: theme.text, font, scale },
    );
  };

  private text(): Text | undefined {
    const { thing, ticks, options } = this;
    const isCurrent = thing !== undefined && thing === options.picker.hovered;
    return isCurrent && ticks >= LONG_PRESS ? options.textOf(thing) : undefined;
  }
}

declareClass('Tooltip', () => new Hint(BLANK, BLANK));

/** Makes a tooltip, which keeps within the screen. */
export function createTooltip<Thing>(ctx: Context, options: TooltipOptions<Thing>): Tooltip {
  const { picker, textOf, theme = DEFAULT_THEME } = options;
  check(picker?.dragTo !== undefined, 'picker', 'a picker, from createPicker', picker);
  checkFunction('textOf', textOf);
  checkTheme(theme);
  return new Hint(ctx, options);
}
