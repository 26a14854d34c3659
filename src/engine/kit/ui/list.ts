/**
 * A list or grid that scrolls by keys, pad, wheel and drag. The game draws each cell, and only those in
 * view cost anything. It needs `UI_ACTIONS`.
 *
 *     const bag = createList(ctx, { items, area, cell: { height: 16 }, drawCell, onChoose: use });
 *     bag.update(); // and bag.draw(g)
 */
import { checkBox, checkFunction, checkList, checkRange } from '../../base/checks';
import { clamp, type Rect } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Input } from '../../input/input';
import { drawCentered, drawCross } from './buttons';
import { fingerOf, now, rowHeight, type Live } from './layout';
import { pagesOf } from './paging';
import { drawBar, revealing, Scroller, within, type Pane } from './scroller';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import { createPicker, trackPointer } from './tracker';

/** What `createList` takes. The first three may be functions, which are asked afresh. */
export interface ListOptions<Item> {
  items: Live<readonly Item[]>;
  /** On the screen. */
  area: Live<Rect>;
  /** As many cells as fit go side by side. With no `width`, each is a row; by default, as high as a menu's. */
  cell?: Live<{ width?: number; height: number }>;
  /** By default, it writes `textOf` at the player's size. */
  drawCell?(g: Draw, item: Item, rect: Rect, isFocused: boolean): void;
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

interface Layout<Item> extends Pane {
  items: readonly Item[];
  width: number;
  height: number;
  columns: number;
}

/** The cross, among the indices of the items. */
const CROSS = -1;

function layoutOf<Item>(ctx: Context, options: ListOptions<Item>): Layout<Item> {
  const [items, area] = [now(options.items), now(options.area)];
  checkList('items', items);
  checkBox('area', area);
  const cell = now(options.cell) ?? { height: rowHeight(ctx, options.theme) };
  const { width = Math.max(1, area.width), height } = Object(cell);
  checkRange('cell.width', width, 1);
  checkRange('cell.height', height, 1);
  const columns = Math.max(1, Math.floor(area.width / width));
  const maxScroll = Math.max(0, Math.ceil(items.length / columns) * height - area.height);
  return { items, area, width, height, columns, maxScroll };
}

/** On the screen. */
function rectOf(
  { area, width, height, columns }: Layout<unknown>,
  index: number,
  scroll: number,
): Rect {
  const y = area.y + Math.floor(index / columns) * height - scroll;
  return { x: area.x + (index % columns) * width, y, width, height };
}

/** Of the items that show. */
function indicesIn(
  ctx: Context,
  { items, area, height, columns }: Layout<unknown>,
  scroll: number,
): number[] {
  const first = Math.floor(scroll / height) * columns;
  const end = Math.ceil((scroll + Math.min(area.height, ctx.height - area.y)) / height) * columns;
  return Array.from({ length: Math.min(items.length, end) - first }, (_, at) => first + at);
}

class Cells<Item> implements List {
  readonly state = { focus: 0, scroll: 0 };
  /** The focus as the last tick left it. If it is another now, the game has moved it. */
  private shown = 0;
  private said: string | undefined;
  private lastTick = -2;
  private readonly picker = createPicker<number>();
  private readonly scroller = new Scroller();

  constructor(
    private readonly ctx: Context,
    private readonly options: ListOptions<Item>,
    private readonly theme: Theme,
    private readonly bornAt: number,
  ) {}

  readonly update = (): void => {
    const { input, state, options, ctx } = this;
    input.takeForMenu();
    const layout = layoutOf(ctx, options);
    const { items } = layout;
    if (ctx.tick > this.lastTick + 1) this.said = undefined;
    this.lastTick = ctx.tick;
    state.focus = clamp(state.focus, 0, Math.max(0, items.length - 1));
    this.followKeys(layout);
    if (state.focus !== this.shown || input.pressed('uiConfirm')) this.reveal(layout);
    const clicked = this.followPointer(layout);
    this.shown = state.focus;
    const text = items.length > 0 ? options.textOf?.(items[state.focus]) : undefined;
    if (text && text !== this.said) ctx.screen.announce(text);
    this.said = text;
    if (clicked! > CROSS || (input.pressed('uiConfirm') && !input.mashing)) this.choose(layout);
    else if (clicked === CROSS || input.pressed('uiCancel')) options.onCancel?.();
  };

