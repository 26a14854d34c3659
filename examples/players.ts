// Each device that presses jump gets a hero of its own: keyboard, gamepads and touch.
import type { Context, Definition, Device, Point, Scene } from '../src/engine';
import { MOVE } from './support/shared';

function lobby(ctx: Context): Scene {
  const { input } = ctx;
  const heroes: (Point & { device: Device; hop: number })[] = [
    { x: 240, y: 180, device: 'keyboard', hop: 0 },
  ];

  return {
    state: { heroes },
    update() {
      for (const device of ['touch', ...input.pads] as const) {
        const isNew = !heroes.some((hero) => hero.device === device);
        if (isNew && input.from(device).pressed('jump'))
          heroes.push({ x: 240, y: 220, device, hop: 0 });
      }
      for (const hero of heroes) {
        const own = input.from(hero.device);
        const { x, y } = own.vector('left', 'right', 'up', 'down');
        hero.x += 2 * x;
        hero.y += 2 * y;
        if (hero.hop === 1) own.rumble(0.5, 6);
        hero.hop = hero.hop > 0 ? hero.hop - 1 : own.pressed('jump') ? 20 : 0;
      }
    },
    draw(g) {
      for (const { x, y, device, hop } of heroes) {
        g.sprite('hero', { x, y: y - (hop * (20 - hop)) / 4 }, { origin: 'bottom', scale: 2 });
        g.text(
          `${device}: ${input.from(device).prompt('jump')}`,
          { x, y: y + 2 },
          { align: 'center' },
        );
      }
    },
  };
}

export default {
  scenes: { lobby },
  actions: { ...MOVE, jump: ['Space', 'PadA'] },
  touch: [{ dpad: ['left', 'right', 'up', 'down'] }, { button: 'jump', label: 'A' }],
} satisfies Omit<Definition, 'id'>;
