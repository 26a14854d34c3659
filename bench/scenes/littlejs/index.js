// A unit is a pixel here, with y up, so each picture is the others' upside down.
import * as LJS from 'littlejsengine';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { BOX, HEIGHT, TILE, WIDTH, bounce, turned } = world;
const { tile, vec2 } = LJS;

/** `create(size)` may return `{ update, render }`. */
const game = (file, create) => (size) =>
  new Promise((created) => {
    let scene;
    LJS.setCanvasFixedSize(vec2(WIDTH, HEIGHT));
    LJS.setCanvasPixelated(true);
    LJS.glSetAntialias(false);
    LJS.setCameraScale(1);
    LJS.setCameraPos(vec2(WIDTH / 2, HEIGHT / 2));
    function init() {
      scene = create(size);
      created();
    }
    const nothing = () => {};
    const [update, render] = [() => scene?.update?.(), () => scene?.render?.()];
    LJS.engineInit(init, update, nothing, render, nothing, [`assets/${file}.png`]);
  });

/** Sprites are placed by their middles. */
const centerOnDots = () => LJS.setCameraPos(vec2(WIDTH / 2 - 4, HEIGHT / 2 - 4));

function sprites(count) {
  class Dot extends LJS.EngineObject {
    update() {
      this.velocity.x = turned(this.velocity.x, this.pos.x, WIDTH - 8);
      this.velocity.y = turned(this.velocity.y, this.pos.y, HEIGHT - 8);
    }
  }
  centerOnDots();
  const dot = tile(0, 8);
  for (const { x, y, vx, vy } of world.movers(count))
    new Dot(vec2(x, y), vec2(8), dot).velocity = vec2(vx, vy);
}

function direct(count) {
  centerOnDots();
  const [dot, size] = [tile(0, 8), vec2(8)];
  const things = world.movers(count).map((mover) => Object.assign(vec2(), mover));
  return {
    update() {
      for (const thing of things) bounce(thing);
    },
    render() {
      for (const thing of things) LJS.drawTile(thing, size, dot);
    },
  };
}

/** What `drawTile` ends in, which is exported too. */
function lowLevel(count) {
  centerOnDots();
  const things = world.movers(count);
  return {
    update() {
      for (const thing of things) bounce(thing);
    },
    render() {
      LJS.glSetTexture(LJS.textureInfos[0].glTexture);
      for (const { x, y } of things) LJS.glDraw(x, y, 8, 8);
    },
  };
}

function map(size) {
  for (const index of [0, 1, 2]) {
    const layer = new LJS.TileLayer(vec2(), vec2(size), tile(0, TILE), index);
    for (let row = 0; row < size; row++)
      for (let column = 0; column < size; column++) {
        const frame = world.tileOf(index, column, row);
        if (frame >= 0) layer.setData(vec2(column, row), new LJS.TileLayerData(frame));
      }
    layer.redraw();
  }
  // A layer's tile is one unit.
  LJS.setCameraScale(TILE);
  let tick = 0;
  return {
    update() {
      const { x, y } = world.scrollAt(tick++, size);
      LJS.setCameraPos(vec2((x + WIDTH / 2) / TILE, (y + HEIGHT / 2) / TILE));
    },
  };
}

function directMap(size) {
  const frames = [0, 1, 2, 3, 4, 5].map((frame) => tile(frame, TILE));
  const eachTile = world.visibleTiles(size);
  const [at, side] = [vec2(), vec2(TILE)];
  const draw = (frame, x, y) =>
    LJS.drawTile(at.set(x + TILE / 2, y + TILE / 2), side, frames[frame]);
  let tick = 0;
  return {
    render() {
      const { x, y } = world.scrollAt(tick++, size);
      eachTile(x, y, draw);
    },
  };
}

function boxes(count) {
  const { width, height, boxes } = world.boxField(count);
  // Its physics are tuned for things of about one unit, so here a box is one.
  class Box extends LJS.EngineObject {
    update() {
      this.velocity.x = turned(this.velocity.x, this.pos.x, width / BOX - 1);
      this.velocity.y = turned(this.velocity.y, this.pos.y, height / BOX - 1);
    }
  }
  LJS.setCameraScale(BOX);
  LJS.setCameraPos(vec2((WIDTH / BOX - 1) / 2, (HEIGHT / BOX - 1) / 2));
  for (const { x, y, vx, vy } of boxes) {
    const box = new Box(vec2(x / BOX, y / BOX), vec2(1), tile(0, BOX));
    Object.assign(box, { velocity: vec2(vx / BOX, vy / BOX), restitution: 1, friction: 1 });
    box.setCollision(true, true, false);
  }
}

function menu() {
  new LJS.UISystemPlugin();
  const color = new LJS.Color().setHex(`#${world.COLORS.button.toString(16)}`);
  world.MENU.forEach((text, index) => {
    const { y, width, height } = world.buttonAt(index);
    const at = vec2(0, y + (height - HEIGHT) / 2);
    new LJS.UIButton(at, vec2(width, height), text, color).lineWidth = 0;
  });
}

/** Its most even: a canvas four times the size, which the browser then shrinks. */
function lines() {
  LJS.setCanvasPixelRatio(4);
  LJS.setCanvasPixelated(false);
  const size = vec2(WIDTH, HEIGHT);
  return { render: () => LJS.drawTile(size.scale(0.5), size, tile(0, size)) };
}

launch({
  sprites: game('dot', sprites),
  direct: game('dot', direct),
  lowLevel: game('dot', lowLevel),
  map: game('tiles.16x16', map),
  directMap: game('tiles.16x16', directMap),
  boxes: game('box', boxes),
  menu: game('dot', menu),
  lines: game('lines', lines),
});
