/**
 * Ready-made pause, options and controls screens. They need `SCREEN_ACTIONS`.
 *
 *     const screens = createScreens({ theme });
 *     const scenes = { title, play, ...screens };
 */
import { checkFunction } from '../../base/checks';
import type { Bus } from '../../core/sound/audio';
import type { Context, Scene } from '../../core/scene';
import { maxTextScale } from '../../core/screen';
import type { Input } from '../../input/input';
import { checkTheme, DEFAULT_THEME, type Theme } from '../ui/theme';
import { button, choice, label, note, slider, toggle, type Widget } from '../ui/widgets';
import { controlsScreen, type Players } from './controls';
import { createScreenMenu, open } from './common';

/** What `createScreens` takes. */
export interface ScreenOptions {
  theme?: Theme;
  /** The game's own rows, such as one to quit. Each function runs as its screen opens. */
  pauseRows?(ctx: Context): Widget[];
  optionRows?(ctx: Context): Widget[];
  /** For local co-op: a heading for each player, with their actions. */
  players?: Players;
}

/** Scenes, to spread into the definition's `scenes` under these names. */
export type Screens = Record<'pause' | 'options' | 'controls', (ctx: Context) => Scene>;

/** How long a browser may take to enter or leave fullscreen, in ticks. */
const FULLSCREEN_PATIENCE = 90;

const MENU_ACTIONS = ['uiConfirm', 'uiUp', 'uiDown'];

function riskToSaves({ saves, allows }: Context): string {
  if (!allows('files')) return '';
  if (!saves.persistent) return 'The game cannot save. Export to keep your progress.';
  return saves.temporary
    ? 'This browser forgets saves when it closes. Export to keep your progress.'
    : '';
}

function exportRows(ctx: Context): Widget[] {
  if (!ctx.allows('files')) return [];
  return [note(() => riskToSaves(ctx)), button('Export saves', ctx.saves.exportFile)];
}

function languageRows({ language }: Context): Widget[] {
  const codes = Object.keys(language.names);
  if (codes.length < 2) return [];
  const row = choice('Language', codes, () => language.chosen, language.set);
  // Its name cannot be shown until its font has come.
  const value = (): string =>
    language.code === language.chosen ? language.names[language.code] : '…';
  return [{ ...row, value }];
}

function comfortRows(ctx: Context): Widget[] {
  const { screen } = ctx;
  const sizes = ['auto', ...Array.from({ length: maxTextScale(ctx) }, (_, at) => `${at + 1}×`)];
  const comfort = (name: string, key: 'shake' | 'flashes' | 'rumble'): Widget =>
    toggle(
      name,
      () => screen[key],
      (on) => screen.setComfort({ [key]: on }),
    );
  return [
    choice(
      'Text size',
      sizes,
      () => (screen.comfort.textScale ? `${screen.textScale}×` : 'auto'),
      (size) => screen.setComfort({ textScale: sizes.indexOf(size) || undefined }),
    ),
    comfort('Screen shake', 'shake'),
    comfort('Flashes', 'flashes'),
    comfort('Rumble', 'rumble'),
  ];
}

function pauseScreen(ctx: Context, theme: Theme, extra: Widget[]): Scene {
  const input: Input<string> = ctx.input;
  const rows = [
    label('Paused'),
    button('Resume', ctx.pop),
    button('Options', () => open(ctx, 'options')),
    ...(riskToSaves(ctx) ? exportRows(ctx) : []),
    ...extra,
  ];
  const menu = createScreenMenu(ctx, rows, theme, 200);
  return {
    state: menu.state,
    draw: menu.draw,
    update() {
      // A player may have bound it to a control that the menu needs.
      const isForMenu = input.pointer.pressed || MENU_ACTIONS.some(input.pressed);
      if (input.pressed('pause') && !isForMenu) ctx.pop();
      else menu.update();
    },
  };
}

function optionsScreen(ctx: Context, theme: Theme, extra: Widget[]): Scene {
  const { audio, saves, screen } = ctx;
  const volume = (name: string, bus: Bus): Widget =>
    slider(
      name,
      () => audio.volume(bus),
      (level) => audio.setVolume(bus, level),
    );
  const fullscreen = { wanted: false, ticksLeft: 0, result: '' };
  function setFullscreen(wanted: boolean): void {
    Object.assign(fullscreen, { wanted, ticksLeft: FULLSCREEN_PATIENCE, result: '' });
    screen.setFullscreen(wanted);
  }
  function checkFullscreen(): void {
    if (screen.fullscreen === fullscreen.wanted) fullscreen.ticksLeft = 0;
    if (fullscreen.ticksLeft === 1) {
      fullscreen.result = 'The browser refused. Try a key, a click or a tap.';
    }
    if (fullscreen.ticksLeft > 0) fullscreen.ticksLeft--;
  }

  const isAtRisk = riskToSaves(ctx) !== '';
  const rows = [
    label('Options'),
    ...(isAtRisk ? exportRows(ctx) : []),
    ...languageRows(ctx),
    volume('Volume', 'master'),
    volume('Music', 'music'),
    volume('Effects', 'effects'),
    ...(ctx.allows('mute') || audio.muted
      ? [toggle('Mute', () => audio.muted, audio.setMuted)]
      : []),
    ...(screen.canFullscreen
      ? [
          toggle('Fullscreen', () => screen.fullscreen, setFullscreen),
          note(() => fullscreen.result),
        ]
      : []),
    ...(ctx.allows('comfort') ? comfortRows(ctx) : []),
    ...extra,
    button('Controls', () => open(ctx, 'controls')),
    ...(isAtRisk ? [] : exportRows(ctx)),
    ...(ctx.allows('files') ? [button('Import saves', saves.importFile)] : []),
    button('Restore saves', saves.restore),
    button('Back', ctx.pop),
  ];
  const menu = createScreenMenu(ctx, rows, theme, 280);
  return {
    state: { fullscreen, menu: menu.state },
    update() {
      checkFullscreen();
      menu.update();
    },
    draw: menu.draw,
  };
}

/** Makes the three screens. */
export function createScreens(options: ScreenOptions = {}): Screens {
  const none = (): Widget[] => [];
  const { theme = DEFAULT_THEME, pauseRows = none, optionRows = none, players = {} } = options;
  checkTheme(theme);
  checkFunction('pauseRows', pauseRows);
  checkFunction('optionRows', optionRows);
  return {
    pause: (ctx) => pauseScreen(ctx, theme, pauseRows(ctx)),
    options: (ctx) => optionsScreen(ctx, theme, optionRows(ctx)),
    controls: (ctx) => controlsScreen(ctx, theme, players),
  };
}
