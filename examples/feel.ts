// Game feel, on hills made of noise. Space hits, with a hit-stop; hold S for slow motion; Enter goes to new hills.
import { noise, together, transitionTo, tween, tweenColor } from '../src/engine';
import type { Context, Coroutine, Scene } from '../src/engine';

const SKIES = [
  { color: 0x2e2b55, odds: 3 },
  { color: 0x6e1f45, odds: 1 },
];

function hills(ctx: Context, seed = 1): Scene {
  const sky = ctx.random.weighted(SKIES, ({ odds }) => odds).color;
  const groundAt = (x: number): number => 280 - 90 * noise(x / 80, 0, seed);
  const slime = { x: 0, lift: 0, tint: 0xffffff };

  function* hit(): Coroutine {
    yield* together(
      tween(slime, { lift: 90 }, 20, 'cubicOut'),
      tweenColor(slime, { tint: 0xff4040 }, 20),
    );
    yield* together(
      tween(slime, { lift: 0 }, 50, 'bounceOut'),
      tweenColor(slime, { tint: 0xffffff }, 50),
    );
  }

  return {
    state: { slime },
    update() {
      slime.x = (slime.x + 2) % ctx.width;
      if (ctx.input.down('slow')) ctx.slowMotion(0.25);
      if (ctx.input.pressed('next')) transitionTo(ctx, 'diamonds', 'hills', seed + 1);
      if (!ctx.input.pressed('hit')) return;
      ctx.hitStop(10);
      ctx.run(hit());
    },
    draw(g) {
      g.rect({ x: 0, y: 0, width: ctx.width, height: ctx.height }, sky);
      const ridge = Array.from({ length: 121 }, (_, at) => ({ x: 4 * at, y: groundAt(4 * at) }));
      g.polygon([...ridge, { x: 480, y: 320 }, { x: 0, y: 320 }], 0x25604a);
      const at = { x: slime.x, y: groundAt(slime.x) - slime.lift };
      g.sprite('slime', at, { origin: 'bottom', scale: 2, tint: slime.tint });
    },
  };
}

export default { scenes: { hills }, actions: { hit: ['Space'], slow: ['KeyS'], next: ['Enter'] } };
