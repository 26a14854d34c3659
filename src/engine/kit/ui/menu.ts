/**
 * A column of widgets on a panel, for pointer, keyboard and gamepad. It needs `UI_ACTIONS`.
 *
 *     const menu = createMenu(ctx, [label('Paused'), button('Resume', ctx.pop)], { onCancel: ctx.pop });
 *     return menu; // it is a whole scene; or call its update() and draw(g) from your own
 */
import { check, checkList, checkRange } from '../../base/checks';
import { clamp, contains, type Point } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { spokenText } from '../../draw/text-layout';
import { REPEAT_AFTER, REPEAT_EVERY, type Input } from '../../input/input';
import type { Anchor } from './anchor';
import { drawMenu, INSET, layoutMenu, trackOf, type MenuLayout } from './menu-layout';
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
  const input: Input<string> = ctx.input;
  const { pointer } = input;
  const state = { focus: widgets.findIndex(takesFocus) };
  const repeat = { action: '', ticks: 0 };
  const said = { labels: '', row: '' };
  let lastTick = -2;
  /** Whether nothing has pressed on it since it appeared, or came back on top. */
  let isFresh = true;
  /** Not simply the last device: a first touch must land on the rows that the player saw. */
  let isForFinger = input.lastDevice === 'touch';
  let grip: Grip | undefined;
  let scroll = 0;
  let lastMaxScroll = 0;

  function layout(): MenuLayout {
    const finger = isForFinger ? ctx.screen.fingerSize : 0;
    return layoutMenu(ctx, widgets, { width, anchor, margin, theme }, finger, scroll);
  }

  /** Scrolls to the focused row, with the labels and notes on either side if there is room. */
  function reveal(): void {
    const { list, rows, scroll: now } = layout();
    const row = rows[state.focus];
    if (!row) return;
    const first = rows[widgets.findLastIndex((one, at) => at < state.focus && takesFocus(one)) + 1];
    const next = rows.find(({ widget }, at) => at > state.focus && takesFocus(widget));
    const end = next?.y ?? rows.at(-1)!.y + rows.at(-1)!.height;
    const shift = Math.max(Math.min(0, first.y - list.y), end - list.y - list.height);
    scroll = now + Math.min(shift, row.y - list.y);
  }

  function focus(index: number): void {
    if (index !== state.focus && theme.moveSound) ctx.audio.play(theme.moveSound);
    state.focus = index;
  }

  function press(widget: Widget | undefined): void {
    if (widget?.press && theme.chooseSound) ctx.audio.play(theme.chooseSound);
    widget?.press?.();
  }

  function followKeys(): void {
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
      focus(next);
      reveal();
    }
    if (input.pressed('uiConfirm') && !input.mashing) press(widgets[state.focus]);
    else if (input.pressed('uiCancel')) options.onCancel?.();
  }

  function turnPages(): void {
    const pages = pagesOf(input);
    if (pages === 0 || state.focus < 0) return;
    const { list, rows } = layout();
    const goal = clamp(rows[state.focus].y + pages * (list.height || 1), rows[0].y, rows.at(-1)!.y);
    const [nearest] = rows
      .filter(({ widget }) => takesFocus(widget))
      .sort((a, b) => Math.abs(a.y - goal) - Math.abs(b.y - goal));
    focus(rows.indexOf(nearest));
    reveal();
  }

  function takeGrip({ box, list, maxScroll, scroll }: MenuLayout, row: number): Grip | undefined {
    // The second half of the double click that opened it, or a click that was meant for play.
    const isLeftOver = (isFresh && pointer.double) || input.mashing;
    isFresh = false;
    if (isLeftOver || !contains(box, pointer)) return;
    const isOnBar = maxScroll > 0 && !isForFinger && pointer.x >= list.x + list.width - INSET;
    return { x: pointer.x, y: pointer.y, row, scroll, does: isOnBar ? 'move the bar' : 'press' };
  }

  function drag(held: Grip, { list, rows, scale, maxScroll }: MenuLayout): void {
    const row = rows[held.row];
    const track = row?.widget.track && trackOf(row);
    const hasMoved = (by: number): boolean => Math.abs(by) > DRAG_FROM * scale;
    if (held.does === 'press') {
      // Where a drag may be a scroll, a slider waits to see which it is.
      const maySlide = maxScroll === 0 || hasMoved(pointer.x - held.x) || pointer.released;
      if (maxScroll > 0 && hasMoved(pointer.y - held.y)) held.does = 'scroll';
      else if (track && maySlide && pointer.x >= track.x - INSET) held.does = 'slide';
    }
    if (held.does === 'scroll') scroll = held.scroll + held.y - pointer.y;
    else if (held.does === 'move the bar') {
      scroll = ((pointer.y - list.y) / list.height) * (list.height + maxScroll) - list.height / 2;
    } else if (row) focus(held.row);
    if (held.does === 'slide') row.widget.track!.set((pointer.x - track!.x) / track!.width);
  }

  function followPointer(): void {
    if (pointer.cancelled) grip = undefined;
    if (pointer.cancelled || !(pointer.moved || pointer.pressed || pointer.released)) return;
    const now = layout();
    const over = now.rows.findIndex(
      (row) => takesFocus(row.widget) && contains(row, pointer) && contains(now.list, pointer),
    );
    if (pointer.pressed) grip = takeGrip(now, over);
    if (over >= 0 && !grip && pointer.inside) focus(over);
    if (!grip) return;
    drag(grip, now);
    if (pointer.down) return;
    // On release, which is when a touch lets the page go fullscreen or open a file.
    if (over === grip.row && /press|slide/.test(grip.does)) press(widgets[over]);
    grip = undefined;
  }

  /** The labels when they change or the menu comes back on top; otherwise just the row. */
  function announce(isBack: boolean): void {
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

  return {
    state,
    update() {
      const isBack = ctx.tick > lastTick + 1;
      lastTick = ctx.tick;
      if (isBack) {
        isFresh = true;
        grip = undefined;
      }
      input.takeForMenu();
      turnPages();
      followKeys();
      followPointer();
      if (!grip) isForFinger = input.lastDevice === 'touch';
      const { maxScroll, scroll: shown } = layout();
      if (maxScroll > 0) scroll = shown + input.scroll;
      // A note has come or gone, or the rows have another size.
      if (maxScroll !== lastMaxScroll) reveal();
      lastMaxScroll = maxScroll;
      announce(isBack);
    },
    draw: (g) => drawMenu(ctx, g, layout(), theme, state.focus),
  };
}
