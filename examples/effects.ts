// Lights, and effects in a chain. Keys 1 to 5 switch them; Space runs a transition.
import { cos, crt, effect, lit, paletteLock, paletteSwap, sin, transition } from '../src/engine';
import type { Context, Draw, Scene, TransitionShape } from '../src/engine';
import { meadow } from './support/shared';

const NAMES = ['lights', 'swap', 'lock', 'ripple', 'crt'] as const;
const SHAPES: TransitionShape[] = ['iris', 'diamonds', 'dissolve', 'wipe', 'fade'];

const ripple = effect({
  name: 'ripple',
  stage: 'filter',
  uniforms: { time: 'float' },
  fragment: 'void main() { color = below(ivec2(3. * sin(viewPosition().y / 9. + time), 0)); }',
});

function night(ctx: Context): Scene {
  const ground = meadow(30);
  const lamp = { x: 300, y: 170, radius: 110, color: 0x8ff0e0 };
  const lights = [lamp, { x: 212, y: 172, radius: 130, color: 0xffc070 }];
  const on = { lights: true, swap: false, lock: false, ripple: false, crt: false };
  const change = { shape: 0, age: 60 };

  function world(g: Draw): void {
    g.tiles(ground);
    g.sprite('hero', { x: 200, y: 164 });
    g.sprite('slime', lamp, { origin: 'center', frame: ctx.tick / 20 });
  }

  return {
    state: { on, change },
    update() {
      for (const name of NAMES) if (ctx.input.pressed(name)) on[name] = !on[name];
      if (ctx.input.pressed('change'))
        Object.assign(change, { shape: (change.shape + 1) % 5, age: 0 });
      change.age++;
      lamp.x = 280 + 90 * cos(ctx.tick / 90);
      lamp.y = 160 + 70 * sin(ctx.tick / 60);
    },
    draw(g) {
      if (on.lights) lit(g, { ambient: 0x303058, lights }, world);
      else world(g);
      if (on.swap) paletteSwap(g, [0x4c9f4c, 0x25604a, 0xa6dc5a], [0xe8642c, 0xb8323f, 0xffe58a]);
      if (on.lock) paletteLock(g, [0x0f380f, 0x306230, 0x8bac0f, 0xcadc9f]);
      if (on.ripple) g.effect(ripple, { time: ctx.tick / 10 });
      NAMES.forEach((name, at) => {
        g.text(
          `${at + 1} ${name}`,
          { x: 6, y: 4 + 13 * at },
          { color: on[name] ? 0xffe58a : 0x9fb0cf, outline: 0 },
        );
      });
      transition(g, SHAPES[change.shape], 1 - Math.abs(change.age - 30) / 30);
      if (on.crt) crt(g);
    },
  };
}

const keys = Object.fromEntries(NAMES.map((name, at) => [name, [`Digit${at + 1}`]]));
export default { scenes: { night }, actions: { ...keys, change: ['Space'] } };
