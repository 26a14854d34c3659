// A cutscene is a generator: tweens, waits and dialogue, read from top to bottom.
import {
  createDialogue,
  tween,
  UI_ACTIONS,
  wait,
  type Context,
  type Coroutine,
  type Scene,
} from '../src/engine';

function meeting(ctx: Context): Scene {
  const hero = { x: -30, y: 180 };
  const slime = { x: 290, y: -10, frame: 0 };
  const dialogue = createDialogue(ctx);

  function* script(): Coroutine {
    yield* tween(hero, { x: 190 }, 40, 'out');
    yield* tween(slime, { y: 180 }, 40, 'bounce');
    yield* dialogue.say('None shall pass. Well, hardly any.', 'Slime');
    yield* dialogue.say(['I have a ', { text: 'very hot', color: 0xffab40 }, ' lantern.'], 'Hero');
    yield* wait(20);
    yield* tween(slime, { x: 540 }, 30, 'in');
    ctx.after(60, () => ctx.go('meeting'));
  }
  ctx.run(script());
  ctx.every(20, () => slime.frame++);

  return {
    state: { hero, slime },
    draw(g) {
      g.sprite('hero', hero, { origin: 'bottom', scale: 3 });
      g.sprite('slime', slime, { origin: 'bottom', scale: 3, frame: slime.frame, flipX: true });
      dialogue.draw(g);
    },
  };
}

export default { scenes: { meeting }, actions: UI_ACTIONS };
