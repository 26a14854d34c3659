import kaplay from 'kaplay';
import { ACTOR, actors, CELLS, frameAt, hudAt, SIZE, SPARKS } from '../common/game.js';
import { HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

const k = kaplay({ width: WIDTH, height: HEIGHT, crisp: true, global: false, debug: false });
k.loadSprite('tiles', 'assets/tiles.16x16.png', { sliceX: 6 });
k.loadSprite('actor', 'assets/actor.12x12.png', {
  sliceX: 4,
  anims: { walk: { from: 0, to: 3, loop: true, speed: 7.5 } },
});
k.loadSprite('spark', 'assets/spark.png');

k.onLoad(() => {
  const tile = (frame) => () => [
    k.sprite('tiles', { frame }),
    k.offscreen({ hide: true, distance: 2 * TILE }),
    ...(frame < 4
      ? []
      : [k.area({ collisionIgnore: ['wall'] }), k.body({ isStatic: true }), 'wall']),
  ];
  const tiles = Object.fromEntries([0, 1, 2, 3, 4, 5].map((frame) => [frame, tile(frame)]));
  for (const layer of [0, 1, 2]) {
    const rows = CELLS.map((row) =>
      CELLS.map((column) => '012345'[frameAt(layer, column, row)] ?? ' ').join(''),
    );
    k.addLevel(rows, { tileWidth: TILE, tileHeight: TILE, tiles });
  }
  for (const { x, y, vx, vy } of actors()) {
    const area = k.area({ shape: new k.Rect(k.vec2(), ACTOR, ACTOR), collisionIgnore: ['actor'] });
    const actor = k.add([
      k.sprite('actor', { anim: 'walk' }),
      k.pos(x, y),
      k.z(y),
      area,
      k.body(),
      'actor',
      { vx, vy },
    ]);
    actor.onPhysicsResolve(({ displacement }) => {
      if (displacement.x) actor.vx = Math.sign(displacement.x) * Math.abs(vx);
      if (displacement.y) actor.vy = Math.sign(displacement.y) * Math.abs(vy);
    });
    actor.onUpdate(() => {
      actor.moveBy(actor.vx, actor.vy);
      actor.z = actor.pos.y;
    });
  }
  const { tex: texture, frames: quads } = k.getSprite('spark').data;
  const [speed, life] = [60 * SPARKS.speed, SPARKS.life / 60];
  const look = { max: 1000, speed: [speed, speed], lifeTime: [life, life], texture, quads };
  const sparks = k.add([k.pos(), k.z(1e4), k.particles(look, { direction: 0, spread: 180 })]);
  const hud = k.add([k.text('', { size: 12 }), k.pos(4, 4), k.z(2e4), k.fixed()]);

  let tick = 0;
  k.onUpdate(() => {
    const { x, y } = scrollAt(tick++, SIZE);
    sparks.pos = k.vec2(x + WIDTH / 2, y + HEIGHT / 2);
    k.setCamPos(sparks.pos);
    sparks.emit(SPARKS.rate);
    hud.text = hudAt(tick);
    globalThis.ready = true;
  });
});
