// The slime hums, from where it is: walk away with the arrows, and it fades. Space plays a jingle over the music.
import { createCamera, follow, sin, type Context, type Scene } from '../src/engine';
import { meadow, MOVE, walk } from './support/shared';

function field(ctx: Context): Scene {
  const ground = meadow(100);
  const hero = { x: 800, y: 800 };
  const slime = { x: 900, y: 780 };
  const camera = createCamera(hero);
  const view = ctx.view({ camera });
  const hum = ctx.audio.loop('hum', { at: slime, view, reach: 150 });
  ctx.audio.music('siren', { loopFrom: 0.2 });

  return {
    state: { hero, camera },
    update() {
      walk(ctx, hero, 3);
      follow(camera, hero, { view });
      hum.set({ pitch: 1.5 + 0.2 * sin(ctx.tick / 30) });
      if (ctx.input.pressed('cheer')) ctx.audio.jingle('coin');
    },
    draw(g) {
      g.view(view, () => {
        g.tiles(ground);
        g.sprite('slime', slime, { origin: 'center', frame: ctx.tick / 10 });
        g.sprite('hero', hero, { origin: 'center' });
      });
    },
  };
}

export default { scenes: { field }, actions: { ...MOVE, cheer: ['Space'] } };
