/**
 * A rectangle of the screen through which taller content shows. Lay the content out as if it had no bottom.
 *
 *     const shelf = createScrollArea(ctx, { area, content: slots, picker });
 *     updatePicker(picker, ctx, slots, { keys: true, boxOf: shelf.place }); // in update
 *     shelf.update();
 *     shelf.draw(g, () => slots.forEach((slot) => g.rect(shelf.place(slot), 0x46477a))); // in draw
 */
import { checkBox, checkList } from '../../base/checks';
import { clamp, contains, type Point, type Rect } from '../../base/geometry';
import { isEqual } from '../../base/json';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Input } from '../../input/input';
import { now, type Live } from './layout';
import { pagesOf } from './paging';
import { drawBar, revealing, Scroller, within, type Pane } from './scroller';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import type { Picker } from './tracker';

/** What `createScrollArea` takes. The first two may be functions, which are asked afresh. */
export interface ScrollAreaOptions {
  /** On the screen. */
  area: Live<Rect>;
  /** What lies in it. It scrolls until the lowest shows. */
  content: Live<readonly Rect[]>;
  /** The picker of the things in it, whose focus it follows. With none, the menus' arrows scroll it. */
  picker?: Picker<unknown>;
  theme?: Theme;
}

/** A scroll area. `scroll` is in pixels. */
export interface ScrollArea {
  state: { scroll: number };
  /** Where a point or a rectangle of the content now shows. A picker finds it only within the area. */
  place<Place extends Point>(place: Place): Place & { within: Rect };
  /** Call it after `updatePicker`. */
  update(): void;
  /** Calls `draw` clipped to the area, and draws the bar. */
  draw(g: Draw, draw: (g: Draw) => void): void;
}

/** In pixels a tick: of a held arrow, and of a thing that is dragged to an end. */
const SPEED = 3;
const MARGIN = 8;

class Shelf implements ScrollArea {
  readonly state = { scroll: 0 };
  private readonly scroller = new Scroller();

  constructor(
    private readonly ctx: Context,
    private readonly options: ScrollAreaOptions,
  ) {}

  readonly place: ScrollArea['place'] = (place) => {
    const pane = this.pane();
    return { ...place, y: place.y - within(pane, this.state.scroll), within: pane.area };
  };

  readonly update = (): void => {
    const { ctx, state } = this;
    const { picker } = this.options;
    const pane = this.pane();
    const wanted = picker ? this.following(picker, pane) : this.byKeys(pane);
    state.scroll = this.scroller.follow(ctx, pane, wanted, picker);
  };

  readonly draw: ScrollArea['draw'] = (g, draw) => {
    const pane = this.pane();
    g.clip(pane.area, draw);
    drawBar(
      this.ctx,
      g,
      pane,
      within(pane, this.state.scroll),
      this.options.theme ?? DEFAULT_THEME,
    );
  };

  pane(): Pane {
    const [area, content] = [now(this.options.area), now(this.options.content)];
    checkBox('area', area);
    checkList('content', content);
    let [top, bottom] = [Infinity, -Infinity];
    for (const rect of content) {
      checkBox('content[]', rect);
      [top, bottom] = [Math.min(top, rect.y), Math.max(bottom, rect.y + rect.height)];
    }
    const beyond = bottom - area.y - area.height;
    return { area, maxScroll: beyond > 0 ? beyond + clamp(top - area.y, 0, MARGIN) : 0 };
  }

  private byKeys({ area }: Pane): number {
    const input: Input<string> = this.ctx.input;
    const speed = SPEED * this.ctx.screen.textScale;
    input.takeForMenu();
    return (
      this.state.scroll + speed * input.axis('uiUp', 'uiDown') + pagesOf(input) * (area.height || 1)
    );
  }

  private following({ memory, dragged }: Picker<unknown>, pane: Pane): number {
    const { area } = pane;
    const { box, isByKeys } = memory;
    const scroll = within(pane, this.state.scroll);
    const { pointer } = this.ctx.input;
    if (isByKeys && box && isEqual(box.within, area)) {
      const shown = revealing(pane, scroll, box.y + scroll, box.y + box.height + scroll);
      box.y -= shown - scroll;
      return shown;
    }
    if (dragged === undefined || isByKeys || !contains(area, { x: pointer.x, y: area.y })) {
      return scroll;
    }
    const isAtEnd = Math.abs(pointer.y - area.y - area.height / 2) >= area.height / 2 - MARGIN;
    return scroll + (isAtEnd ? SPEED * Math.sign(pointer.y - area.y - area.height / 2) : 0);
  }
}

declareClass('ScrollArea', () => new Shelf(BLANK, BLANK), { shown: ['state'] });

/** Makes a scroll area. */
export function createScrollArea(ctx: Context, options: ScrollAreaOptions): ScrollArea {
  checkTheme(options?.theme ?? DEFAULT_THEME);
  const shelf = new Shelf(ctx, options);
  shelf.pane();
  return shelf;
}
