/**
 * A box in which the player writes a name or a seed: by any keyboard, or from a grid of letters with a
 * pad, mouse or finger. It needs `UI_ACTIONS`.
 *
 *     return createTextField(ctx, { label: 'Your name', onDone: (name) => ctx.pop(name) });
 */
import { check, checkFunction, checkWhole } from '../../base/checks';
import type { Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import { charactersOf, layoutText } from '../../draw/text-layout';
import type { Input } from '../../input/input';
import type { Typed } from '../../input/state';
import { anchor } from '../ui/anchor';
import { createList } from '../ui/list';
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

/** Makes a text field, at the top of the screen, where a phone's keyboard does not cover it. */
export function createTextField(ctx: Context, options: TextFieldOptions): TextField {
  const {
    label = '',
    maxLength = 20,
    allow = /./u,
    letters = LETTERS,
    theme = DEFAULT_THEME,
    onDone,
    onCancel,
  } = options;
  checkFunction('onDone', onDone);
  checkWhole('maxLength', maxLength, 1, 10_000);
  check(allow instanceof RegExp, 'allow', 'a pattern such as /[0-9]/', allow);
  checkTheme(theme);
  const { font, padding, rowHeight } = theme;
  const input: Input<string> = ctx.input;
  const state = { text: '', caret: 0 };
  const isAllowed = (letter: string): boolean =>
    letter.search(allow) >= 0 && !/\p{Cc}/u.test(letter);
  const keys: Typed[] = [
    ...charactersOf(letters).filter(isAllowed),
    { key: 'Backspace' },
    { key: 'Enter' },
  ];
  if (onCancel) keys.push({ key: 'Escape' });
  let composing = '';
  let said: string | undefined;

  function layout(): { box: Rect; line: Rect; area: Rect; side: number } {
    const finger = input.lastDevice === 'touch' ? ctx.screen.fingerSize : 0;
    const widest = Math.floor((ctx.width - 2 * padding) / COLUMNS);
    const side = Math.max(1, Math.min(widest, Math.max(rowHeight, finger)));
    const [width, above] = [COLUMNS * side, (label ? rowHeight : 0) + side + padding];
    const room = Math.max(side, ctx.height - MARGIN - above - 2 * padding);
    const height = Math.min(room, Math.ceil(keys.length / COLUMNS) * side);
    const box = anchor(
      ctx,
      { width: width + 2 * padding, height: above + height + 2 * padding },
      'top',
      MARGIN,
    );
    const area = { x: box.x + padding, y: box.y + padding + above, width, height };
    return { box, area, side, line: { ...area, y: area.y - padding - side, height: side } };
  }

  /** Puts letters in place of those from `from` up to `to`. */
  function replace(from: number, to: number, text: string): void {
    const all = [...state.text];
    const room = maxLength - all.length + (to - from);
    const added = charactersOf(text).filter(isAllowed).slice(0, room);
    state.text = all.toSpliced(from, to - from, ...added).join('');
    state.caret = from + added.length;
  }

  /** Returns whether the field has ended. */
  function take(typed: Typed): boolean {
    const { length } = [...state.text];
    const caret = Math.min(state.caret, length);
    const [before, after] = [Math.max(0, caret - 1), Math.min(length, caret + 1)];
    if (typeof typed === 'string') {
      replace(caret, caret, typed);
      return false;
    }
    const { key } = typed;
    // The field may have refused the letter that a keyboard takes back.
    if (typed.letter && typed.letter !== [...state.text][before]) return false;
    if (key === 'Backspace') replace(before, caret, '');
    else if (key === 'Delete') replace(caret, after, '');
    else if (key === 'Enter') onDone(state.text);
    else if (key === 'Escape') onCancel?.();
    else state.caret = { ArrowLeft: before, ArrowRight: after, Home: 0, End: length }[key];
    return key === 'Enter' || (key === 'Escape' && onCancel !== undefined);
  }

  function nameOf(key: Typed): string {
    if (typeof key === 'string') return key;
    return { Enter: ctx.language.word('OK'), Escape: '×' }[key.key as string] ?? '←';
  }

  const grid = createList(ctx, {
    items: keys,
    area: () => layout().area,
    cell: () => ({ width: layout().side, height: layout().side }),
    theme,
    textOf: nameOf,
    onChoose: take,
    drawCell(g, key, { x, y, width, height }, isFocused) {
      const at = { x: x + width / 2, y: y + ((height - ctx.assets.font(font).lineHeight) >> 1) };
      const color = isFocused || typeof key !== 'string' ? theme.accent : theme.text;
      g.text(key === ' ' ? '_' : nameOf(key), at, {
        align: 'center',
        font,
        color: key === ' ' ? theme.dim : color,
      });
    },
  });

  function drawLine(g: Draw, line: Rect): void {
    const metrics = ctx.assets.font(font);
    const all = [...state.text];
    const before = all.slice(0, state.caret).join('');
    // Where a further letter would start, since a space at the end has no width.
    const penAfter = (text: string): number =>
      layoutText(metrics, `${text}|`).lines[0].glyphs.at(-1)!.x;
    const caret = penAfter(before + composing);
    const x = Math.min(4, line.width - 4 - caret);
    const y = (line.height - metrics.lineHeight) >> 1;
    g.rect(line, theme.highlight);
    g.view(ctx.view({ area: line }), () => {
      const runs = [
        before,
        { text: composing, color: theme.accent },
        all.slice(state.caret).join(''),
      ];
      g.text(runs, { x, y }, { font, color: theme.text });
      const start = penAfter(before);
      g.rect(
        { x: x + start, y: y + metrics.lineHeight, width: caret - start, height: 1 },
        theme.accent,
      );
      if (ctx.tick % (2 * BLINK_TICKS) >= BLINK_TICKS) return;
      g.rect({ x: x + caret, y, width: 1, height: metrics.lineHeight }, theme.accent);
    });
  }

  replace(0, 0, options.text ?? '');
  // From now on, so that the very next key is text.
  input.typing(layout().line);
  return {
    state,
    update() {
      const typing = input.typing(layout().line);
      input.takeForMenu();
      composing = typing.composing;
      if (typing.typed.some(take)) return;
      if (input.pressed('uiCancel')) take({ key: state.text ? 'Backspace' : 'Escape' });
      else grid.update();
      const text = [ctx.language.word(label), state.text].filter(Boolean).join(': ');
      if (text !== said) ctx.screen.announce(text);
      said = text;
    },
    draw(g) {
      const { box, line } = layout();
      panel(ctx, g, box, theme);
      g.text(
        ctx.language.word(label),
        { x: line.x, y: box.y + padding },
        { font, color: theme.dim },
      );
      drawLine(g, line);
      grid.draw(g);
    },
  };
}
