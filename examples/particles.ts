// Thirty thousand particles in one draw call. Click for more.
import { createParticles, TAU, type Context, type Scene } from '../src/engine';

function fountain(ctx: Context): Scene {
  const sparks = createParticles({
    capacity: 40_000,
    colors: [0xf4f1e4, 0xffe58a, 0xffab40, 0xe8642c, 0xb8323f, 0x6e1f45],
    angle: [0.69 * TAU, 0.81 * TAU],
    speed: [2, 5],
    life: [60, 180],
    gravity: 0.05,
  });
  const slimes = createParticles({ sprite: 'slime', drag: 0.04, speed: [1, 5], life: [40, 60] });

  return {
    update() {
      sparks.emit({ x: ctx.width / 2, y: ctx.height - 20 }, 250);
      if (ctx.input.pointer.pressed) slimes.emit(ctx.input.pointer, 30);
      sparks.update();
      slimes.update();
    },
    draw(g) {
      g.particles(sparks);
      g.particles(slimes);
      g.text(`${sparks.count} particles`, { x: 6, y: 4 });
    },
  };
}

export default { scenes: { fountain } };
