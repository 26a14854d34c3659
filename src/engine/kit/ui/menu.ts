/**
 * A column of widgets on a panel, for pointer, keyboard and gamepad. It needs `UI_ACTIONS`.
 *
 *     const menu = createMenu(ctx, [label('Paused'), button('Resume', ctx.pop)], { onCancel: ctx.pop });
 *     return menu; // it is a whole scene; or call its update() and draw(g) from your own
 */
import { check, checkList, checkRange } from '../../base/checks';
import { contains, type Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Input } from '../../input/input';
import { anchor, type Anchor } from './anchor';
import { panel } from './panel';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import type { Widget } from './widgets';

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

/** A held direction repeats after this many ticks, and then this often. */
const REPEAT_AFTER = 24;
const REPEAT_EVERY = 6;
const DIRECTIONS = ['uiUp', 'uiDown', 'uiLeft', 'uiRight'];

const takesFocus = (widget: Widget): boolean => Boolean(widget.press ?? widget.nudge);
const spoken = (widget: Widget): string =>
  [widget.text(), widget.value?.()].filter(Boolean).join(': ');

/** Makes a menu. Its labels and the focused row are mirrored to screen readers. */
export function createMenu(
  ctx: Context,
  widgets: readonly Widget[],
  options: MenuOptions = {},
): Menu {
  const { width = 200, margin = 8, theme = DEFAULT_THEME } = options;
  checkList('widgets', widgets);
  for (const widget of widgets) {
    check(typeof widget?.text === 'function', 'widgets[]', 'a row, such as button(…)', widget);
  }
  checkRange('width', width, 1);
  checkRange('margin', margin);
  checkTheme(theme);
  const { rowHeight, padding, font } = theme;
  const input: Input<string> = ctx.input;
  const { pointer } = input;
  const state = { focus: widgets.findIndex(takesFocus) };
  const hover = { x: pointer.x, y: pointer.y };
  const repeat = { action: '', ticks: 0 };
  /** The row that the pointer went down on, and whether that was on its track. */
  const grip = { row: -1, drags: false };
  const said = { labels: '', row: '', tick: -2 };

  const frame = (): Rect =>
    anchor(
      ctx,
      { width, height: widgets.length * rowHeight + 2 * padding },
      options.anchor,
      margin,
    );
  const rowOf = (box: Rect, index: number): Rect => ({
    x: box.x + padding,
    y: box.y + padding + index * rowHeight,
    width: width - 2 * padding,
    height: rowHeight,
  });
  const trackOf = (row: Rect): Rect => ({
    ...row,
    x: row.x + (row.width >> 1),
    width: (row.width >> 1) - 8,
  });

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
    }
    if (input.pressed('uiConfirm')) press(widgets[state.focus]);
    else if (input.pressed('uiCancel')) options.onCancel?.();
  }

  function followPointer(): void {
    const moved = pointer.x !== hover.x || pointer.y !== hover.y;
    if (!moved && !pointer.pressed && !pointer.released) return;
    Object.assign(hover, { x: pointer.x, y: pointer.y });
    const box = frame();
    const over = widgets.findIndex(
      (one, index) => takesFocus(one) && contains(rowOf(box, index), pointer),
    );
    if (pointer.pressed) Object.assign(grip, { row: over, drags: false });
    if (over >= 0 && grip.row < 0) focus(over);
    if (grip.row < 0) return;
    focus(grip.row);
    const track = trackOf(rowOf(box, grip.row));
    grip.drags ||= pointer.x >= track.x - 8;
    if (grip.drags) widgets[grip.row].track?.set((pointer.x - track.x) / track.width);
    if (pointer.down) return;
    // On release, which is when a touch lets the page go fullscreen or open a file.
    if (over === grip.row) press(widgets[over]);
    grip.row = -1;
  }

  /** The labels when they change or the menu comes back on top; otherwise just the row. */
  function announce(): void {
    const labels = widgets
      .filter((one) => !takesFocus(one))
      .map(spoken)
      .filter(Boolean)
      .join('. ');
    const row = state.focus < 0 ? '' : spoken(widgets[state.focus]);
    const anew = labels !== said.labels || ctx.tick !== said.tick + 1;
    if (anew || row !== said.row) ctx.screen.announce(anew && labels ? `${labels}. ${row}` : row);
    Object.assign(said, { labels, row, tick: ctx.tick });
  }

  function drawRow(g: Draw, widget: Widget, row: Rect, focused: boolean): void {
    const plain = takesFocus(widget) ? theme.text : theme.dim;
    const color = focused ? theme.accent : plain;
    const y = row.y + ((rowHeight - ctx.assets.font(font).lineHeight) >> 1);
    if (focused) {
      g.rect(row, theme.highlight);
      g.rect({ ...row, width: 2 }, theme.accent);
    }
    if (!widget.value) {
      return g.text(
        widget.text(),
        { x: row.x + row.width / 2, y },
        { color, font, align: 'center' },
      );
    }
    g.text(widget.text(), { x: row.x + 8, y }, { color, font });
    if (!widget.track) {
      return g.text(
        widget.value(),
        { x: row.x + row.width - 8, y },
        { color, font, align: 'right' },
      );
    }
    const track = { ...trackOf(row), y: row.y + (rowHeight >> 1) - 1, height: 2 };
    const filled = Math.round(track.width * widget.track.get());
    g.rect(track, theme.dim);
    g.rect({ ...track, width: filled }, theme.accent);
    g.rect({ x: track.x + filled - 2, y: track.y - 4, width: 4, height: 10 }, color);
  }

  return {
    state,
    update() {
      followKeys();
      followPointer();
      announce();
    },
    draw(g) {
      const box = frame();
      panel(ctx, g, box, theme);
      widgets.forEach((widget, index) =>
        drawRow(g, widget, rowOf(box, index), index === state.focus),
      );
    },
  };
}
