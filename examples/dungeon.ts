// A generated cave: autotiled walls, a field of view, and slimes that follow one distance field. Arrows take a turn.
import { autotile, distanceAt, distanceField, fieldOfView, lineOfSight } from '../src/engine';
import { setTile, stepToward, tileAt, tileLayer } from '../src/engine';
import type { Context, Point, Scene } from '../src/engine';
import { MOVE } from './support/shared';

const WALLS = Array.from({ length: 16 }, (_, at) => at + 1);

function cave(ctx: Context): Scene {
  const tiles = tileLayer({ tileset: 'walls', tileWidth: 16, tileHeight: 16 });
  const grid = { tiles };
  for (let y = 0; y < 20; y++) for (let x = 0; x < 30; x++) setTile(tiles, x, y, WALLS[0]);
  const digger = { x: 15, y: 10 };
  const dug: Point[] = [];
  while (dug.length < 900) {
    setTile(tiles, digger.x, digger.y, 0);
    dug.push({ ...digger });
    const [axis, last] = ctx.random.pick([
      ['x', 28],
      ['y', 18],
    ] as const);
    digger[axis] = Math.max(1, Math.min(last, digger[axis] + ctx.random.pick([-1, 1])));
  }
  autotile(tiles, WALLS, { endless: true });
  const state = {
    hero: dug[0],
    slimes: [dug[40], dug[400], dug[899]],
    seen: fieldOfView(dug[0], 7.5, grid),
  };

  function takeTurn(x: number, y: number): void {
    if (!tileAt(tiles, x, y)) state.hero = { x, y };
    state.seen = fieldOfView(state.hero, 7.5, grid);
    const field = distanceField([state.hero], grid, 12);
    state.slimes = state.slimes.map(
      (slime) => (distanceAt(field, slime) > 1 && stepToward(field, slime)) || slime,
    );
  }
  const pixels = ({ x, y }: Point): Point => ({ x: 16 * x, y: 16 * y });

  return {
    state,
    update() {
      const [left, right, up, down] = Object.keys(MOVE).map((way) =>
        Number(ctx.input.pressed(way)),
      );
      if (left + right + up + down === 1)
        takeTurn(state.hero.x + right - left, state.hero.y + down - up);
    },
    draw(g) {
      g.tiles(tiles);
      g.rect({ x: 0, y: 0, width: 480, height: 320 }, 0, { alpha: 0.6 });
      for (const cell of state.seen)
        g.rect({ ...pixels(cell), width: 16, height: 16 }, 0x504028, { blend: 'add' });
      for (const slime of state.slimes)
        if (lineOfSight(state.hero, slime, grid)) g.sprite('slime', pixels(slime));
      g.sprite('hero', pixels(state.hero));
    },
  };
}

export default { scenes: { cave }, actions: MOVE };
