import assets from 'virtual:assets';
import { createParticles, move, setTile, tileLayer } from '../../../src/engine';
import { startGame } from '../../../src/engine/browser';
import { ACTOR, actors, CELLS, frameAt, hudAt, SIZE, SPARKS } from '../common/game.js';
import { COLORS, HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

function play(ctx) {
  const layers = [0, 1, 2].map((index) => {
    const layer = tileLayer({ tileset: 'tiles', tileWidth: TILE, tileHeight: TILE });
    for (const row of CELLS)
      for (const column of CELLS) setTile(layer, column, row, frameAt(index, column, row) + 1);
    return layer;
  });
  const walls = { tiles: layers[2] };
  const crowd = actors().map(({ x, y, vx, vy }) => ({ x, y, vx, vy, width: ACTOR, height: ACTOR }));
  const { rate, life, speed } = SPARKS;
  const sparks = createParticles({
    size: 2,
    colors: [COLORS.spark],
    life: [life, life],
    speed: [speed, speed],
  });
  const camera = { x: 0, y: 0 };
  const view = ctx.view({ camera });
  return {
    state: { crowd, camera },
    update() {
      const { x, y } = scrollAt(ctx.tick, SIZE);
      camera.x = x + WIDTH / 2;
      camera.y = y + HEIGHT / 2;
      for (const actor of crowd) {
        const contact = move(actor, actor.vx, actor.vy, walls);
        if (contact.x) actor.vx *= -1;
        if (contact.y) actor.vy *= -1;
      }
      sparks.emit(camera, rate);
      sparks.update();
    },
    draw(g) {
      g.view(view, () => {
        for (const layer of layers) g.tiles(layer);
        g.sorted(() => {
          for (const actor of crowd) g.sprite('actor', actor, { frame: ctx.tick / 8 });
        });
        g.particles(sparks);
      });
      g.text(hudAt(ctx.tick), { x: 4, y: 4 });
    },
  };
}

await startGame({ id: 'bench', assets, scenes: { play } });
globalThis.ready = true;
