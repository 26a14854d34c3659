// One world in three views. Walk with the arrows; click in any view to send the slime there.
import { approach, createCamera, follow, viewportStack } from '../src/engine';
import type { Context, Draw, Scene } from '../src/engine';
import { meadow, MOVE, walk } from './support/shared';

function split(ctx: Context): Scene {
  const ground = meadow(40);
  const bounds = { width: 640, height: 640 };
  const hero = { x: 300, y: 320 };
  const slime = { x: 340, y: 300 };
  const goal = { ...slime };
  const cameras = [createCamera(hero), createCamera(slime, { zoom: 2 })];

  const stack = viewportStack(ctx);
  const left = ctx.view({ area: { left: -1, bottom: -1, right: 0, top: 1 }, camera: cameras[0] });
  const right = ctx.view({
    inside: stack.push({ left: 0, bottom: -1, right: 1, top: 1 }),
    camera: cameras[1],
  });
  const minimap = ctx.view({
    inside: stack.push({ x: 152, y: 8, width: 80, height: 80 }),
    camera: { x: 320, y: 320, zoom: 1 / 8 },
  });

  function world(g: Draw): void {
    g.tiles(ground);
    g.sorted(() => {
      g.sprite('hero', hero, { origin: 'bottom' });
      g.sprite('slime', slime, { origin: 'bottom', frame: ctx.tick / 20 });
    });
  }

  return {
    state: { hero, slime, goal, cameras },
    update() {
      const { pointer } = ctx.input;
      const view = [minimap, left, right].find((one) => one.contains(pointer));
      if (pointer.down && view) Object.assign(goal, view.toWorld(pointer));
      walk(ctx, hero);
      slime.x = approach(slime.x, goal.x, 1);
      slime.y = approach(slime.y, goal.y, 1);
      follow(cameras[0], hero, { deadZone: { width: 40, height: 40 }, bounds, view: left });
      follow(cameras[1], slime, { bounds, view: right });
    },
    draw(g) {
      for (const view of [left, right, minimap]) g.view(view, world);
      g.circle(minimap.fromWorld(hero), 2, 0xffab40);
      g.rect({ x: right.rect.x - 1, y: 0, width: 2, height: ctx.height }, 0x120e23);
    },
  };
}

export default { scenes: { split }, actions: MOVE };
