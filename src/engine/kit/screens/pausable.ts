/**
 * Has a scene open the pause screen: on the `pause` action, on a lost focus or pad, on leaving fullscreen,
 * and by an icon for a mouse or finger.
 *
 *     return pausable(ctx, { state, update, draw });
 */
import { checkFunction } from '../../base/checks';
import { contains, type Rect } from '../../base/geometry';
import { stateOf, type Context, type Scene } from '../../core/scene';
import type { Draw } from '../../draw/draw';
import type { Input } from '../../input/input';
import { anchor, type Anchor } from '../ui/anchor';
import { checkTheme, DEFAULT_THEME, type Theme } from '../ui/theme';
import { createPicker, trackPointer } from '../ui/tracker';
import { open } from './common';

/** What `pausable` takes, for its icon. */
export interface PausableOptions {
  /** `'top-right'` by default. */
  anchor?: Anchor;
  theme?: Theme;
}

const ICON_SIZE = 14;
/** Of the square that takes a mouse's click. */
const TARGET_SIZE = 22;

function drawIcon(g: Draw, target: Rect, theme: Theme): void {
  const scale = Math.max(1, Math.floor(target.width / TARGET_SIZE));
  const size = scale * ICON_SIZE;
  const x = target.x + ((target.width - size) >> 1);
  const y = target.y + ((target.height - size) >> 1);
  g.rect({ x, y, width: size, height: size }, theme.back, { alpha: 0.7 });
  for (const left of [4, 8]) {
    const bar = { x: x + scale * left, y: y + scale * 3, width: scale * 2, height: scale * 8 };
    g.rect(bar, theme.text);
  }
}

/** Wraps a scene. It needs the scenes of `createScreens`, or a `pause` of the game's own. */
export function pausable<State>(
  ctx: Context,
  scene: Scene<State>,
  { anchor: corner = 'top-right', theme = DEFAULT_THEME }: PausableOptions = {},
): Scene<State> {
  checkFunction('scene.draw', scene?.draw);
  checkTheme(theme);
  const input: Input<string> = ctx.input;
  let wasFullscreen = ctx.screen.fullscreen;
  let padCount = input.pads.length;
  const icon = createPicker<true>();
  /** The id of the pointer that went down on it, which may be a second finger. */
  let onIcon: number | undefined;

  /** Whether the player has left fullscreen, or lost a pad, since the last call. */
  function isDisturbed(): boolean {
    const is = (wasFullscreen && !ctx.screen.fullscreen) || input.pads.length < padCount;
    wasFullscreen = ctx.screen.fullscreen;
    padCount = input.pads.length;
    return is;
  }

  /** Nothing for keys and pads, or where a touch control pauses. */
  function iconTarget(): Rect | undefined {
    const isTouched = input.lastDevice === 'touch';
    const isWanted = isTouched ? input.prompt('pause') === '' : input.pointer.inside;
    const size = Math.max(TARGET_SIZE, isTouched ? ctx.screen.fingerSize : 0);
    return isWanted ? anchor(ctx, { width: size, height: size }, corner) : undefined;
  }

  return {
    get state() {
      return stateOf(scene) as State;
    },
    get playing() {
      return scene.playing ?? true;
    },
    update() {
      const target = iconTarget();
      const { pointers } = input;
      onIcon ??= pointers.find((one) => one.pressed && target && contains(target, one))?.id;
      const held = pointers.find(({ id }) => id === onIcon);
      trackPointer(
        icon,
        ctx,
        target && held ? [true] : [],
        { boxOf: () => target!, canDrag: () => false },
        held,
      );
      // The game never sees a click on the icon. It does see the tick of any other pause, or it would miss that tick's releases.
      if (!held) scene.update?.();
      const isAsked = input.pressed('pause') || icon.clicked;
      if (isDisturbed() || isAsked || !ctx.focused) open(ctx, 'pause');
      if (!held?.down) onIcon = undefined;
    },
    draw(g) {
      scene.draw(g);
      const target = iconTarget();
      if (target && !ctx.covered) drawIcon(g, target, theme);
    },
    exit: () => scene.exit?.(),
    resume(result) {
      // The options screen may have left fullscreen on purpose.
      isDisturbed();
      scene.resume?.(result);
    },
  };
}
