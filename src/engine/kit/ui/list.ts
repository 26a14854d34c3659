/**
 * A list or grid that scrolls by keys, pad, wheel and drag. The game draws each cell, and only those in
 * view cost anything. It needs `UI_ACTIONS`.
 *
 *     const bag = createList(ctx, { items, area, cell: { height: 16 }, drawCell, onChoose: use });
 *     bag.update(); // and bag.draw(g)
 */
import { checkBox, checkFunction, checkList, checkRange } from '../../base/checks';
import { clamp, contains, type Rect } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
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

class Cells<Item> implements List {
  readonly state = { focus: 0, scroll: 0 };
  /** The focus as the last tick left it. If it is another now, the game has moved it. */
  private shown = 0;
  private said: string | undefined;
  private lastTick = -2;
  /** Whether nothing has pressed on it since it appeared, or came back on top. */
  private isFresh = true;
  private grip: Grip | undefined;
  private isOnCross = false;

  constructor(
    private readonly ctx: Context,
    private readonly options: ListOptions<Item>,
    private readonly theme: Theme,
    private readonly bornAt: number,
  ) {}

  readonly update = (): void => {
    const { input, state, options, ctx } = this;
    input.takeForMenu();
    const layout = layoutOf(options);
    const { items, maxScroll } = layout;
    if (ctx.tick > this.lastTick + 1) {
      this.isFresh = true;
      this.grip = undefined;
      this.isOnCross = false;
      this.said = undefined;
    }
    this.lastTick = ctx.tick;
    state.focus = clamp(state.focus, 0, Math.max(0, items.length - 1));
    this.followKeys(layout);
    if (state.focus !== this.shown || input.pressed('uiConfirm')) this.reveal(layout);
    const isClosed = this.isCrossClicked(layout.area);
    const isClicked = this.followPointer(layout) && !this.isOnCross;
    state.scroll = Math.round(clamp(state.scroll, 0, maxScroll));
    this.shown = state.focus;
    const text = items.length > 0 ? options.textOf?.(items[state.focus]) : undefined;
    if (text && text !== this.said) ctx.screen.announce(text);
    this.said = text;
    if (isClicked || (input.pressed('uiConfirm') && !input.mashing)) this.choose(layout);
    else if (isClosed || input.pressed('uiCancel')) options.onCancel?.();
  };

  readonly draw = (g: Draw): void => {
    const { state, theme, options, ctx } = this;
    const { items, area, width, height, columns, maxScroll } = layoutOf(options);
    const scroll = clamp(state.scroll, 0, maxScroll);
    // Of two lists, only the one that is being updated shows a focus.
    const focused = ctx.tick <= Math.max(this.lastTick, this.bornAt) + 1 ? state.focus : -1;
    const view = ctx.view({ area });
    const end = Math.min(items.length, Math.ceil((scroll + view.rect.height) / height) * columns);
    g.view(view, () => {
      for (let index = Math.floor(scroll / height) * columns; index < end; index++) {
        const x = (index % columns) * width + area.x - view.rect.x;
        const y = Math.floor(index / columns) * height - scroll + area.y - view.rect.y;
        const rect = { x, y, width, height };
        if (index === focused) g.rect(rect, theme.highlight);
        options.drawCell(g, items[index], rect, index === focused);
      }
    });
    const cross = this.crossOf(area);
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
  };

  private get input(): Input<string> {
    return this.ctx.input;
  }

  private crossOf(area: Rect): Rect | undefined {
    const { input } = this;
    const isTouched = input.lastDevice === 'touch';
    if (!this.options.onCancel || !(isTouched || input.pointer.inside)) return undefined;
    const side = Math.max(this.theme.rowHeight, isTouched ? this.ctx.screen.fingerSize : 0);
    return {
      x: area.x + area.width - side,
      y: Math.max(0, area.y - side),
      width: side,
      height: side,
    };
  }

  private isCrossClicked(area: Rect): boolean {
    const { pointer } = this.input;
    const cross = this.crossOf(area);
    const isOver = cross !== undefined && contains(cross, pointer);
    if (pointer.pressed) this.isOnCross = isOver;
    return this.isOnCross && isOver && pointer.released;
  }

