/** The cutscene before the first level. The pause button skips it, as does a click on "Skip". */
import {
  animate,
  contains,
  createAnimation,
  createDialogue,
  transitionTo,
  tween,
  wait,
  type Context,
  type Coroutine,
  type Scene,
} from '../../engine';
import type { Outing } from '../levels';
import { COLORS, IRIS, theme } from '../theme';
import { say } from '../words';
import { createBackdrop } from './backdrop';

const SKIP_AREA = { x: 0, y: 0, width: 160, height: 56 };

export function intro(ctx: Context, outing: Outing): Scene {
  const drawBackdrop = createBackdrop(ctx);
  const dialogue = createDialogue(ctx, theme);
  // Each place is from the middle of the screen.
  const beyond = Math.max(420, ctx.width / 2 + 140);
  const moth = { x: beyond, y: -130, animation: createAnimation('moth') };
  const keeper = { x: 80 - beyond, y: -60, animation: createAnimation('keeper') };
  const state = { moth, keeper, gloom: 0 };

  function* script(): Coroutine {
    yield* tween(moth, { x: 0, y: -50 }, 70, 'out');
    ctx.audio.play('sounds/roar');
    yield* tween(state, { gloom: 0.55 }, 40);
    yield* wait(10);
    yield* tween(moth, { x: beyond, y: -170 }, 45, 'in');
    // Above the dialogue, which grows with its text.
    yield* tween(keeper, { x: -70, y: 76 - 66 * (ctx.screen.textScale - 1) }, 45, 'out');
    yield* dialogue.say(say(ctx).greeting, say(ctx).keeper);
    yield* dialogue.say(say(ctx).task, say(ctx).keeper);
    yield* tween(state, { gloom: 1 }, 20);
    transitionTo(ctx, IRIS, 'play', outing);
  }
  ctx.run(script());

  return {
    state,
    update() {
      // No sticks over the cutscene.
      ctx.input.takeForMenu();
      animate(ctx, moth.animation, 'fly');
      animate(ctx, keeper.animation, 'idle');
      const { pointer } = ctx.input;
      const isClicked = pointer.released && contains(SKIP_AREA, pointer);
      if (ctx.input.pressed('pause') || isClicked) transitionTo(ctx, IRIS, 'play', outing);
    },
    draw(g) {
      drawBackdrop(g, state.gloom);
      for (const { x, y, animation } of [moth, keeper]) {
        g.sprite(
          animation.sprite,
          { x: ctx.width / 2 + x, y: ctx.height / 2 + y },
          { origin: 'center', frame: animation.frame, scale: 2 },
        );
      }
      dialogue.draw(g);
      const color = contains(SKIP_AREA, ctx.input.pointer) ? COLORS.yellow : COLORS.mist;
      const isTouched = ctx.input.lastDevice === 'touch';
      const key = ctx.language.word(isTouched ? 'Tap' : ctx.input.prompt('pause'));
      g.text(say(ctx).skip(key), { x: 6, y: 4 }, { color, scale: ctx.screen.textScale });
    },
  };
}
