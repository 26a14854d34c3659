// The same slow pan twice. The lower one is smooth: it scrolls by screen pixels. Click to shake.
import { createCamera, follow, shake, sin, type Context, type Scene } from '../src/engine';
import { meadow } from './support/shared';

function pan(ctx: Context): Scene {
  const ground = meadow(60);
  const halves = [false, true].map((smooth) => {
    const camera = { x: 0, y: 0, smooth };
    const area = { left: -1, right: 1, bottom: smooth ? -1 : 0, top: smooth ? 0 : 1 };
    return { camera, view: ctx.view({ area, camera }) };
  });
  const rig = createCamera({ x: 0, y: 0 });

  return {
    update() {
      if (ctx.input.pointer.pressed) shake(rig, 6);
      follow(rig, { x: 0, y: 0 });
      for (const { camera } of halves) {
        camera.x = rig.x + 400 + 60 * sin(ctx.tick / 300);
        camera.y = rig.y - 10;
      }
    },
    draw(g) {
      for (const { camera, view } of halves) {
        g.view(view, () => {
          g.parallax({ x: 0.4, y: 1 }, () => {
            for (let x = -200; x < 600; x += 90) g.circle({ x, y: 10 }, 56, 0x2e2b55);
          });
          g.tiles(ground);
          g.sprite('hero', { x: 400, y: 8 }, { origin: 'bottom' });
        });
        g.text(`smooth: ${camera.smooth}`, { x: 6, y: view.rect.y + 4 });
      }
    },
  };
}

export default { scenes: { pan } };
