/**
 * A column of widgets on a panel, for pointer, keyboard and gamepad. It needs `UI_ACTIONS`.
 *
 *     const menu = createMenu(ctx, [label('Paused'), button('Resume', ctx.pop)], { onCancel: ctx.pop });
 *     return menu; // it is a whole scene; or call its update() and draw(g) from your own
 */
import { check, checkBox, checkList, checkRange } from '../../base/checks';
import { clamp, type Rect } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { spokenText } from '../../draw/text-layout';
import { REPEAT_AFTER, REPEAT_EVERY, type Input } from '../../input/input';
import { middleOf } from '../world/boxes';
import type { Anchor } from './anchor';
import { inset, now, type Live } from './layout';
import {
  drawMenu,
  INSET,
  layoutMenu,
  trackOf,
  type MenuLayout,
  type MenuStyle,
} from './menu-layout';
import { pagesOf } from './paging';
import { revealing, Scroller, within } from './scroller';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import { createPicker, trackPointer } from './tracker';
import { takesFocus, textOf, valueOf, type Widget } from './widgets';

/** What `createMenu` takes. */
export interface MenuOptions {
  /** 200 by default. */
  width?: number;
  /** The part of the screen that it keeps within, or a function that gives it; all by default. */
  area?: Live<Rect>;
  /** `'center'` by default, with `margin` pixels (8) to any edge that it names, as far as there is room. */
  anchor?: Anchor;
  margin?: number;
  theme?: Theme;
  /** Whether it dims all that is below it, and hides while another scene covers it. */
  dims?: boolean;
  /** On Escape, the pad's B, or a cross that shows beside a menu that scrolls. */
  onCancel?(): void;
}

/** A menu. `focus` is the index of the row that has it. */
export interface Menu {
  state: { focus: number };
  update(): void;
  draw(g: Draw): void;
}

const DIRECTIONS = ['uiUp', 'uiDown', 'uiLeft', 'uiRight'];
/** How much a menu that `dims` hides of what is below it. */
const DIMMING = 0.7;
/** The cross, among the indices of the rows. */
const CROSS = -1;

const spoken = (ctx: Context, widget: Widget): string =>
  [textOf(ctx, widget), valueOf(ctx, widget) ?? ''].map(spokenText).filter(Boolean).join(': ');

class Column implements Menu {
  readonly state = { focus: -1 };
  /** Not simply the last device: a first touch must land on the rows that the player saw. */
  isForFinger = false;
  private readonly repeat = { action: '', ticks: 0 };
  private readonly said = { labels: '', row: '' };
  private lastTick = -2;
  private readonly picker = createPicker<number>();
  private readonly scroller = new Scroller();
  private scroll = 0;
  private lastMaxScroll = 0;
  /** The sizes that the last layout went by. */
  private sizes = '';
  /** Until the pointer next does anything: how far below the screen's middle it clicked, in fingertips. */
  private tapped: number | undefined;
  private lift = 0;

  constructor(
    private readonly ctx: Context,
    private readonly widgets: readonly Widget[],
    private readonly style: MenuStyle,
    private readonly options: MenuOptions,
  ) {}

  readonly update = (): void => {
    const { input, ctx } = this;
    const isBack = ctx.tick > this.lastTick + 1;
    this.lastTick = ctx.tick;
    if (isBack) this.tapped = undefined;
    input.takeForMenu();
    const layout = this.followSizes();
    this.turnPages(layout);
    this.followKeys(layout);
    this.followPointer(layout);
    if (!input.pointer.down) this.isForFinger = input.lastDevice === 'touch';
    this.announce(isBack);
  };

  readonly draw = (g: Draw): void => {
    const { ctx, options } = this;
    const { theme } = this.style;
    if (options.dims && ctx.covered) return;
    if (options.dims) g.rect(inset(ctx, 0), theme.back, { alpha: DIMMING });
    const layout = this.layout();
    drawMenu(ctx, g, layout, within(layout, this.scroll), theme, this.state.focus);
  };

  private get input(): Input<string> {
    return this.ctx.input;
  }

