import * as ex from 'excalibur';
import { ACTOR, actors, frameAt, FRAMES, hudAt, SIZE, SPARKS } from '../common/game.js';
import { HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

const sheetOf = (image, columns, side) =>
  ex.SpriteSheet.fromImageSource({
    image,
    grid: { rows: 1, columns, spriteWidth: side, spriteHeight: side },
  });

async function main() {
  const game = new ex.Engine({
    width: WIDTH,
    height: HEIGHT,
    antialiasing: false,
    snapToPixel: true,
    physics: { bodies: { canSleepByDefault: false } },
    suppressConsoleBootMessage: true,
  });
  const images = ['tiles.16x16', 'actor.12x12', 'spark'].map(
    (name) => new ex.ImageSource(`assets/${name}.png`),
  );
  await Promise.all(images.map((image) => image.load()));
  await game.start();
  const { sprites } = sheetOf(images[0], 6, TILE);
  const map = new ex.TileMap({ tileWidth: TILE, tileHeight: TILE, rows: SIZE, columns: SIZE });
  for (const tile of map.tiles) {
    const frames = [0, 1, 2].map((layer) => frameAt(layer, tile.x, tile.y));
    for (const frame of frames) if (frame >= 0) tile.addGraphic(sprites[frame]);
    tile.isSolid = frames[2] >= 0;
  }
  game.add(map);
  const walk = ex.Animation.fromSpriteSheet(sheetOf(images[1], 4, ACTOR), FRAMES, 8000 / 60);
  // A group does not collide with itself.
  const collisionGroup = ex.CollisionGroupManager.create('actors');
  const body = {
    width: ACTOR,
    height: ACTOR,
    anchor: ex.Vector.Zero,
    collisionType: ex.CollisionType.Active,
  };
  for (const { x, y, vx, vy } of actors()) {
    const actor = new ex.Actor({ x, y, ...body, collisionGroup });
    const way = ex.vec(60 * vx, 60 * vy);
    actor.graphics.use(walk);
    actor.onPostCollisionResolve = (self, other, side) => {
      if (side === ex.Side.Left || side === ex.Side.Right)
        way.x = Math.abs(way.x) * (side === ex.Side.Left ? 1 : -1);
      else way.y = Math.abs(way.y) * (side === ex.Side.Top ? 1 : -1);
    };
    actor.onPreUpdate = () => {
      actor.vel.setTo(way.x, way.y);
      actor.z = actor.pos.y;
    };
    game.add(actor);
  }
  const [speed, life] = [60 * SPARKS.speed, (1000 * SPARKS.life) / 60];
  const particle = {
    minSpeed: speed,
    maxSpeed: speed,
    minAngle: 0,
    maxAngle: 2 * Math.PI,
    life,
    z: 1e4,
  };
  const sparks = new ex.ParticleEmitter({
    isEmitting: false,
    particle: { ...particle, graphic: images[2].toSprite() },
  });
  const font = new ex.Font({ size: 12, color: ex.Color.White });
  const hud = new ex.Label({ x: 4, y: 4, z: 2e4, font, coordPlane: ex.CoordPlane.Screen });
  game.add(sparks);
  game.add(hud);

  let tick = 0;
  game.currentScene.onPreUpdate = () => {
    const { x, y } = scrollAt(tick++, SIZE);
    sparks.pos = ex.vec(x + WIDTH / 2, y + HEIGHT / 2);
    game.currentScene.camera.pos = sparks.pos.clone();
    sparks.emitParticles(SPARKS.rate);
    hud.text = hudAt(tick);
    globalThis.ready = true;
  };
}

main();
