import assets from 'virtual:assets';
import {
  button,
  collide,
  createMenu,
  createParticles,
  createSpatialHash,
  setTile,
  tileLayer,
  UI_ACTIONS,
} from '../../../src/engine';
import { startGame } from '../../../src/engine/browser';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { BOX, HEIGHT, TILE, WIDTH, bounce } = world;

function sprites(ctx, count) {
  const things = world.movers(count);
  return {
    state: { things },
    update() {
      for (const thing of things) bounce(thing);
    },
    draw(g) {
      for (const thing of things) g.sprite('dot', thing);
    },
  };
}

/** One in four is plain. */
function styled(ctx, count) {
  const { fill, edge } = world.COLORS;
  const palette = { from: [1, 2, fill, edge], to: [2, 1, edge, fill] };
  const styles = [{}, { outline: edge }, { flash: fill }, { palette }];
  const scene = sprites(ctx, count);
  const draw = (g) =>
    scene.state.things.forEach((thing, at) => g.sprite('dot', thing, styles[at % 4]));
  return { ...scene, draw };
}

/** A pool cannot bounce, so its particles are slow enough to die on the screen, and are replaced. */
function particles(ctx, capacity) {
  const pool = createParticles({ capacity, sprite: 'dot', speed: [0.1, 0.3], life: [30, 150] });
  const random = world.seededRandom();
  const at = { x: 0, y: 0 };
  return {
    update() {
      pool.update();
      while (pool.count < capacity) {
        at.x = 8 + random() * (WIDTH - 16);
        at.y = 8 + random() * (HEIGHT - 16);
        pool.emit(at, 1);
      }
    },
    draw: (g) => g.particles(pool),
  };
}

function map(ctx, size) {
  const layers = [0, 1, 2].map((index) => {
    const layer = tileLayer({ tileset: 'tiles', tileWidth: TILE, tileHeight: TILE });
    for (let row = 0; row < size; row++)
      for (let column = 0; column < size; column++)
        setTile(layer, column, row, world.tileOf(index, column, row) + 1);
    return layer;
  });
  const camera = { x: WIDTH / 2, y: HEIGHT / 2 };
  const view = ctx.view({ camera });
  const drawLayers = (g) => layers.forEach((layer) => g.tiles(layer));
  return {
    update() {
      const { x, y } = world.scrollAt(ctx.tick, size);
      camera.x = x + WIDTH / 2;
      camera.y = y + HEIGHT / 2;
    },
    draw: (g) => g.view(view, drawLayers),
  };
}

/** Parts two boxes along their lesser overlap, and swaps their speeds along it. */
function partBoxes(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  if (Math.abs(dx) > Math.abs(dy)) {
    const push = (Math.sign(dx) * BOX - dx) / 2;
    a.x -= push;
    b.x += push;
    if ((b.vx - a.vx) * dx < 0) [a.vx, b.vx] = [b.vx, a.vx];
  } else {
    const push = (Math.sign(dy) * BOX - dy) / 2;
    a.y -= push;
    b.y += push;
    if ((b.vy - a.vy) * dy < 0) [a.vy, b.vy] = [b.vy, a.vy];
  }
}

function boxes(ctx, count) {
  const { width, height, boxes } = world.boxField(count);
  const bodies = boxes.map(({ x, y, vx, vy }) => ({ x, y, vx, vy, width: BOX, height: BOX }));
  const near = createSpatialHash(2 * BOX);
  return {
    state: { bodies },
    update() {
      for (const body of bodies) bounce(body, width - BOX, height - BOX);
      near.fill(bodies);
      near.pairs(partBoxes);
    },
    draw(g) {
      for (const body of bodies) g.sprite('box', body);
    },
  };
}

/** The same, along the line between two circles. */
function partCircles(a, b) {
  const hit = collide(a, b);
  // Parting another pair may have parted this one.
  if (!hit) return;
  const { normal, depth } = hit;
  const closing = Math.min(0, (a.vx - b.vx) * normal.x + (a.vy - b.vy) * normal.y);
  a.x += (normal.x * depth) / 2;
  a.y += (normal.y * depth) / 2;
  b.x -= (normal.x * depth) / 2;
  b.y -= (normal.y * depth) / 2;
  a.vx -= normal.x * closing;
  a.vy -= normal.y * closing;
  b.vx += normal.x * closing;
  b.vy += normal.y * closing;
}

function circles(ctx, count) {
  const { width, height, boxes } = world.boxField(count);
  const bodies = boxes.map(({ x, y, vx, vy }) => ({ x, y, vx, vy, radius: BOX / 2 }));
  const near = createSpatialHash(2 * BOX);
  return {
    state: { bodies },
    update() {
      for (const body of bodies) bounce(body, width - BOX, height - BOX);
      near.fill(bodies);
      near.pairs(partCircles);
    },
    draw(g) {
      for (const body of bodies) g.sprite('disc', body);
    },
  };
}

const menu = (ctx) =>
  createMenu(
    ctx,
    world.MENU.map((text) => button(text, () => {})),
  );

const lines = () => ({ draw: (g) => g.sprite('lines', { x: 0, y: 0 }) });

const game =
  (scene, scale = 'fractional') =>
  async (size) => {
    globalThis.game = await startGame({
      id: 'bench',
      assets,
      actions: UI_ACTIONS,
      scale,
      scenes: { play: (ctx) => scene(ctx, size) },
    });
  };

launch({
  sprites: game(sprites),
  whole: game(sprites, 'integer'),
  styled: game(styled),
  particles: game(particles),
  map: game(map),
  boxes: game(boxes),
  circles: game(circles),
  menu: game(menu),
  lines: game(lines),
});
