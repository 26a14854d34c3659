// A unit is a tile here, with y up, so the picture is the others' upside down.
import * as LJS from 'littlejsengine';
import { ACTOR, actors, CELLS, frameAt, hudAt, SIZE, SPARKS } from '../common/game.js';
import { HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

const { tile, vec2, WHITE } = LJS;
let tick = 0;
let sparks;
let frames;

class Actor extends LJS.EngineObject {
  update() {
    this.tileInfo = frames[(tick >> 3) % 4];
    this.renderOrder = SIZE + 3 - this.pos.y;
  }
}

function init() {
  for (const index of [0, 1, 2]) {
    const Layer = index === 2 ? LJS.TileCollisionLayer : LJS.TileLayer;
    const layer = new Layer(vec2(), vec2(SIZE), tile(0, TILE), index);
    for (const row of CELLS)
      for (const column of CELLS) {
        const frame = frameAt(index, column, row);
        if (frame < 0) continue;
        layer.setData(vec2(column, row), new LJS.TileLayerData(frame));
        layer.setCollisionData?.(vec2(column, row), 1);
      }
    layer.redraw();
  }
  frames = [0, 1, 2, 3].map((frame) => tile(frame, ACTOR, 1));
  for (const { x, y, vx, vy } of actors()) {
    const actor = new Actor(
      vec2(x + ACTOR / 2, y + ACTOR / 2).scale(1 / TILE),
      vec2(ACTOR / TILE),
      frames[0],
    );
    Object.assign(actor, { velocity: vec2(vx / TILE, vy / TILE), restitution: 1, friction: 1 });
    actor.setCollision(false, false, true);
  }
  sparks = new LJS.ParticleEmitter(
    vec2(),
    0,
    0,
    0,
    60 * SPARKS.rate,
    Math.PI,
    tile(0, 2, 2),
    WHITE,
    WHITE,
    WHITE,
    WHITE,
  );
  const [size, speed] = [2 / TILE, SPARKS.speed / TILE];
  const even = { angleSpeed: 0, particleConeAngle: 0, fadeRate: 0, randomness: 0 };
  Object.assign(sparks, {
    ...even,
    particleTime: SPARKS.life / 60,
    sizeStart: size,
    sizeEnd: size,
    speed,
    renderOrder: 1e4,
  });
}

function update() {
  const { x, y } = scrollAt(tick++, SIZE);
  sparks.pos = vec2((x + WIDTH / 2) / TILE, (y + HEIGHT / 2) / TILE);
  LJS.setCameraPos(sparks.pos);
  globalThis.ready = true;
}

const drawHud = () => LJS.drawTextScreen(hudAt(tick), vec2(4, 10), 12, WHITE, 0, WHITE, 'left');
const nothing = () => {};

LJS.setCanvasFixedSize(vec2(WIDTH, HEIGHT));
LJS.setCanvasPixelated(true);
LJS.glSetAntialias(false);
LJS.setCameraScale(TILE);
const images = ['tiles.16x16', 'actor.12x12', 'spark'].map((name) => `assets/${name}.png`);
LJS.engineInit(init, update, nothing, nothing, drawHud, images);
