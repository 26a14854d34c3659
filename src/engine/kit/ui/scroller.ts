/** Scrolls a rectangle by the wheel, a drag or its bar. Menus, lists and scroll areas all use it. */
import { clamp, contains, type Rect } from '../../base/geometry';
import { declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Theme } from './theme';
import { createPicker, endPress, slackOf, trackPointer, type Picker } from './tracker';

/** The part of the screen that shows some content, and how far that can be scrolled. */
export interface Pane {
  area: Rect;
  maxScroll: number;
}

/** In native pixels: how far a press moves, at least, before it scrolls; and the bar's width to hit. */
const SCROLL_FROM = 6;
const BAR = { reach: 6, leastHeight: 8 };
/** A finger that has rested for this many ticks is a long press. */
export const LONG_PRESS = 24;

export const within = ({ maxScroll }: Pane, scroll: number): number =>
  Math.round(clamp(scroll, 0, maxScroll));

/** The nearest scroll at which these heights of the screen, as they are when unscrolled, show. The top matters more. */
export function revealing(pane: Pane, scroll: number, top: number, bottom: number): number {
  const { y, height } = pane.area;
  return within(pane, Math.min(top - y, Math.max(scroll, bottom - y - height)));
}

export function drawBar(
  ctx: Context,
  g: Draw,
  { area, maxScroll }: Pane,
  scroll: number,
  theme: Theme,
): void {
  if (maxScroll === 0) return;
  const width = 1 + ctx.screen.textScale;
  const bar = { ...area, x: area.x + area.width - width, width };
  const height = Math.max(BAR.leastHeight, (area.height * area.height) / (area.height + maxScroll));
  g.rect(bar, theme.highlight);
  g.rect(
    { ...bar, y: area.y + ((area.height - height) * scroll) / maxScroll, height },
    theme.accent,
  );
}

export class Scroller {
  /** What the press under way has turned out to be. One that drags a thing does not scroll. */
  does: 'nothing yet' | 'scroll' | 'move the bar' | 'drag a thing' = 'nothing yet';
  private readonly picker = createPicker<true>();
  private start = { x: 0, y: 0, tick: 0, scroll: 0 };

  /** Returns the new scroll. Call it after `things`, the picker of the content, whose press it may take over. */
  follow(
    ctx: Context,
    pane: Pane,
    scroll: number,
    things?: Picker<unknown>,
    takesWheel = false,
  ): number {
    const { picker } = this;
    const { pointer, lastDevice } = ctx.input;
    const { area, maxScroll } = pane;
    const isFinger = lastDevice === 'touch';
    trackPointer(picker, ctx, [true], { boxOf: () => area, isMenu: true, canDrag: () => true });
    if (pointer.pressed) {
      const isOnBar = !isFinger && pointer.x >= area.x + area.width - BAR.reach;
      this.start = { x: pointer.x, y: pointer.y, tick: ctx.tick, scroll };
      this.does = isOnBar ? 'move the bar' : 'nothing yet';
    }
    if (maxScroll === 0) return 0;
    if (!(picker.held ?? picker.dropped ?? picker.clicked)) {
      const isOver = takesWheel || (pointer.inside && contains(area, pointer));
      return within(pane, scroll + (isOver ? ctx.input.scroll : 0));
    }

    const { start } = this;
    const [across, down] = [Math.abs(pointer.x - start.x), Math.abs(pointer.y - start.y)];
    if (this.does === 'nothing yet') {
      // A finger scrolls even on things that can be dragged, unless it goes sideways or rests first.
      const mayDrag = !isFinger || across > down || ctx.tick > start.tick + LONG_PRESS;
      if (mayDrag && (things?.dragged ?? things?.dropped) !== undefined) this.does = 'drag a thing';
      else if (down > Math.max(SCROLL_FROM, slackOf(ctx))) this.does = 'scroll';
    }
    if (this.does !== 'scroll' && this.does !== 'move the bar') return within(pane, scroll);
    if (things) {
      things.held ??= things.clicked ?? things.dropped;
      Object.assign(things, { clicked: undefined, dropped: undefined, hovered: undefined });
      endPress(things, 'cancelled');
    }
    const byBar = ((pointer.y - area.y) / Math.max(1, area.height - 1)) * maxScroll;
    return within(pane, this.does === 'scroll' ? start.scroll + start.y - pointer.y : byBar);
  }
}

declareClass('Scroller', () => new Scroller());
