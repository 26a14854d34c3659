/**
 * A list or grid that scrolls by keys, pad, wheel and drag. The game draws each cell, and only those in
 * view cost anything. It needs `UI_ACTIONS`.
 *
 *     const bag = createList(ctx, { items, area, cell: { height: 16 }, drawCell, onChoose: use });
 *     bag.update(); // and bag.draw(g)
 */
import { checkBox, checkFunction, checkList, checkRange } from '../../base/checks';
import { clamp, contains, type Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Input } from '../../input/input';
import { middleOf } from '../world/boxes';
import { pagesOf } from './paging';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';

type Live<T> = T | (() => T);

/** What `createList` takes. The first three may be functions, which are asked afresh. */
export interface ListOptions<Item> {
  items: Live<readonly Item[]>;
  /** On the screen. */
  area: Live<Rect>;
  /** As many cells as fit go side by side. With no `width`, each is a row. */
  cell: Live<{ width?: number; height: number }>;
  drawCell(g: Draw, item: Item, rect: Rect, isFocused: boolean): void;
  /** On confirm, click or tap. */
  onChoose?(item: Item, index: number): void;
  /** On Escape, the pad's B, or a cross that shows above the list for a mouse or finger. */
  onCancel?(): void;
  /** What screen readers say of the item that has the focus. */
  textOf?(item: Item): string;
  theme?: Theme;
}

/** A list. `focus` is an item's index, and `scroll` is in pixels. */
export interface List {
  state: { focus: number; scroll: number };
  update(): void;
  draw(g: Draw): void;
}

interface Layout<Item> {
  items: readonly Item[];
  area: Rect;
  width: number;
  height: number;
  columns: number;
  maxScroll: number;
}

/** A pointer's press: where it began, and what it has turned out to be. */
interface Grip {
  y: number;
  index: number;
  scroll: number;
  does: 'press' | 'scroll' | 'move the bar';
}

/** In native pixels: how far a press moves before it is a drag, and the bar's width to see and to hit. */
const DRAG_FROM = 6;
const BAR = { width: 2, reach: 6, leastHeight: 8 };

const now = <T>(value: Live<T>): T => (typeof value === 'function' ? (value as () => T)() : value);

function layoutOf<Item>(options: ListOptions<Item>): Layout<Item> {
  const [items, area, cell] = [now(options.items), now(options.area), now(options.cell)];
  checkList('items', items);
  checkBox('area', area);
  const { width = Math.max(1, area.width), height } = Object(cell);
  checkRange('cell.width', width, 1);
  checkRange('cell.height', height, 1);
  const columns = Math.max(1, Math.floor(area.width / width));
  const maxScroll = Math.max(0, Math.ceil(items.length / columns) * height - area.height);
  return { items, area, width, height, columns, maxScroll };
}

function drawCross(g: Draw, target: Rect, theme: Theme): void {
  const { x, y } = middleOf(target);
  const arm = Math.floor(target.width / 6);
  g.circle({ x, y }, 2 * arm + 1, theme.highlight);
  for (const way of [-arm, arm]) {
    g.line({ x: x - arm, y: y - way }, { x: x + arm, y: y + way }, theme.text);
  }
}

