// A Tiled map (garden.tmx) with a hidden collision layer. The slimes notice you when they can see you.
import { createCamera, createSpatialHash, follow, middleOf, move, raycast } from '../src/engine';
import type { Context, MapObject, Scene } from '../src/engine';
import { MOVE } from './support/shared';

function garden(ctx: Context): Scene {
  const map = ctx.assets.map('garden');
  const tiles = map.tiles('Collision');
  const [start] = map.objects('Start');
  const hero = { x: start.x, y: start.y, width: 10, height: 10 };
  const slimes = createSpatialHash<MapObject>(32);
  slimes.fill(map.objects('Slimes'));
  const camera = createCamera(hero);
  const view = ctx.view({ camera });

  return {
    state: { hero, camera },
    update() {
      const { x, y } = ctx.input.vector('left', 'right', 'up', 'down');
      const around = { x: hero.x - 4, y: hero.y - 4, width: 18, height: 18 };
      move(hero, 1.5 * x, 1.5 * y, { tiles, boxes: slimes.query(around) });
      follow(camera, hero, { bounds: map, view });
    },
    draw(g) {
      g.view(view, () => {
        g.map('garden');
        g.sprite('hero', { x: hero.x - 3, y: hero.y - 6 });
        for (const slime of map.objects('Slimes')) {
          if (raycast(middleOf(slime), middleOf(hero), { tiles })) continue;
          g.text(
            String(slime.properties.says),
            { x: slime.x + 8, y: slime.y - 12 },
            { align: 'center', outline: 0 },
          );
        }
      });
    },
  };
}

export default { scenes: { garden }, actions: MOVE };
