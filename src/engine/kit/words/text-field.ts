/**
 * A box in which the player writes a name or a seed: by any keyboard, or from a grid of letters with a
 * pad, mouse or finger. It needs `UI_ACTIONS`.
 *
 *     return createTextField(ctx, { label: 'Your name', onDone: (name) => ctx.pop(name) });
 */
import { check, checkFunction, checkWhole } from '../../base/checks';
import { clamp, type Rect, type Size } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { charactersOf, layoutText } from '../../draw/text-layout';
import type { Input } from '../../input/input';
import type { Typed } from '../../input/state';
import { anchor } from '../ui/anchor';
import { drawCentered, measureText } from '../ui/buttons';
import { fingerOf, lineRowHeight } from '../ui/layout';
import { createList, type List, type ListOptions } from '../ui/list';
import { panel } from '../ui/panel';
import { checkTheme, DEFAULT_THEME, type Theme } from '../ui/theme';

/** What `createTextField` takes. */
export interface TextFieldOptions {
  /** Shown above it. */
  label?: string;
  /** What it holds at first. */
  text?: string;
  /** In characters; 20 by default. */
  maxLength?: number;
  /** Which characters it takes, such as `/[0-9]/`; all by default. */
  allow?: RegExp;
  /** Those of the grid. */
  letters?: string;
  theme?: Theme;
  /** On Enter, or the grid's OK. */
  onDone(text: string): void;
  /** On Escape, or the pad's B when it is empty. With this, the grid has a cell to cancel. */
  onCancel?(): void;
}

/** A text field. `caret` counts characters. */
export interface TextField {
  state: { text: string; caret: number };
  update(): void;
  draw(g: Draw): void;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.' ";
const COLUMNS = 13;
const MARGIN = 8;
const BLINK_TICKS = 30;

/** The options, with their defaults. A reload cannot copy a RegExp, so `allow` is its source and flags. */
interface Settings extends Pick<TextFieldOptions, 'onDone' | 'onCancel'> {
  label: string;
  maxLength: number;
  allow: [string, string];
  theme: Theme;
}

function allowedOf(text: string, { allow }: Settings): string[] {
  const pattern = new RegExp(...allow);
  return charactersOf(text).filter(
    (letter) => letter.search(pattern) >= 0 && !/\p{Cc}/u.test(letter),
  );
}

/** The keys under a field, as its list's options. */
class LetterGrid implements ListOptions<Typed> {
  constructor(
    private readonly ctx: Context,
    private readonly field: Field,
    readonly items: Typed[],
    readonly theme: Theme,
  ) {}

  readonly area = (): Rect => this.field.layout().area;

  readonly cell = (): Size => this.field.layout().cell;

  onChoose(key: Typed): void {
    this.field.take(key);
  }

  textOf(key: Typed): string {
    if (typeof key === 'string') return key;
    return { Enter: this.ctx.language.word('OK'), Escape: '×' }[key.key as string] ?? '←';
  }

  drawCell(g: Draw, key: Typed, rect: Rect, isFocused: boolean): void {
    const { ctx, theme } = this;
    const color = isFocused || typeof key !== 'string' ? theme.accent : theme.text;
    if (key === ' ') drawCentered(ctx, g, rect, '_', theme.dim, theme);
    else drawCentered(ctx, g, rect, this.textOf(key), color, theme);
  }
}

class Field implements TextField {
  readonly state = { text: '', caret: 0 };
  grid!: List;
  private composing = '';
  private said: string | undefined;

  constructor(
    private readonly ctx: Context,
    private readonly settings: Settings,
    private readonly keyCount: number,
  ) {}

  readonly update = (): void => {
    const { ctx, state } = this;
    const input: Input<string> = ctx.input;
    const typing = input.typing(this.layout().line);
    input.takeForMenu();
    this.composing = typing.composing;
    if (typing.typed.some((typed) => this.take(typed))) return;
    if (input.pressed('uiCancel')) this.take({ key: state.text ? 'Backspace' : 'Escape' });
    else this.grid.update();
    const text = [ctx.language.word(this.settings.label), state.text].filter(Boolean).join(': ');
    if (text !== this.said) ctx.screen.announce(text);
    this.said = text;
  };

  readonly draw = (g: Draw): void => {
    const { label, theme } = this.settings;
    const { box, line } = this.layout();
    const at = { x: line.x, y: box.y + theme.padding };
    panel(this.ctx, g, box, theme);
    g.text(this.ctx.language.word(label), at, {
      font: theme.font,
      color: theme.dim,
      scale: this.ctx.screen.textScale,
      width: line.width,
    });
    this.drawLine(g, line);
    this.grid.draw(g);
  };

