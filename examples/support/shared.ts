/** What several examples need but none is about. */
import {
  createRandom,
  setTile,
  tileLayer,
  type Bindings,
  type Context,
  type Point,
  type TileLayer,
} from '../../src/engine';

export const MOVE: Bindings = {
  left: ['ArrowLeft', 'KeyA', 'PadLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight'],
  up: ['ArrowUp', 'KeyW', 'PadUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown'],
};

export function walk(ctx: Context, who: Point, speed = 1.5): void {
  const { x, y } = ctx.input.vector('left', 'right', 'up', 'down');
  who.x += speed * x;
  who.y += speed * y;
}

/** A square of grass, paving and stones, this many tiles across. */
export function meadow(size: number): TileLayer {
  const ground = tileLayer({ tileset: 'tiles', tileWidth: 16, tileHeight: 16 });
  const random = createRandom(1);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const paved = row % 10 < 2 || column % 12 < 2;
      setTile(ground, column, row, paved ? 3 : random.pick([1, 1, 1, 1, 1, 1, 1, 2, 2, 8]));
    }
  }
  return ground;
}
