// A million tiles cost no more than a screenful. Walk with the arrows; click to dig a pond.
import { createCamera, follow, setTile, type Context, type Scene } from '../src/engine';
import { meadow, MOVE, walk } from './support/shared';

const WATER = 5;

function dig(ctx: Context): Scene {
  const ground = meadow(1024);
  ground.animations[WATER] = [5, 6, 7].map((tile) => ({ tile, duration: 250 }));
  for (let at = 0; at < 24; at++) setTile(ground, 507 + (at % 6), 514 + Math.floor(at / 6), WATER);
  const hero = { x: 8192, y: 8192 };
  const camera = createCamera(hero, { smooth: true });
  const view = ctx.view({ camera });

  return {
    state: { hero, camera },
    update() {
      walk(ctx, hero, 4);
      follow(camera, hero, { ease: 0.08, bounds: { width: 16384, height: 16384 }, view });
      if (!ctx.input.pointer.down) return;
      const { x, y } = view.toWorld(ctx.input.pointer);
      setTile(ground, Math.floor(x / 16), Math.floor(y / 16), WATER, {
        flipX: ctx.random.chance(0.5),
      });
    },
    draw(g) {
      g.view(view, () => {
        g.tiles(ground);
        g.sprite('hero', hero, { origin: 'center' });
      });
    },
  };
}

export default { scenes: { dig }, actions: MOVE };
