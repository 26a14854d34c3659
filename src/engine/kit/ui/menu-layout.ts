/** Where a menu's rows go, and how they are drawn. What does not fit on a line wraps, and then scrolls. */
import { clamp, intersection, type Rect, type Size } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw, Text } from '../../draw/draw';
import { anchor, type Anchor } from './anchor';
import { drawArrow, drawCross, measureText } from './buttons';
import { inset, lineRowHeight, now, type Live } from './layout';
import { panel } from './panel';
import { drawBar, type Pane } from './scroller';
import type { Theme } from './theme';
import { takesFocus, textOf, valueOf, type Widget } from './widgets';

export interface MenuStyle {
  width: number;
  area: Live<Rect> | undefined;
  anchor: Anchor;
  margin: number;
  theme: Theme;
  /** Whether it has a cross, when its way out may be scrolled out of sight. */
  canClose: boolean;
}

/** A text within a row: its distance from the top, and the width that it wraps to. */
interface Block {
  text: Text;
  top: number;
  width: number;
}

/** On the screen, as if unscrolled. */
export interface Row extends Rect {
  widget: Widget;
  name: Block;
  value?: Block;
}

export interface MenuLayout extends Pane {
  box: Rect;
  rows: Row[];
  cross: Rect | undefined;
}

/** Between a row's edge and its text. */
export const INSET = 8;
/** A menu's width doubles once a fingertip is this many lines high twice over. */
const LINES_PER_FINGER = 2;
/** The least width that a value is wrapped to, for each step of the text's scale. */
const NARROWEST_VALUE = 60;

function measureRow(
  ctx: Context,
  widget: Widget,
  width: number,
  finger: number,
  theme: Theme,
): Omit<Row, 'x' | 'y'> {
  const scale = ctx.screen.textScale;
  const line = scale * ctx.assets.font(theme.font).lineHeight;
  const least = lineRowHeight(ctx, theme);
  const sizeOf = (text: Text, room?: number): Size => measureText(ctx, text, room, theme);
  const [name, value] = [textOf(ctx, widget), valueOf(ctx, widget)];
  const inner = Math.max(scale, width - 2 * INSET);
  const named = sizeOf(name, inner);
  const beside = inner - named.width - scale * INSET;
  let needed = widget.wraps ? scale * NARROWEST_VALUE : sizeOf(value ?? '').width;
  if (widget.track) needed = inner / 2;
  // A value that has no room beside its name goes under it.
  const isStacked = value !== undefined && needed > beside;
  const room = isStacked ? inner : Math.max(scale, beside);
  const valued = value === undefined ? 0 : sizeOf(value, room).height;
  const content = isStacked ? named.height + valued : Math.max(named.height, valued);
  // An icon makes a line a little taller, but not its row.
  const isOneLine = !widget.wraps && content < 2 * line;
  const full = Math.max(takesFocus(widget) ? finger : 0, least + (isOneLine ? 0 : content - line));
  const height = widget.wraps && !(value ?? name) && !takesFocus(widget) ? 0 : full;
  const top = (height - content) >> 1;
  return {
    widget,
    width,
    height,
    name: { text: name, top: isStacked ? top : (height - named.height) >> 1, width: inner },
    value:
      value === undefined
        ? undefined
        : {
            text: value,
            top: isStacked ? top + named.height : (height - valued) >> 1,
            width: room,
          },
  };
}

