/**
 * A row of tabs, which a click, a tap, Q and E, or a pad's shoulder buttons turn. It needs `UI_ACTIONS`.
 *
 *     const tabs = createTabs(ctx, { titles: ['Buy', 'Sell'], area });
 *     tabs.update(); // and tabs.draw(g)
 *     const wares = tabs.state.index === 0 ? stock : bag;
 */
import { check, checkBox } from '../../base/checks';
import { clamp, type Rect } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { Draw, Text } from '../../draw/draw';
import { spokenText } from '../../draw/text-layout';
import type { Input } from '../../input/input';
import { drawButton, drawCentered, measureText } from './buttons';
import { cutColumns, now, type Live } from './layout';
import { checkTheme, DEFAULT_THEME, type Theme } from './theme';
import { createPicker, trackPointer } from './tracker';
import { translated } from './widgets';

/** What `createTabs` takes. The first two may be functions, which are asked afresh. */
export interface TabsOptions {
  titles: Live<readonly Text[]>;
  /** On the screen. */
  area: Live<Rect>;
  theme?: Theme;
}

/** Tabs. `index` is that of the open one. */
export interface Tabs {
  state: { index: number };
  /** Returns whether another has been opened. */
  update(): boolean;
  draw(g: Draw): void;
}

/** The buttons at the two ends. */
const ENDS = [
  { action: 'uiPrevious', arrow: '←', way: -1 },
  { action: 'uiNext', arrow: '→', way: 1 },
];

class TabRow implements Tabs {
  readonly state = { index: 0 };
  /** Its things are indices into the ends, and then the tabs. */
  private readonly picker = createPicker<number>();

  constructor(
    private readonly ctx: Context,
    private readonly options: TabsOptions,
    private readonly theme: Theme,
  ) {}

  readonly update = (): boolean => {
    const { ctx, state, picker, theme } = this;
    const input: Input<string> = ctx.input;
    const { titles, rects } = this.layout();
    const before = clamp(state.index, 0, titles.length - 1);
    input.takeForMenu();
    trackPointer(picker, ctx, [...rects.keys()], { boxOf: (at) => rects[at], isMenu: true });
    const end = ENDS.find(
      ({ action }, at) =>
        picker.clicked === at || (action in input.bindings && input.repeated(action)),
    );
    state.index = (before + (end?.way ?? 0) + titles.length) % titles.length;
    if (picker.clicked! >= ENDS.length) state.index = picker.clicked! - ENDS.length;
    if (state.index === before) return false;
    if (theme.moveSound) ctx.audio.play(theme.moveSound);
    ctx.screen.announce(spokenText(titles[state.index]));
    return true;
  };

  readonly draw = (g: Draw): void => {
    const { ctx, theme } = this;
    const { titles, rects } = this.layout();
    ENDS.forEach((end, at) => drawCentered(ctx, g, rects[at], this.nameOf(end), theme.dim, theme));
    titles.forEach((title, at) => {
      const rect = rects[ENDS.length + at];
      if (rect.width > 0) drawButton(ctx, g, rect, title, at === this.state.index, theme);
    });
  };

  /** If the titles do not all fit, only the open one has a width. */
  layout(): { titles: Text[]; rects: Rect[] } {
    const { ctx, options, theme } = this;
    const [given, area] = [now(options.titles), now(options.area)];
    check(Array.isArray(given) && given.length > 0, 'titles', 'a list of at least one text', given);
    checkBox('area', area);
    const titles = given.map((title) => translated(ctx, title));
    const widthOf = (text: Text): number =>
      measureText(ctx, text, Infinity, theme).width + theme.padding;
    const end = Math.max(area.height, ...ENDS.map((one) => widthOf(this.nameOf(one))));
    const [back, middle, on] = cutColumns(area, [end, 'rest', end]);
    const fits = titles.every((title) => widthOf(title) <= middle.width / titles.length);
    const parts = titles.map((_, at) => (fits || at === this.state.index ? 'rest' : 0));
    return { titles, rects: [back, on, ...cutColumns(middle, parts)] };
  }

  /** The key that turns the tabs that way, if the player has one. */
  private nameOf({ action, arrow }: (typeof ENDS)[number]): string {
    const input: Input<string> = this.ctx.input;
    return (action in input.bindings && this.ctx.language.word(input.prompt(action))) || arrow;
  }
}

declareClass('Tabs', () => new TabRow(BLANK, BLANK, BLANK), { shown: ['state'] });

/** Makes a row of tabs. */
export function createTabs(ctx: Context, options: TabsOptions): Tabs {
  const { theme = DEFAULT_THEME } = options;
  checkTheme(theme);
  const tabs = new TabRow(ctx, options, theme);
  tabs.layout();
  return tabs;
}
