/**
 * A column of widgets on a panel, for pointer, keyboard and gamepad. It needs `UI_ACTIONS`.
 *
 *     const menu = createMenu(ctx, [label('Paused'), button('Resume', ctx.pop)], { onCancel: ctx.pop });
 *     return menu; // it is a whole scene; or call its update() and draw(g) from your own
 */
import { check, checkList, checkRange } from '../../base/checks';
import { clamp, contains, type Point } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { spokenText } from '../../draw/text-layout';
import { REPEAT_AFTER, REPEAT_EVERY, type Input } from '../../input/input';
import type { Anchor } from './anchor';
import {
  drawMenu,
  INSET,
  layoutMenu,
  trackOf,
  type MenuLayout,
  type MenuStyle,
} from './menu-layout';
import { pagesOf } from './paging';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import { takesFocus, textOf, valueOf, type Widget } from './widgets';

/** What `createMenu` takes. */
export interface MenuOptions {
  /** 200 by default. */
  width?: number;
  /** `'center'` by default, with `margin` pixels (8) to any edge that it names. */
  anchor?: Anchor;
  margin?: number;
  theme?: Theme;
  /** On Escape or the pad's B. */
  onCancel?(): void;
}

/** A menu. `focus` is the index of the row that has it. */
export interface Menu {
  state: { focus: number };
  update(): void;
  draw(g: Draw): void;
}

/** A pointer's press on a menu: where it began, and what it has turned out to be. */
interface Grip extends Point {
  row: number;
  scroll: number;
  does: 'press' | 'slide' | 'scroll' | 'move the bar';
}

const DIRECTIONS = ['uiUp', 'uiDown', 'uiLeft', 'uiRight'];
/** In a menu that scrolls, how far a press moves before it is a drag, for each step of the text's scale. */
const DRAG_FROM = 6;

const spoken = (ctx: Context, widget: Widget): string =>
  [textOf(ctx, widget), valueOf(ctx, widget) ?? ''].map(spokenText).filter(Boolean).join(': ');

