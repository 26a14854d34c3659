/** The screens before and after play. */
import type { Context, Scene } from '../engine';
import { config } from './config';

/** So that a last, frantic click does not skip the screen. */
const PATIENCE = 20;

function card(ctx: Context, heading: string, line: string): Scene {
  const opened = ctx.tick;
  return {
    update() {
      const ready = opened === 0 || ctx.tick - opened > PATIENCE;
      if (ready && ctx.input.pressed('start')) ctx.go('play');
    },
    draw(g) {
      const x = ctx.width / 2;
      g.text(heading, { x, y: 70 }, { align: 'center', scale: 3, color: 0xffab40 });
      g.sprite('hero', { x, y: 150 }, { origin: 'center', scale: 3 });
      g.text(line, { x, y: 200 }, { align: 'center', color: 0x9fb0cf });
      g.text('Press Space, click or tap', { x, y: 240 }, { align: 'center' });
    },
  };
}

export function title(ctx: Context): Scene {
  return card(ctx, config.title, 'Walk with the arrows or WASD, or hold the pointer where to go.');
}

export function gameOver(ctx: Context, { score }: { score: number }): Scene {
  return card(ctx, 'The light is out', `You burnt ${score} slimes.`);
}