/** `finger` is the least height of a row that can be pressed; 0 without touch. `lift` moves it off its anchor. */
export function layoutMenu(
  ctx: Context,
  widgets: readonly Widget[],
  style: MenuStyle,
  finger: number,
  lift: number,
  side = 0,
): MenuLayout {
  const { margin, theme } = style;
  const { padding } = theme;
  const all = now(style.area) ?? inset(ctx, 0);
  const forFinger = Math.floor(
    finger / (LINES_PER_FINGER * ctx.assets.font(theme.font).lineHeight),
  );
  const wanted = Math.max(ctx.screen.textScale, forFinger) * style.width;
  const width = Math.max(0, Math.min(wanted, all.width - side) - 2 * padding);
  const sizes = widgets.map((widget) => measureRow(ctx, widget, width, finger, theme));
  const total = sizes.reduce((sum, { height }) => sum + height, 0);
  const shown = clamp(all.height - 2 * padding, 0, total);
  if (style.canClose && shown < total && side === 0) {
    return layoutMenu(
      ctx,
      widgets,
      style,
      finger,
      lift,
      Math.max(finger, lineRowHeight(ctx, theme)),
    );
  }

  const size = { width: width + 2 * padding, height: shown + 2 * padding };
  const place = anchor(all, size, style.anchor, margin);
  // The margin gives way first.
  const x = all.x + clamp(place.x, 0, all.width - size.width - side);
  const y = all.y + clamp(place.y, 0, all.height - size.height) - lift;
  const box = intersection({ ...size, x, y }, all);
  const area = inset(box, padding);
  const rows: Row[] = [];
  let top = area.y;
  for (const row of sizes) {
    rows.push({ ...row, x: area.x, y: top });
    top += row.height;
  }
  const cross =
    side > 0 ? { x: box.x + box.width, y: box.y, width: side, height: side } : undefined;
  return { box, area, rows, cross, maxScroll: total - area.height };
}

/** Where a slider's track lies. */
export function trackOf({ x, width, name, value }: Row): Pick<Rect, 'x' | 'width'> {
  const start = value!.width === name.width ? INSET : width >> 1;
  return { x: x + start, width: width - start - INSET };
}

function drawRow(ctx: Context, g: Draw, row: Row, theme: Theme, isFocused: boolean): void {
  const { widget, name, value } = row;
  const scale = ctx.screen.textScale;
  const plain = takesFocus(widget) || widget.wraps ? theme.text : theme.dim;
  const color = isFocused ? theme.accent : plain;
  function write({ text, top, width }: Block, x: number, align: 'left' | 'center' | 'right'): void {
    g.text(
      text,
      { x: row.x + x, y: row.y + top },
      { color, font: theme.font, scale, width, align },
    );
  }
  if (isFocused) {
    g.rect(row, theme.highlight);
    g.rect({ ...row, width: 2 }, theme.accent);
  }
  if (!value) return write(name, row.width / 2, 'center');
  write(name, INSET, 'left');
  if (!widget.track) return write(value, row.width - INSET, 'right');
  const middle = row.y + value.top + ((scale * ctx.assets.font(theme.font).lineHeight) >> 1);
  const track = { ...trackOf(row), y: middle - scale, height: 2 * scale };
  const filled = Math.round(track.width * widget.track.get());
  const handle = {
    x: track.x + filled - Math.round(4 * scale * widget.track.get()),
    y: track.y - 4 * scale,
  };
  g.rect(track, theme.dim);
  g.rect({ ...track, width: filled }, theme.accent);
  g.rect({ ...handle, width: 4 * scale, height: 10 * scale }, color);
}

export function drawMenu(
  ctx: Context,
  g: Draw,
  layout: MenuLayout,
  scroll: number,
  theme: Theme,
  focus: number,
): void {
  const { box, area, rows, cross, maxScroll } = layout;
  const drawRows = (): void =>
    rows.forEach((row, index) =>
      drawRow(ctx, g, { ...row, y: row.y - scroll }, theme, index === focus),
    );
  panel(ctx, g, box, theme);
  if (maxScroll === 0) return drawRows();
  g.clip(area, drawRows);
  drawBar(ctx, g, layout, scroll, theme);
  // Rows may end just at the edge, and then look like all that there is.
  if (scroll < maxScroll) {
    drawArrow(ctx, g, { x: box.x + (box.width >> 1), y: box.y + box.height - 3 }, theme);
  }
  if (cross) drawCross(g, cross, theme);
}
