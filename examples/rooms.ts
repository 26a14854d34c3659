// Two Tiled maps in a .world file. Their slopes are from the collision editor. Walk off the right edge.
import { move, roomBeyond, type Context, type MapKey, type Scene } from '../src/engine';
import { MOVE } from './support/shared';

const START = { key: 'hills/west' as MapKey, x: 60, y: 200 };

function room(ctx: Context, { key, x, y } = START): Scene {
  const rooms = ctx.assets.rooms('hills/hills');
  const tiles = ctx.assets.map(key).tiles('Ground');
  const hero = { x, y, width: 10, height: 16 };
  return {
    state: { hero },
    update() {
      move(hero, 2 * ctx.input.axis('left', 'right'), 3, { tiles });
      const next = roomBeyond(rooms, key, hero);
      if (next) ctx.go('room', next);
    },
    draw(g) {
      g.map(key);
      g.sprite('hero', { x: hero.x - 3, y: hero.y });
      for (const one of rooms) {
        const box = {
          x: 24 + one.x / 16,
          y: 8 + one.y / 16,
          width: one.width / 16 - 1,
          height: one.height / 16 - 1,
        };
        g.rect(box, one.key === key ? 0xffab40 : 0x46477a);
      }
    },
  };
}

export default { scenes: { room }, actions: MOVE };
