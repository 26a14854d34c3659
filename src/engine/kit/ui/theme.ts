/**
 * How menus and dialogue look, and the actions that work them.
 *
 *     const theme: Theme = { ...DEFAULT_THEME, panel: 'frame', accent: 0xffab40 };
 *     actions: { ...UI_ACTIONS, jump: ['Space'] }
 */
import { check, checkColor, checkRange } from '../../base/checks';
import type { Bindings } from '../../input/controls';
import type { FontKey, SoundKey, SpriteKey } from '../../assets/keys';

/** Spread these into the definition's `actions`. Rebinding other actions leaves them alone. */
export const UI_ACTIONS = {
  uiUp: ['ArrowUp', 'KeyW', 'PadUp'],
  uiDown: ['ArrowDown', 'KeyS', 'PadDown'],
  uiLeft: ['ArrowLeft', 'KeyA', 'PadLeft'],
  uiRight: ['ArrowRight', 'KeyD', 'PadRight'],
  uiConfirm: ['Enter', 'Space', 'PadA'],
  uiCancel: ['Escape', 'PadB'],
  uiPageUp: ['PageUp'],
  uiPageDown: ['PageDown'],
  uiHome: ['Home'],
  uiEnd: ['End'],
  uiPrevious: ['KeyQ', 'PadLB'],
  uiNext: ['KeyE', 'PadRB'],
} satisfies Bindings;

/** Colours, sizes and sounds. */
export interface Theme {
  /** A nine-patch sprite for panels. Without it, they are boxes of `back` and `dim`. */
  panel?: SpriteKey;
  font?: FontKey;
  back: number;
  text: number;
  /** Of labels and a slider's track. */
  dim: number;
  /** Of the focus, values and speakers' names. */
  accent: number;
  /** Behind the row that has the focus. */
  highlight: number;
  rowHeight: number;
  padding: number;
  /** Played as the focus moves, and as something is chosen. */
  moveSound?: SoundKey;
  chooseSound?: SoundKey;
}

/** The look to start from. */
export const DEFAULT_THEME: Theme = {
  back: 0x1f1b3a,
  text: 0xf4f1e4,
  dim: 0x9fb0cf,
  accent: 0xffe58a,
  highlight: 0x46477a,
  rowHeight: 20,
  padding: 8,
};

export function checkTheme(theme: Theme): void {
  check(Object(theme) === theme, 'theme', 'a copy of DEFAULT_THEME', theme);
  for (const name of ['back', 'text', 'dim', 'accent', 'highlight'] as const) {
    checkColor(`theme.${name}`, theme[name]);
  }
  checkRange('theme.rowHeight', theme.rowHeight, 1);
  checkRange('theme.padding', theme.padding, 0);
}