  private layout(): MenuLayout {
    const { ctx } = this;
    const finger = this.isForFinger ? ctx.screen.fingerSize : 0;
    return layoutMenu(ctx, this.widgets, this.style, finger, this.lift);
  }

  /** Keeps the focused row in sight as rows come, go or change size. Returns the layout. */
  private followSizes(): MenuLayout {
    const { width, height, screen } = this.ctx;
    const sizes = [width, height, screen.fingerSize, screen.textScale, this.isForFinger].join();
    const hasResized = sizes !== this.sizes;
    if (hasResized) this.lift = 0;
    let layout = this.layout();
    if (hasResized && this.tapped !== undefined) {
      layout = this.keepUnder(height / 2 + this.tapped * (screen.fingerSize || 1), layout);
    } else if (hasResized || layout.maxScroll !== this.lastMaxScroll) this.reveal(layout);
    this.sizes = sizes;
    this.lastMaxScroll = layout.maxScroll;
    return layout;
  }

  /** A row that sets the scale or the text's size must not slip from under the finger. If scrolling cannot hold it, the menu moves. */
  private keepUnder(y: number, layout: MenuLayout): MenuLayout {
    const wantedFor = ({ rows }: MenuLayout): number =>
      Math.round(middleOf(rows[this.state.focus]).y - y);
    this.lift = wantedFor(layout) - within(layout, wantedFor(layout));
    const moved = this.layout();
    this.scroll = within(moved, wantedFor(moved));
    return moved;
  }

  /** Scrolls to the focused row, with the labels and notes on either side if there is room. */
  private reveal(layout: MenuLayout): void {
    const { state } = this;
    const { rows } = layout;
    const row = rows[state.focus];
    if (!row) return;
    const first =
      rows[this.widgets.findLastIndex((one, at) => at < state.focus && takesFocus(one)) + 1];
    const next = rows.find(({ widget }, at) => at > state.focus && takesFocus(widget));
    const end = next?.y ?? rows.at(-1)!.y + rows.at(-1)!.height;
    const withAbove = revealing(layout, this.scroll, first.y, first.y);
    this.scroll = revealing(layout, withAbove, row.y, end);
  }

  private focus(index: number): void {
    const { theme } = this.style;
    const { state } = this;
    if (index !== state.focus && theme.moveSound) this.ctx.audio.play(theme.moveSound);
    if (index !== state.focus) this.tapped = undefined;
    state.focus = index;
  }

  private press(widget: Widget | undefined): void {
    const { theme } = this.style;
    if (widget?.press && theme.chooseSound) this.ctx.audio.play(theme.chooseSound);
    widget?.press?.();
  }

  private followKeys(layout: MenuLayout): void {
    const { input, widgets, state, repeat } = this;
    const fresh = DIRECTIONS.find((action) => input.pressed(action));
    if (fresh) Object.assign(repeat, { action: fresh, ticks: 0 });
    else if (repeat.action && input.down(repeat.action)) repeat.ticks++;
    else repeat.action = '';
    const again = repeat.ticks >= REPEAT_AFTER && repeat.ticks % REPEAT_EVERY === 0;
    const direction = fresh || again ? DIRECTIONS.indexOf(repeat.action) : -1;
    const way = direction % 2 ? 1 : -1;
    const widget = widgets[state.focus];
    if (direction >= 2 && (fresh || widget?.track)) widget?.nudge?.(way);
    if (widget && (direction === 0 || direction === 1)) {
      let next = state.focus;
      do next = (next + way + widgets.length) % widgets.length;
      while (!takesFocus(widgets[next]));
      this.focus(next);
      this.reveal(layout);
    }
    if (input.pressed('uiConfirm') && !input.mashing) this.press(widgets[state.focus]);
    else if (input.pressed('uiCancel')) this.options.onCancel?.();
  }

