// A platformer on an LDtk level (world.ldtk). Arrows run and Space jumps; planks are one-way.
import { animate, approach, createAnimation, createCamera } from '../src/engine';
import { follow, move, overlaps, pressBuffer } from '../src/engine';
import type { Context, Scene, Solids, TouchControl } from '../src/engine';
import { MOVE } from './support/shared';

const SPEED = 2; // Change me.
const JUMP = 5.4;
const PLANK = 2;

function level(ctx: Context): Scene {
  const map = ctx.assets.map('world#Level_0');
  const solids: Solids = {
    tiles: map.tiles('Ground'),
    kindOf: (value) => (value === PLANK ? 'oneWay' : 'solid'),
  };
  const start = map.objects('Things').find(({ type }) => type === 'Hero')!;
  const hero = {
    x: start.x,
    y: start.y,
    width: 10,
    height: 16,
    vx: 0,
    vy: 0,
    onGround: false,
    flipX: false,
  };
  const animation = createAnimation('hero');
  const camera = createCamera(hero);
  const view = ctx.view({ camera });
  const jump = pressBuffer(6);
  const state = {
    hero,
    animation,
    camera,
    score: 0,
    coins: map.objects().filter(({ type }) => type === 'Coin'),
  };

  return {
    state,
    update() {
      const run = ctx.input.axis('left', 'right');
      hero.vx = approach(hero.vx, SPEED * run, 0.25);
      hero.vy += hero.vy < 0 && !ctx.input.down('jump') ? 0.6 : 0.25;
      jump.update(ctx.input.pressed('jump'));
      if (hero.onGround && jump.take()) hero.vy = -JUMP;
      const contact = move(hero, hero.vx, hero.vy, solids);
      if (contact.x) hero.vx = 0;
      if (contact.y) hero.vy = 0;
      hero.onGround = contact.y > 0;
      if (run) hero.flipX = run < 0;
      animate(ctx, animation, run ? 'walk' : 'idle');

      for (const coin of state.coins)
        if (overlaps(coin, hero)) state.score += Number(coin.properties.worth);
      state.coins = state.coins.filter((coin) => !overlaps(coin, hero));
      follow(camera, hero, { deadZone: { width: 48, height: 96 }, bounds: map, view });
    },
    draw(g) {
      g.view(view, () => {
        g.map('world#Level_0');
        for (const coin of state.coins) g.circle({ x: coin.x + 4, y: coin.y + 4 }, 3, 0xffe58a);
        g.sprite(
          'hero',
          { x: hero.x - 3, y: hero.y },
          { frame: animation.frame, flipX: hero.flipX },
        );
      });
      g.text(`Score ${state.score}`, { x: 22, y: 4 });
    },
  };
}

const touch: TouchControl[] = [{ stick: ['left', 'right', 'up', 'down'] }, { button: 'jump' }];
export default {
  touch,
  scenes: { level },
  actions: { ...MOVE, jump: ['Space', 'ArrowUp', 'PadA'] },
};