  readonly draw = (g: Draw): void => {
    const { state, theme, options, ctx } = this;
    const layout = layoutOf(ctx, options);
    const scroll = within(layout, state.scroll);
    // Of two lists, only the one that is being updated shows a focus.
    const focused = ctx.tick <= Math.max(this.lastTick, this.bornAt) + 1 ? state.focus : -1;
    g.clip(layout.area, () => {
      for (const index of indicesIn(ctx, layout, scroll)) {
        const [item, rect, isFocused] = [
          layout.items[index],
          rectOf(layout, index, scroll),
          index === focused,
        ];
        if (isFocused) g.rect(rect, theme.highlight);
        if (options.drawCell) options.drawCell(g, item, rect, isFocused);
        else {
          drawCentered(
            ctx,
            g,
            rect,
            options.textOf!(item),
            isFocused ? theme.accent : theme.text,
            theme,
          );
        }
      }
    });
    const cross = this.crossOf(layout.area);
    if (cross && focused >= 0) drawCross(g, cross, theme);
    drawBar(ctx, g, layout, scroll, theme);
  };

  private get input(): Input<string> {
    return this.ctx.input;
  }

  private crossOf(area: Rect): Rect | undefined {
    const { input } = this;
    const isTouched = input.lastDevice === 'touch';
    if (!this.options.onCancel || !(isTouched || input.pointer.inside)) return undefined;
    const side = Math.max(this.theme.rowHeight, fingerOf(this.ctx));
    return {
      x: area.x + area.width - side,
      y: Math.max(0, area.y - side),
      width: side,
      height: side,
    };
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
    const inRange = (at: number, count: number): number =>
      wraps ? (at + count) % count : clamp(at, 0, count - 1);
    const row = inRange(Math.floor(state.focus / columns) + down, rows);
    const inRow = Math.min(columns, items.length - row * columns);
    this.focus(row * columns + inRange(Math.min(state.focus % columns, inRow - 1) + across, inRow));
  }

  private reveal(layout: Layout<Item>): void {
    const { y, height } = rectOf(layout, this.state.focus, 0);
    this.state.scroll = revealing(layout, this.state.scroll, y, y + height);
  }

  /** Returns what has been clicked, if anything. */
  private followPointer(layout: Layout<Item>): number | undefined {
    const { ctx, state, picker } = this;
    const { pointer } = this.input;
    const scroll = within(layout, state.scroll);
    const [shown, cross] = [indicesIn(ctx, layout, scroll), this.crossOf(layout.area)];
    trackPointer(picker, ctx, cross ? [...shown, CROSS] : shown, {
      boxOf: (at) =>
        at === CROSS ? cross! : { ...rectOf(layout, at, scroll), within: layout.area },
      isMenu: true,
    });
    state.scroll = this.scroller.follow(ctx, layout, scroll, picker);
    const index = picker.clicked ?? picker.held ?? picker.hovered ?? CROSS;
    if (index !== CROSS && (pointer.moved || pointer.pressed || pointer.released)) {
      this.focus(index);
    }
    return picker.clicked;
  }
}

declareClass('List', () => new Cells(BLANK, BLANK, BLANK, 0), { shown: ['state'] });

/** Makes a list. */
export function createList<Item>(ctx: Context, options: ListOptions<Item>): List {
  const { theme = DEFAULT_THEME } = options;
  checkFunction('drawCell', options.drawCell ?? options.textOf);
  checkTheme(theme);
  layoutOf(ctx, options);
  return new Cells(ctx, options, theme, ctx.tick);
}