  private focus(index: number): void {
    const { state, theme } = this;
    if (index !== state.focus && theme.moveSound) this.ctx.audio.play(theme.moveSound);
    state.focus = index;
  }

  private choose({ items }: Layout<Item>): void {
    const { state, theme, options } = this;
    if (!options.onChoose || items.length === 0) return;
    if (theme.chooseSound) this.ctx.audio.play(theme.chooseSound);
    options.onChoose(items[state.focus], state.focus);
  }

  private followKeys({ items, columns, area, height }: Layout<Item>): void {
    const { input, state } = this;
    const last = items.length - 1;
    const jump = pagesOf(input) * columns * Math.max(1, Math.floor(area.height / height));
    if (jump !== 0 && last >= 0) return this.focus(clamp(state.focus + jump, 0, last));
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
    this.focus(row * columns + within(Math.min(state.focus % columns, inRow - 1) + across, inRow));
  }

  private reveal({ area, height, columns }: Layout<Item>): void {
    const { state } = this;
    const top = Math.floor(state.focus / columns) * height;
    state.scroll = Math.min(top, Math.max(state.scroll, top + height - area.height));
  }

  private indexUnder({ items, area, width, height, columns }: Layout<Item>): number {
    const { pointer } = this.input;
    const column = Math.floor((pointer.x - area.x) / width);
    const index = column + columns * Math.floor((pointer.y - area.y + this.state.scroll) / height);
    return contains(area, pointer) && column < columns && index < items.length ? index : -1;
  }

  private takeGrip({ area, maxScroll }: Layout<Item>, index: number): Grip | undefined {
    const { pointer } = this.input;
    const { input } = this;
    // The second half of the double click that opened it, or a click that was meant for play.
    const isLeftOver = (this.isFresh && pointer.double) || input.mashing;
    this.isFresh = false;
    if (isLeftOver || !contains(area, pointer)) return;
    const isOnBar =
      maxScroll > 0 && input.lastDevice !== 'touch' && pointer.x >= area.x + area.width - BAR.reach;
    return {
      y: pointer.y,
      index,
      scroll: this.state.scroll,
      does: isOnBar ? 'move the bar' : 'press',
    };
  }

  /** Returns whether it has chosen the focused item. */
  private followPointer(layout: Layout<Item>): boolean {
    const { pointer } = this.input;
    const { state } = this;
    const { area, maxScroll } = layout;
    const over = this.indexUnder(layout);
    const isOver = pointer.inside && contains(area, pointer);
    if (isOver && maxScroll > 0) state.scroll += this.input.scroll;
    if (pointer.pressed) this.grip = this.takeGrip(layout, over);
    if (over >= 0 && (this.grip ? pointer.pressed : pointer.moved && pointer.inside)) {
      this.focus(over);
    }
    if (!this.grip) return false;
    if (
      this.grip.does === 'press' &&
      maxScroll > 0 &&
      Math.abs(pointer.y - this.grip.y) > DRAG_FROM
    ) {
      this.grip.does = 'scroll';
    }
    if (this.grip.does === 'scroll') state.scroll = this.grip.scroll + this.grip.y - pointer.y;
    if (this.grip.does === 'move the bar') {
      state.scroll = ((pointer.y - area.y) / (area.height - 1)) * maxScroll;
    }
    const isChosen =
      pointer.released && this.grip.does === 'press' && over >= 0 && over === this.grip.index;
    if (!pointer.down) this.grip = undefined;
    return isChosen;
  }
}

declareClass('List', () => new Cells(BLANK, BLANK, BLANK, 0), { shown: ['state'] });

/** Makes a list. */
export function createList<Item>(ctx: Context, options: ListOptions<Item>): List {
  const { theme = DEFAULT_THEME } = options;
  checkFunction('drawCell', options.drawCell);
  checkTheme(theme);
  layoutOf(options);
  return new Cells(ctx, options, theme, ctx.tick);
}
