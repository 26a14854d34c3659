/** Where a menu's rows go, and how they are drawn. For a finger, rows and text grow. */
import { clamp, type Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw, Text, TextOptions } from '../../draw/draw';
import { layoutText } from '../../draw/text-layout';
import { anchor, type Anchor } from './anchor';
import { panel } from './panel';
import type { Theme } from './theme';
import { takesFocus, textOf, valueOf, type Widget } from './widgets';

export interface MenuStyle {
  width: number;
  anchor: Anchor;
  margin: number;
  theme: Theme;
}

export interface Row extends Rect {
  widget: Widget;
  /** The width that its text or value wraps to, if it does, and the height of that. */
  wrapWidth: number | undefined;
  textHeight: number;
}

/** All in native pixels, on the screen. */
export interface MenuLayout {
  box: Rect;
  /** The part of the box in which rows show. */
  list: Rect;
  rows: Row[];
  /** Of the text. */
  scale: number;
  /** How far the rows are scrolled, and how far they can be. */
  scroll: number;
  maxScroll: number;
}

/** Between a row's edge and its text. */
export const INSET = 8;
/** Text doubles once a fingertip is this many lines high twice over. */
const LINES_PER_FINGER = 2;
/** The least width that a value is wrapped to. */
const NARROWEST_VALUE = 60;

/** `finger` is the least height of a row that can be pressed; 0 without touch. */
export function layoutMenu(
  ctx: Context,
  widgets: readonly Widget[],
  style: MenuStyle,
  finger: number,
  wantedScroll: number,
): MenuLayout {
  const { margin, theme } = style;
  const { padding, rowHeight } = theme;
  const font = ctx.assets.font(theme.font);
  const widthOf = (text: Text): number => layoutText(font, text, Infinity, ctx.assets).width;
  const roomOf = (side: number, edges: RegExp): number =>
    side - (edges.test(style.anchor) ? margin : 0);
  const widthAt = (scale: number): number =>
    Math.min(scale * style.width, roomOf(ctx.width, /left|right/));

  function widthNeeded(widget: Widget): number {
    const text = widthOf(textOf(ctx, widget));
    if (widget.track) return 2 * (text + INSET);
    if (widget.wraps) return widget.value ? text + NARROWEST_VALUE : 0;
    return text + widthOf(valueOf(ctx, widget) ?? '') + INSET;
  }
  const fits = (scale: number): boolean =>
    widgets.every((one) => scale * widthNeeded(one) <= widthAt(scale) - 2 * (padding + INSET));
  let scale = Math.max(1, Math.floor(finger / (LINES_PER_FINGER * font.lineHeight)));
  while (scale > 1 && !fits(scale)) scale--;
  const width = widthAt(scale) - 2 * padding;

  function measure(widget: Widget): Pick<Row, 'height' | 'wrapWidth' | 'textHeight'> {
    const least = takesFocus(widget) ? Math.max(finger, rowHeight) : scale * rowHeight;
    if (!widget.wraps) {
      return { height: least, wrapWidth: undefined, textHeight: scale * font.lineHeight };
    }
    const beside = widget.value ? scale * widthOf(textOf(ctx, widget)) + INSET : 0;
    const wrapWidth = Math.max(scale, width - 2 * INSET - beside);
    const text = valueOf(ctx, widget) ?? textOf(ctx, widget);
    const textHeight = scale * layoutText(font, text, wrapWidth / scale, ctx.assets).height;
    const height = Math.max(least, textHeight + rowHeight - font.lineHeight);
    return { height: text || takesFocus(widget) ? height : 0, wrapWidth, textHeight };
  }

  const sizes = widgets.map(measure);
  const total = sizes.reduce((sum, { height }) => sum + height, 0);
  const shown = clamp(roomOf(ctx.height, /top|bottom/) - 2 * padding, 0, total);
  const size = { width: width + 2 * padding, height: shown + 2 * padding };
  const box = anchor(ctx, size, style.anchor, margin);
  const list = { x: box.x + padding, y: box.y + padding, width, height: shown };
  const scroll = Math.round(clamp(wantedScroll, 0, total - shown));
  const rows: Row[] = [];
  let y = list.y - scroll;
  for (const [index, widget] of widgets.entries()) {
    rows.push({ widget, x: list.x, y, width, ...sizes[index] });
    y += sizes[index].height;
  }
  return { box, list, rows, scale, scroll, maxScroll: total - shown };
}

/** Where a slider's track lies. */
export function trackOf({ x, y, width, height }: Rect): Rect {
  return { x: x + (width >> 1), y, width: (width >> 1) - INSET, height };
}

function drawRow(
  ctx: Context,
  g: Draw,
  row: Row,
  theme: Theme,
  scale: number,
  focused: boolean,
): void {
  const { widget, wrapWidth: width } = row;
  const plain = takesFocus(widget) || widget.wraps ? theme.text : theme.dim;
  const textStyle = { color: focused ? theme.accent : plain, font: theme.font, scale };
  const font = ctx.assets.font(theme.font);
  /** A line with an icon in it is taller than one without. */
  function write(text: Text, x: number, more?: TextOptions): void {
    const isOneLine = typeof text === 'object' && !widget.wraps;
    const height = isOneLine
      ? scale * layoutText(font, text, Infinity, ctx.assets).height
      : row.textHeight;
    g.text(text, { x, y: row.y + ((row.height - height) >> 1) }, { ...textStyle, ...more });
  }
  if (focused) {
    g.rect(row, theme.highlight);
    g.rect({ ...row, width: 2 }, theme.accent);
  }
  const [text, value] = [textOf(ctx, widget), valueOf(ctx, widget)];
  if (value === undefined) return write(text, row.x + row.width / 2, { width, align: 'center' });
  write(text, row.x + INSET);
  if (!widget.track) return write(value, row.x + row.width - INSET, { width, align: 'right' });
  const track = { ...trackOf(row), y: row.y + (row.height >> 1) - scale, height: 2 * scale };
  const filled = Math.round(track.width * widget.track.get());
  const handle = { x: track.x + filled - 2 * scale, y: track.y - 4 * scale };
  g.rect(track, theme.dim);
  g.rect({ ...track, width: filled }, theme.accent);
  g.rect({ ...handle, width: 4 * scale, height: 10 * scale }, textStyle.color);
}

export function drawMenu(
  ctx: Context,
  g: Draw,
  layout: MenuLayout,
  theme: Theme,
  focus: number,
): void {
  const { box, list, rows, scale, scroll, maxScroll } = layout;
  const drawRows = (x: number, y: number): void =>
    rows.forEach((row, index) =>
      drawRow(ctx, g, { ...row, x: row.x - x, y: row.y - y }, theme, scale, index === focus),
    );
  panel(ctx, g, box, theme);
  if (maxScroll === 0) return drawRows(0, 0);

  const view = ctx.view({ area: list });
  g.view(view, () => drawRows(view.rect.x, view.rect.y));
  const share = list.height / (list.height + maxScroll);
  const bar = { ...list, x: list.x + list.width - 2 * scale, width: 2 * scale };
  g.rect(bar, theme.highlight);
  g.rect({ ...bar, y: list.y + scroll * share, height: list.height * share }, theme.accent);
}