  private turnPages(layout: MenuLayout): void {
    const { state } = this;
    const { area, rows } = layout;
    const pages = pagesOf(this.input);
    if (pages === 0 || state.focus < 0) return;
    const goal = clamp(rows[state.focus].y + pages * (area.height || 1), rows[0].y, rows.at(-1)!.y);
    const [nearest] = rows
      .filter(({ widget }) => takesFocus(widget))
      .sort((a, b) => Math.abs(a.y - goal) - Math.abs(b.y - goal));
    this.focus(rows.indexOf(nearest));
    this.reveal(layout);
  }

  private followPointer(layout: MenuLayout): void {
    const { ctx, picker, scroller, widgets } = this;
    const { pointer } = this.input;
    const { area, rows, cross, maxScroll } = layout;
    const scroll = within(layout, this.scroll);
    const things = [...widgets.keys()].filter((at) => takesFocus(widgets[at]));
    trackPointer(picker, ctx, cross ? [...things, CROSS] : things, {
      boxOf: (at) =>
        at === CROSS ? cross! : { ...rows[at], y: rows[at].y - scroll, within: area },
      canDrag: (at) => widgets[at]?.track !== undefined,
      isMenu: true,
    });
    this.scroll = scroller.follow(ctx, layout, scroll, picker, true);
    const hasActed = pointer.moved || pointer.pressed || pointer.released;
    if (hasActed || this.scroll !== scroll) this.tapped = undefined;
    if (!hasActed) return;
    const { held, hovered, clicked, dropped } = picker;
    const pressed = held ?? clicked ?? dropped;
    if (clicked === CROSS) return this.options.onCancel?.();
    const row = rows[pressed ?? hovered ?? CROSS];
    if (!row) return;
    this.focus(rows.indexOf(row));
    // Where a drag may be a scroll, a slider waits to see which it is.
    const maySlide = maxScroll === 0 || scroller.does === 'drag a thing' || clicked !== undefined;
    if (pressed !== undefined && row.widget.track && maySlide) {
      const { x, width } = trackOf(row);
      // A press on its name only focuses it.
      if (pointer.x >= x - INSET || (picker.press?.at.x ?? 0) >= x - INSET) {
        row.widget.track.set((pointer.x - x) / width);
      }
    }
    // On release, which is when a touch lets the page go fullscreen or open a file.
    if ((clicked ?? dropped ?? CROSS) !== hovered) return;
    this.tapped = (pointer.y - ctx.height / 2) / (ctx.screen.fingerSize || 1);
    this.press(row.widget);
  }

  /** The labels when they change or the menu comes back on top; otherwise just the row. */
  private announce(isBack: boolean): void {
    const { widgets, state, said, ctx } = this;
    const labels = widgets
      .filter((one) => !takesFocus(one))
      .map((one) => spoken(ctx, one))
      .filter(Boolean)
      .map((text) => (/[.?!]$/.test(text) ? text : `${text}.`))
      .join(' ');
    const row = state.focus < 0 ? '' : spoken(ctx, widgets[state.focus]);
    const anew = labels !== said.labels || isBack;
    if (anew || row !== said.row) ctx.screen.announce(anew && labels ? `${labels} ${row}` : row);
    Object.assign(said, { labels, row });
  }
}

declareClass('Menu', () => new Column(BLANK, [], BLANK, {}), { shown: ['state'] });

/** Makes a menu. Its labels and the focused row are mirrored to screen readers. */
export function createMenu(
  ctx: Context,
  widgets: readonly Widget[],
  options: MenuOptions = {},
): Menu {
  const { width = 200, area, anchor = 'center', margin = 8, theme = DEFAULT_THEME } = options;
  checkList('widgets', widgets);
  for (const widget of widgets) {
    check(typeof widget?.text === 'function', 'widgets[]', 'a row, such as button(…)', widget);
  }
  checkRange('width', width, 1);
  checkRange('margin', margin);
  checkTheme(theme);
  if (area !== undefined) checkBox('area', now(area));
  const canClose = options.onCancel !== undefined;
  const menu = new Column(ctx, widgets, { width, area, anchor, margin, theme, canClose }, options);
  menu.state.focus = widgets.findIndex(takesFocus);
  menu.isForFinger = ctx.input.lastDevice === 'touch';
  return menu;
}
