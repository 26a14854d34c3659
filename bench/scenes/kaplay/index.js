import kaplay from 'kaplay';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { BOX, HEIGHT, TILE, WIDTH, bounce, turned } = world;

const game = (create, options) => async (size) => {
  const k = kaplay({
    width: WIDTH,
    height: HEIGHT,
    background: [0, 0, 0],
    crisp: true,
    global: false,
    debug: false,
    ...options,
  });
  for (const key of ['dot', 'box', 'lines']) k.loadSprite(key, `assets/${key}.png`);
  k.loadSprite('tiles', 'assets/tiles.16x16.png', { sliceX: 6 });
  await new Promise((loaded) => k.onLoad(loaded));
  create(k, size);
};

function sprites(k, count) {
  const things = world.movers(count);
  const objects = things.map(({ x, y }) => k.add([k.sprite('dot'), k.pos(x, y)]));
  k.onUpdate(() =>
    things.forEach((thing, at) => {
      bounce(thing);
      const { pos } = objects[at];
      pos.x = thing.x;
      pos.y = thing.y;
    }),
  );
}

function direct(k, count) {
  const sprite = k.getSprite('dot').data;
  const things = world.movers(count).map((mover) => Object.assign(k.vec2(), mover));
  k.onUpdate(() => {
    for (const thing of things) bounce(thing);
  });
  k.onDraw(() => {
    for (const pos of things) k.drawSprite({ sprite, pos });
  });
}

function map(k, size) {
  const cells = Array.from({ length: size }, (_, at) => at);
  const tile = (frame) => () => [
    k.sprite('tiles', { frame }),
    k.offscreen({ hide: true, distance: 2 * TILE }),
  ];
  const tiles = Object.fromEntries([0, 1, 2, 3, 4, 5].map((frame) => [frame, tile(frame)]));
  for (const layer of [0, 1, 2]) {
    const symbol = (column, row) => '012345'[world.tileOf(layer, column, row)] ?? ' ';
    const rows = cells.map((row) => cells.map((column) => symbol(column, row)).join(''));
    k.addLevel(rows, { tileWidth: TILE, tileHeight: TILE, tiles });
  }
  let tick = 0;
  k.onUpdate(() => {
    const { x, y } = world.scrollAt(tick++, size);
    k.setCamPos(x + WIDTH / 2, y + HEIGHT / 2);
  });
}

function directMap(k, size) {
  const sprite = k.getSprite('tiles').data;
  const eachTile = world.visibleTiles(size);
  let tick = 0;
  k.onDraw(() => {
    const { x, y } = world.scrollAt(tick++, size);
    eachTile(x, y, (frame, left, top) => k.drawSprite({ sprite, frame, pos: k.vec2(left, top) }));
  });
}

function boxes(k, count) {
  const { width, height, boxes } = world.boxField(count);
  const objects = boxes.map((box) => {
    const object = k.add([k.sprite('box'), k.pos(box.x, box.y), k.area(), k.body()]);
    // Bodies are only pushed apart, and all would soon stand in heaps.
    object.onPhysicsResolve(({ displacement }) => {
      if (displacement.x) box.vx = Math.sign(displacement.x) * Math.abs(box.vx);
      if (displacement.y) box.vy = Math.sign(displacement.y) * Math.abs(box.vy);
    });
    return object;
  });
  k.onUpdate(() =>
    boxes.forEach((box, at) => {
      const { pos } = objects[at];
      pos.x += box.vx = turned(box.vx, pos.x, width - BOX);
      pos.y += box.vy = turned(box.vy, pos.y, height - BOX);
    }),
  );
}

function menu(k) {
  const color = k.Color.fromHex(world.COLORS.button);
  world.MENU.forEach((text, index) => {
    const { x, y, width, height } = world.buttonAt(index);
    const button = k.add([k.rect(width, height), k.pos(x, y), k.color(color), k.area()]);
    button.add([k.text(text, { size: 16 }), k.pos(8, 4)]);
  });
}

/** Its own `letterbox` scales twice at a fractional pixel ratio, so the page's style does better. */
function lines(k) {
  k.add([k.sprite('lines')]);
  Object.assign(k.canvas.style, { width: '100%', height: '100%', objectFit: 'contain' });
}

launch({
  sprites: game(sprites),
  direct: game(direct),
  map: game(map),
  directMap: game(directMap),
  boxes: game(boxes, { hashGridSize: 4 * BOX }),
  menu: game(menu),
  lines: game(lines),
});
