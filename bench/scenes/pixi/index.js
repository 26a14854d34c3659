/* global document */
import {
  Application,
  Assets,
  Container,
  Graphics,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Text,
  Texture,
  TextureStyle,
} from 'pixi.js';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { HEIGHT, TILE, WIDTH, bounce } = world;

async function start(image) {
  TextureStyle.defaultOptions.scaleMode = 'nearest';
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, preference: 'webgl', roundPixels: true });
  document.body.append(app.canvas);
  return { app, texture: image && (await Assets.load(`assets/${image}.png`)) };
}

async function sprites(count) {
  const { app, texture } = await start('dot');
  const things = world
    .movers(count)
    .map((mover) => app.stage.addChild(Object.assign(new Sprite(texture), mover)));
  app.ticker.add(() => {
    for (const thing of things) bounce(thing);
  });
}

async function particles(count) {
  const { app, texture } = await start('dot');
  const things = world.movers(count).map((mover) => Object.assign(new Particle(texture), mover));
  // Only positions are sent on each frame, which is the default.
  app.stage.addChild(new ParticleContainer({ texture, particles: things })).update();
  app.ticker.add(() => {
    for (const thing of things) bounce(thing);
  });
}

/** Pixi has no tile layer. Chunks are made as they come into view, and stay on the GPU. */
async function map(size) {
  const { app, texture } = await start('tiles.16x16');
  const frames = [0, 1, 2, 3, 4, 5].map(
    (at) => new Texture({ source: texture.source, frame: new Rectangle(at * TILE, 0, TILE, TILE) }),
  );
  const SIDE = 8;
  const SPAN = SIDE * TILE;
  function makeChunk(left, top) {
    const chunk = new Container({ isRenderGroup: true });
    for (let layer = 0; layer < 3; layer++)
      for (let row = top; row < top + SIDE; row++)
        for (let column = left; column < left + SIDE; column++) {
          const texture = frames[world.tileOf(layer, column, row)];
          if (texture) chunk.addChild(new Sprite({ texture, x: column * TILE, y: row * TILE }));
        }
    return chunk;
  }
  const chunks = new Map();
  const ground = app.stage.addChild(new Container({ isRenderGroup: true }));
  let tick = 0;
  app.ticker.add(() => {
    const { x, y } = world.scrollAt(tick++, size);
    ground.position.set(-x, -y);
    const seen = new Set();
    for (let row = Math.floor(y / SPAN); row * SPAN < y + HEIGHT; row++)
      for (let column = Math.floor(x / SPAN); column * SPAN < x + WIDTH; column++) {
        const key = row * size + column;
        if (!chunks.has(key)) chunks.set(key, makeChunk(column * SIDE, row * SIDE));
        seen.add(chunks.get(key));
      }
    for (const chunk of [...ground.children]) if (!seen.has(chunk)) ground.removeChild(chunk);
    for (const chunk of seen) if (!chunk.parent) ground.addChild(chunk);
  });
}

async function menu() {
  const { app } = await start();
  world.MENU.forEach((text, index) => {
    const { x, y, width, height } = world.buttonAt(index);
    const children = [
      new Graphics().rect(0, 0, width, height).fill(world.COLORS.button),
      new Text({ text, x: 8, y: 4, style: { fontSize: 16, fill: 0xffffff } }),
    ];
    app.stage.addChild(new Container({ x, y, children, eventMode: 'static' }));
  });
}

/** Pixi has no scale modes, so the page's style does the fitting. */
async function lines() {
  const { app, texture } = await start('lines');
  app.stage.addChild(new Sprite(texture));
  app.canvas.style.cssText =
    'width: 100%; height: 100%; object-fit: contain; image-rendering: pixelated';
}

launch({ sprites, particles, map, menu, lines });
