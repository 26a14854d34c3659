/* global document */
import {
  AnimatedSprite,
  Application,
  Assets,
  BitmapText,
  Container,
  Particle,
  ParticleContainer,
} from 'pixi.js';
import { Rectangle, Sprite, Texture, TextureStyle } from 'pixi.js';
import {
  ACTOR,
  actors,
  CELLS,
  frameAt,
  FRAMES,
  hudAt,
  SIZE,
  SPARKS,
  walk,
} from '../common/game.js';
import { HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

const cut = ({ source }, side, at) =>
  new Texture({ source, frame: new Rectangle(at * side, 0, side, side) });

async function main() {
  TextureStyle.defaultOptions.scaleMode = 'nearest';
  const app = new Application();
  const loading = ['tiles.16x16', 'actor.12x12', 'spark'].map((name) =>
    Assets.load(`assets/${name}.png`),
  );
  await app.init({ width: WIDTH, height: HEIGHT, preference: 'webgl', roundPixels: true });
  document.body.append(app.canvas);
  const [sheet, strip, spark] = await Promise.all(loading);
  const tiles = [0, 1, 2, 3, 4, 5].map((at) => cut(sheet, TILE, at));
  const world = app.stage.addChild(new Container({ isRenderGroup: true }));
  const ground = world.addChild(new Container({ isRenderGroup: true }));
  for (const layer of [0, 1, 2])
    for (const row of CELLS)
      for (const column of CELLS) {
        const texture = tiles[frameAt(layer, column, row)];
        if (texture) ground.addChild(new Sprite({ texture, x: column * TILE, y: row * TILE }));
      }
  const textures = FRAMES.map((at) => cut(strip, ACTOR, at));
  const crowd = world.addChild(new Container({ sortableChildren: true }));
  for (const actor of actors()) {
    const sprite = new AnimatedSprite({ textures, animationSpeed: 1 / 8, autoPlay: true });
    crowd.addChild(Object.assign(sprite, actor));
  }
  const particles = Array.from({ length: SPARKS.rate * SPARKS.life }, () =>
    Object.assign(new Particle(spark), { vx: 0, vy: 0 }),
  );
  world.addChild(new ParticleContainer({ texture: spark, particles })).update();
  const hud = app.stage.addChild(
    new BitmapText({ x: 4, y: 4, style: { fontSize: 12, fill: 0xffffff } }),
  );

  let tick = 0;
  app.ticker.add(() => {
    const { x, y } = scrollAt(tick++, SIZE);
    world.position.set(-x, -y);
    for (const actor of crowd.children) {
      walk(actor);
      actor.zIndex = actor.y;
    }
    particles.forEach((one, at) => {
      one.x += one.vx;
      one.y += one.vy;
      if (Math.floor(at / SPARKS.rate) !== tick % SPARKS.life) return;
      const angle = 2 * Math.PI * Math.random();
      Object.assign(one, {
        x: x + WIDTH / 2,
        y: y + HEIGHT / 2,
        vx: SPARKS.speed * Math.cos(angle),
        vy: SPARKS.speed * Math.sin(angle),
      });
    });
    hud.text = hudAt(tick);
    globalThis.ready = true;
  });
}

main();