class Column implements Menu {
  readonly state = { focus: -1 };
  /** Not simply the last device: a first touch must land on the rows that the player saw. */
  isForFinger = false;
  private readonly repeat = { action: '', ticks: 0 };
  private readonly said = { labels: '', row: '' };
  private lastTick = -2;
  /** Whether nothing has pressed on it since it appeared, or came back on top. */
  private isFresh = true;
  private grip: Grip | undefined;
  private scroll = 0;
  private lastMaxScroll = 0;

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
    if (isBack) {
      this.isFresh = true;
      this.grip = undefined;
    }
    input.takeForMenu();
    this.turnPages();
    this.followKeys();
    this.followPointer();
    if (!this.grip) this.isForFinger = input.lastDevice === 'touch';
    const { maxScroll, scroll: shown } = this.layout();
    if (maxScroll > 0) this.scroll = shown + input.scroll;
    // A note has come or gone, or the rows have another size.
    if (maxScroll !== this.lastMaxScroll) this.reveal();
    this.lastMaxScroll = maxScroll;
    this.announce(isBack);
  };

  readonly draw = (g: Draw): void =>
    drawMenu(this.ctx, g, this.layout(), this.style.theme, this.state.focus);

  private get input(): Input<string> {
    return this.ctx.input;
  }

  private layout(): MenuLayout {
    const { ctx } = this;
    const finger = this.isForFinger ? ctx.screen.fingerSize : 0;
    return layoutMenu(ctx, this.widgets, this.style, finger, this.scroll);
  }

  /** Scrolls to the focused row, with the labels and notes on either side if there is room. */
  private reveal(): void {
    const { state } = this;
    const { list, rows, scroll: now } = this.layout();
    const row = rows[state.focus];
    if (!row) return;
    const first =
      rows[this.widgets.findLastIndex((one, at) => at < state.focus && takesFocus(one)) + 1];
    const next = rows.find(({ widget }, at) => at > state.focus && takesFocus(widget));
    const end = next?.y ?? rows.at(-1)!.y + rows.at(-1)!.height;
    const shift = Math.max(Math.min(0, first.y - list.y), end - list.y - list.height);
    this.scroll = now + Math.min(shift, row.y - list.y);
  }

  private focus(index: number): void {
    const { theme } = this.style;
    const { state } = this;
    if (index !== state.focus && theme.moveSound) this.ctx.audio.play(theme.moveSound);
    state.focus = index;
  }

  private press(widget: Widget | undefined): void {
    const { theme } = this.style;
    if (widget?.press && theme.chooseSound) this.ctx.audio.play(theme.chooseSound);
    widget?.press?.();
  }

  private followKeys(): void {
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
      this.reveal();
    }
    if (input.pressed('uiConfirm') && !input.mashing) this.press(widgets[state.focus]);
    else if (input.pressed('uiCancel')) this.options.onCancel?.();
  }

  private turnPages(): void {
    const { state } = this;
    const pages = pagesOf(this.input);
    if (pages === 0 || state.focus < 0) return;
    const { list, rows } = this.layout();
    const goal = clamp(rows[state.focus].y + pages * (list.height || 1), rows[0].y, rows.at(-1)!.y);
    const [nearest] = rows
      .filter(({ widget }) => takesFocus(widget))
      .sort((a, b) => Math.abs(a.y - goal) - Math.abs(b.y - goal));
    this.focus(rows.indexOf(nearest));
    this.reveal();
  }

  private takeGrip({ box, list, maxScroll, scroll }: MenuLayout, row: number): Grip | undefined {
    const { pointer } = this.input;
    // The second half of the double click that opened it, or a click that was meant for play.
    const isLeftOver = (this.isFresh && pointer.double) || this.input.mashing;
    this.isFresh = false;
    if (isLeftOver || !contains(box, pointer)) return;
    const isOnBar = maxScroll > 0 && !this.isForFinger && pointer.x >= list.x + list.width - INSET;
    return { x: pointer.x, y: pointer.y, row, scroll, does: isOnBar ? 'move the bar' : 'press' };
  }

  private drag(held: Grip, { list, rows, scale, maxScroll }: MenuLayout): void {
    const { pointer } = this.input;
    const row = rows[held.row];
    const track = row?.widget.track && trackOf(row);
    const hasMoved = (by: number): boolean => Math.abs(by) > DRAG_FROM * scale;
    if (held.does === 'press') {
      // Where a drag may be a scroll, a slider waits to see which it is.
      const maySlide = maxScroll === 0 || hasMoved(pointer.x - held.x) || pointer.released;
      if (maxScroll > 0 && hasMoved(pointer.y - held.y)) held.does = 'scroll';
      else if (track && maySlide && pointer.x >= track.x - INSET) held.does = 'slide';
    }
    if (held.does === 'scroll') this.scroll = held.scroll + held.y - pointer.y;
    else if (held.does === 'move the bar') {
      this.scroll =
        ((pointer.y - list.y) / list.height) * (list.height + maxScroll) - list.height / 2;
    } else if (row) this.focus(held.row);
    if (held.does === 'slide') row.widget.track!.set((pointer.x - track!.x) / track!.width);
  }

  private followPointer(): void {
    const { pointer } = this.input;
    if (pointer.cancelled) this.grip = undefined;
    if (pointer.cancelled || !(pointer.moved || pointer.pressed || pointer.released)) return;
    const now = this.layout();
    const over = now.rows.findIndex(
      (row) => takesFocus(row.widget) && contains(row, pointer) && contains(now.list, pointer),
    );
    if (pointer.pressed) this.grip = this.takeGrip(now, over);
    if (over >= 0 && !this.grip && pointer.inside) this.focus(over);
    if (!this.grip) return;
    this.drag(this.grip, now);
    if (pointer.down) return;
    // On release, which is when a touch lets the page go fullscreen or open a file.
    if (over === this.grip.row && /press|slide/.test(this.grip.does)) {
      this.press(this.widgets[over]);
    }
    this.grip = undefined;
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
  const { width = 200, anchor = 'center', margin = 8, theme = DEFAULT_THEME } = options;
  checkList('widgets', widgets);
  for (const widget of widgets) {
    check(typeof widget?.text === 'function', 'widgets[]', 'a row, such as button(…)', widget);
  }
  checkRange('width', width, 1);
  checkRange('margin', margin);
  checkTheme(theme);
  const menu = new Column(ctx, widgets, { width, anchor, margin, theme }, options);
  menu.state.focus = widgets.findIndex(takesFocus);
  menu.isForFinger = ctx.input.lastDevice === 'touch';
  return menu;
}