/** Makes a list. */
export function createList<Item>(ctx: Context, options: ListOptions<Item>): List {
  const { theme = DEFAULT_THEME, drawCell } = options;
  checkFunction('drawCell', drawCell);
  checkTheme(theme);
  layoutOf(options);
  const input: Input<string> = ctx.input;
  const { pointer } = input;
  const state = { focus: 0, scroll: 0 };
  /** The focus as the last tick left it. If it is another now, the game has moved it. */
  let shown = 0;
  let said: string | undefined;
  const bornAt = ctx.tick;
  let lastTick = -2;
  /** Whether nothing has pressed on it since it appeared, or came back on top. */
  let isFresh = true;
  let grip: Grip | undefined;
  let isOnCross = false;

  function crossOf(area: Rect): Rect | undefined {
    const isTouched = input.lastDevice === 'touch';
    if (!options.onCancel || !(isTouched || pointer.inside)) return undefined;
    const side = Math.max(theme.rowHeight, isTouched ? ctx.screen.fingerSize : 0);
    return {
      x: area.x + area.width - side,
      y: Math.max(0, area.y - side),
      width: side,
      height: side,
    };
  }

  function isCrossClicked(area: Rect): boolean {
    const cross = crossOf(area);
    const isOver = cross !== undefined && contains(cross, pointer);
    if (pointer.pressed) isOnCross = isOver;
    return isOnCross && isOver && pointer.released;
  }

  function focus(index: number): void {
    if (index !== state.focus && theme.moveSound) ctx.audio.play(theme.moveSound);
    state.focus = index;
  }

  function choose({ items }: Layout<Item>): void {
    if (!options.onChoose || items.length === 0) return;
    if (theme.chooseSound) ctx.audio.play(theme.chooseSound);
    options.onChoose(items[state.focus], state.focus);
  }

  function followKeys({ items, columns, area, height }: Layout<Item>): void {
    const last = items.length - 1;
    const jump = pagesOf(input) * columns * Math.max(1, Math.floor(area.height / height));
    if (jump !== 0 && last >= 0) return focus(clamp(state.focus + jump, 0, last));
    const rows = Math.ceil(items.length / columns);
    const way = (back: string, on: string): number =>
      Number(input.repeated(on)) - Number(input.repeated(back));
    const down = way('uiUp', 'uiDown');
    const across = columns > 1 ? way('uiLeft', 'uiRight') : 0;
    if (last < 0 || (down === 0 && across === 0)) return;
    // A held key stops at the end. A fresh press goes round.
    const wraps = ['uiUp', 'uiDown', 'uiLeft', 'uiRight'].some(input.pressed);
    const within = (at: number, count: number): number =>
      wraps ? (at + count) % count : clamp(at, 0, count - 1);
    const row = within(Math.floor(state.focus / columns) + down, rows);
    const inRow = Math.min(columns, items.length - row * columns);
    focus(row * columns + within(Math.min(state.focus % columns, inRow - 1) + across, inRow));
  }

  function reveal({ area, height, columns }: Layout<Item>): void {
    const top = Math.floor(state.focus / columns) * height;
    state.scroll = Math.min(top, Math.max(state.scroll, top + height - area.height));
  }

  function indexUnder({ items, area, width, height, columns }: Layout<Item>): number {
    const column = Math.floor((pointer.x - area.x) / width);
    const index = column + columns * Math.floor((pointer.y - area.y + state.scroll) / height);
    return contains(area, pointer) && column < columns && index < items.length ? index : -1;
  }

  function takeGrip({ area, maxScroll }: Layout<Item>, index: number): Grip | undefined {
    // The second half of the double click that opened it, or a click that was meant for play.
    const isLeftOver = (isFresh && pointer.double) || input.mashing;
    isFresh = false;
    if (isLeftOver || !contains(area, pointer)) return;
    const isOnBar =
      maxScroll > 0 && input.lastDevice !== 'touch' && pointer.x >= area.x + area.width - BAR.reach;
    return { y: pointer.y, index, scroll: state.scroll, does: isOnBar ? 'move the bar' : 'press' };
  }

  /** Returns whether it has chosen the focused item. */
  function followPointer(layout: Layout<Item>): boolean {
    const { area, maxScroll } = layout;
    const over = indexUnder(layout);
    const isOver = pointer.inside && contains(area, pointer);
    if (isOver && maxScroll > 0) state.scroll += input.scroll;
    if (pointer.pressed) grip = takeGrip(layout, over);
    if (over >= 0 && (grip ? pointer.pressed : pointer.moved && pointer.inside)) focus(over);
    if (!grip) return false;
    if (grip.does === 'press' && maxScroll > 0 && Math.abs(pointer.y - grip.y) > DRAG_FROM) {
      grip.does = 'scroll';
    }
    if (grip.does === 'scroll') state.scroll = grip.scroll + grip.y - pointer.y;
    if (grip.does === 'move the bar') {
      state.scroll = ((pointer.y - area.y) / (area.height - 1)) * maxScroll;
    }
    const isChosen = pointer.released && grip.does === 'press' && over >= 0 && over === grip.index;
    if (!pointer.down) grip = undefined;
    return isChosen;
  }

  function update(): void {
    input.takeForMenu();
    const layout = layoutOf(options);
    const { items, maxScroll } = layout;
    if (ctx.tick > lastTick + 1) {
      isFresh = true;
      grip = undefined;
      isOnCross = false;
      said = undefined;
    }
    lastTick = ctx.tick;
    state.focus = clamp(state.focus, 0, Math.max(0, items.length - 1));
    followKeys(layout);
    if (state.focus !== shown || input.pressed('uiConfirm')) reveal(layout);
    const isClosed = isCrossClicked(layout.area);
    const isClicked = followPointer(layout) && !isOnCross;
    state.scroll = Math.round(clamp(state.scroll, 0, maxScroll));
    shown = state.focus;
    const text = items.length > 0 ? options.textOf?.(items[state.focus]) : undefined;
    if (text && text !== said) ctx.screen.announce(text);
    said = text;
    if (isClicked || (input.pressed('uiConfirm') && !input.mashing)) choose(layout);
    else if (isClosed || input.pressed('uiCancel')) options.onCancel?.();
  }

  function draw(g: Draw): void {
    const { items, area, width, height, columns, maxScroll } = layoutOf(options);
    const scroll = clamp(state.scroll, 0, maxScroll);
    // Of two lists, only the one that is being updated shows a focus.
    const focused = ctx.tick <= Math.max(lastTick, bornAt) + 1 ? state.focus : -1;
    const view = ctx.view({ area });
    const end = Math.min(items.length, Math.ceil((scroll + view.rect.height) / height) * columns);
    g.view(view, () => {
      for (let index = Math.floor(scroll / height) * columns; index < end; index++) {
        const x = (index % columns) * width + area.x - view.rect.x;
        const y = Math.floor(index / columns) * height - scroll + area.y - view.rect.y;
        const rect = { x, y, width, height };
        if (index === focused) g.rect(rect, theme.highlight);
        drawCell(g, items[index], rect, index === focused);
      }
    });
    const cross = crossOf(area);
    if (cross && focused >= 0) drawCross(g, cross, theme);
    if (maxScroll === 0) return;
    const bar = { ...area, x: area.x + area.width - BAR.width, width: BAR.width };
    const thumb = Math.max(
      BAR.leastHeight,
      (area.height * area.height) / (area.height + maxScroll),
    );
    g.rect(bar, theme.highlight);
    g.rect(
      { ...bar, y: area.y + ((area.height - thumb) * scroll) / maxScroll, height: thumb },
      theme.accent,
    );
  }

  return { state, update, draw };
}
