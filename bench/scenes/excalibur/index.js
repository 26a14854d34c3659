import * as ex from 'excalibur';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { BOX, HEIGHT, TILE, WIDTH, bounce, turned } = world;

async function start(file, options) {
  const game = new ex.Engine({
    width: WIDTH,
    height: HEIGHT,
    // Plain nearest sampling: `pixelArt` costs more, so only the exactness scene asks for it.
    antialiasing: false,
    snapToPixel: true,
    physics: false,
    backgroundColor: ex.Color.Black,
    suppressConsoleBootMessage: true,
    ...options,
  });
  const image = new ex.ImageSource(`assets/${file}.png`);
  await image.load();
  await game.start();
  return { game, scene: game.currentScene, image };
}

function addActor(game, graphic, options) {
  const actor = new ex.Actor({ anchor: ex.Vector.Zero, ...options });
  actor.graphics.use(graphic);
  game.add(actor);
  return actor;
}

async function sprites(count) {
  const { game, scene, image } = await start('dot');
  const sprite = image.toSprite();
  const things = world.movers(count);
  const actors = things.map(({ x, y }) => addActor(game, sprite, { x, y }));
  scene.onPreUpdate = () =>
    things.forEach((thing, at) => {
      bounce(thing);
      actors[at].pos.setTo(thing.x, thing.y);
    });
}

async function direct(count) {
  const { scene, image } = await start('dot');
  const things = world.movers(count);
  scene.onPreUpdate = () => {
    for (const thing of things) bounce(thing);
  };
  scene.onPostDraw = (context) => {
    for (const { x, y } of things) context.drawImage(image.image, x, y);
  };
}

/** A tile holds a stack of graphics, so one map serves for all three layers. */
async function map(size) {
  const { game, scene, image } = await start('tiles.16x16');
  const grid = { rows: 1, columns: 6, spriteWidth: TILE, spriteHeight: TILE };
  const { sprites } = ex.SpriteSheet.fromImageSource({ image, grid });
  const tiles = new ex.TileMap({ tileWidth: TILE, tileHeight: TILE, rows: size, columns: size });
  for (const tile of tiles.tiles)
    for (let layer = 0; layer < 3; layer++) {
      const sprite = sprites[world.tileOf(layer, tile.x, tile.y)];
      if (sprite) tile.addGraphic(sprite);
    }
  game.add(tiles);
  let tick = 0;
  scene.onPreUpdate = () => {
    const { x, y } = world.scrollAt(tick++, size);
    scene.camera.pos = ex.vec(x + WIDTH / 2, y + HEIGHT / 2);
  };
}

async function directMap(size) {
  const { scene, image } = await start('tiles.16x16');
  const eachTile = world.visibleTiles(size);
  let tick = 0;
  scene.onPostDraw = (context) => {
    const { x, y } = world.scrollAt(tick++, size);
    eachTile(x, y, (frame, left, top) =>
      context.drawImage(image.image, frame * TILE, 0, TILE, TILE, left, top, TILE, TILE),
    );
  };
}

async function boxes(count, isRound) {
  const physics = { sparseHashGrid: { size: 4 * BOX }, bodies: { canSleepByDefault: false } };
  const { game, scene, image } = await start(isRound ? 'disc' : 'box', { physics });
  const { width, height, boxes } = world.boxField(count);
  const sprite = image.toSprite();
  const size = isRound ? { radius: BOX / 2 } : { width: BOX, height: BOX };
  const shape = { ...size, collisionType: ex.CollisionType.Active };
  const actors = boxes.map((box) => {
    const actor = addActor(game, sprite, { x: box.x, y: box.y, ...shape });
    // The arcade solver stops a body, and all would soon stand in heaps.
    actor.onCollisionStart = (self, other, side) => {
      if (side === ex.Side.Left) box.vx = Math.abs(box.vx);
      else if (side === ex.Side.Right) box.vx = -Math.abs(box.vx);
      else box.vy = side === ex.Side.Top ? Math.abs(box.vy) : -Math.abs(box.vy);
    };
    return actor;
  });
  scene.onPreUpdate = () =>
    boxes.forEach((box, at) => {
      const { pos, vel } = actors[at];
      box.vx = turned(box.vx, pos.x, width - BOX);
      box.vy = turned(box.vy, pos.y, height - BOX);
      vel.setTo(60 * box.vx, 60 * box.vy);
    });
}

async function menu() {
  const { game } = await start('dot');
  const color = ex.Color.fromHex(world.COLORS.button.toString(16));
  const font = new ex.Font({ size: 16, color: ex.Color.White });
  world.MENU.forEach((text, index) => {
    const button = new ex.ScreenElement({ ...world.buttonAt(index), color });
    button.addChild(new ex.Label({ text, font, x: 8, y: 4, z: 1 }));
    game.add(button);
  });
}

async function lines() {
  const { game, image } = await start('lines', {
    antialiasing: true,
    snapToPixel: false,
    pixelArt: true,
    // Its pixel-art sampler needs a larger canvas to work in; a fractional ratio would scale twice.
    pixelRatio: 4,
    displayMode: ex.DisplayMode.FitScreen,
  });
  addActor(game, image.toSprite(), { x: 0, y: 0 });
}

const circles = (count) => boxes(count, true);

launch({ sprites, direct, map, directMap, boxes, circles, menu, lines });