  layout(): { box: Rect; line: Rect; area: Rect; cell: Size } {
    const { ctx } = this;
    const { label, theme } = this.settings;
    const { padding } = theme;
    const { word } = ctx.language;
    const inner = Math.max(1, ctx.width - 2 * padding);
    const lineRow = lineRowHeight(ctx, theme);
    const widest = Math.max(1, Math.floor(inner / COLUMNS));
    // Letters that are too large for square cells go as close together as they can.
    const ok = measureText(ctx, word('OK'), Infinity, theme);
    const side = Math.max(ok.width, ok.height, Math.min(widest, Math.max(lineRow, fingerOf(ctx))));
    const isCrowded = side > widest;
    const cell = { width: isCrowded ? ok.width : side, height: side };
    const columns = isCrowded ? Math.max(1, Math.floor(inner / cell.width)) : COLUMNS;
    const width = columns * cell.width;
    const heading = label ? measureText(ctx, word(label), width, theme).height + padding : 0;
    const above = heading + side + padding;
    const room = Math.max(side, ctx.height - above - 2 * padding);
    const height = Math.min(room, Math.ceil(this.keyCount / columns) * side);
    const size = { width: width + 2 * padding, height: above + height + 2 * padding };
    const box = anchor(ctx, size, 'top', clamp(ctx.height - size.height, 0, MARGIN));
    const area = { x: box.x + padding, y: box.y + padding + above, width, height };
    return { box, area, cell, line: { ...area, y: area.y - padding - side, height: side } };
  }

  /** Puts letters in place of those from `from` up to `to`. */
  replace(from: number, to: number, text: string): void {
    const { state, settings } = this;
    const all = [...state.text];
    const room = settings.maxLength - all.length + (to - from);
    const added = allowedOf(text, settings).slice(0, room);
    state.text = all.toSpliced(from, to - from, ...added).join('');
    state.caret = from + added.length;
  }

  /** Returns whether the field has ended. */
  take(typed: Typed): boolean {
    const { state } = this;
    const { onDone, onCancel } = this.settings;
    const { length } = [...state.text];
    const caret = Math.min(state.caret, length);
    const [before, after] = [Math.max(0, caret - 1), Math.min(length, caret + 1)];
    if (typeof typed === 'string') {
      this.replace(caret, caret, typed);
      return false;
    }
    const { key } = typed;
    // The field may have refused the letter that a keyboard takes back.
    if (typed.letter && typed.letter !== [...state.text][before]) return false;
    if (key === 'Backspace') this.replace(before, caret, '');
    else if (key === 'Delete') this.replace(caret, after, '');
    else if (key === 'Enter') onDone(state.text);
    else if (key === 'Escape') onCancel?.();
    else state.caret = { ArrowLeft: before, ArrowRight: after, Home: 0, End: length }[key];
    return key === 'Enter' || (key === 'Escape' && onCancel !== undefined);
  }

  private drawLine(g: Draw, line: Rect): void {
    const { ctx, state, composing } = this;
    const { theme } = this.settings;
    const { font } = theme;
    const metrics = ctx.assets.font(font);
    const scale = ctx.screen.textScale;
    const height = scale * metrics.lineHeight;
    const all = [...state.text];
    const before = all.slice(0, state.caret).join('');
    // Where a further letter would start, since a space at the end has no width.
    const penAfter = (text: string): number =>
      scale * layoutText(metrics, `${text}|`).lines[0].glyphs.at(-1)!.x;
    const caret = penAfter(before + composing);
    const x = line.x + Math.min(4, line.width - 4 - caret);
    const y = line.y + ((line.height - height) >> 1);
    g.rect(line, theme.highlight);
    g.clip(line, () => {
      const runs = [
        before,
        { text: composing, color: theme.accent },
        all.slice(state.caret).join(''),
      ];
      g.text(runs, { x, y }, { font, scale, color: theme.text });
      const start = penAfter(before);
      g.rect({ x: x + start, y: y + height, width: caret - start, height: scale }, theme.accent);
      if (ctx.tick % (2 * BLINK_TICKS) >= BLINK_TICKS) return;
      g.rect({ x: x + caret, y, width: scale, height }, theme.accent);
    });
  }
}

declareClass('LetterGrid', () => new LetterGrid(BLANK, BLANK, [], BLANK));
declareClass('TextField', () => new Field(BLANK, BLANK, 0), { shown: ['state'] });

/** Makes a text field, at the top of the screen, where a phone's keyboard does not cover it. */
export function createTextField(ctx: Context, options: TextFieldOptions): TextField {
  const { label = '', text = '', maxLength = 20, allow = /./u, letters = LETTERS } = options;
  const { theme = DEFAULT_THEME, onDone, onCancel } = options;
  checkFunction('onDone', onDone);
  checkWhole('maxLength', maxLength, 1, 10_000);
  check(allow instanceof RegExp, 'allow', 'a pattern such as /[0-9]/', allow);
  checkTheme(theme);
  const settings: Settings = {
    label,
    maxLength,
    allow: [allow.source, allow.flags],
    theme,
    onDone,
    onCancel,
  };
  const keys: Typed[] = [...allowedOf(letters, settings), { key: 'Backspace' }, { key: 'Enter' }];
  if (onCancel) keys.push({ key: 'Escape' });
  const field = new Field(ctx, settings, keys.length);
  field.grid = createList(ctx, new LetterGrid(ctx, field, keys, theme));
  field.replace(0, 0, text);
  // From now on, so that the very next key is text.
  ctx.input.typing(field.layout().line);
  return field;
}
