// Shapes, outlines, palettes and tiling. The line and the slice of pie follow the pointer, whose cursor is a sprite.
import { atan2, fillSprite, TAU, type Context, type Scene } from '../src/engine';

const BLUE_HOOD = { from: [0xe8642c, 0xb8323f], to: [0x36b0b0, 0x1e6a80] };
const BOLT = [
  [70, 30],
  [40, 80],
  [58, 80],
  [48, 120],
  [90, 64],
  [68, 64],
  [86, 30],
].map(([x, y]) => ({ x, y }));

function board(ctx: Context): Scene {
  const { pointer } = ctx.input;
  const dial = { x: 240, y: 76 };
  return {
    draw(g) {
      const offset = { x: -ctx.tick / 2, y: 0 };
      fillSprite(ctx, g, 'tiles', { x: 0, y: 240, width: 480, height: 80 }, { offset });
      g.polygon(BOLT, 0xffe58a);
      g.rect({ x: 110, y: 46, width: 70, height: 60 }, 0xf08fc0, { hollow: true, width: 3 });
      const arc = { from: -TAU / 4, to: atan2(pointer.y - dial.y, pointer.x - dial.x) };
      g.circle(dial, 28, 0xa552b5, { arc });
      g.circle(dial, 36, 0xf4f1e4, { arc, hollow: true, width: 4 });
      g.ellipse({ x: 370, y: 76 }, { x: 60, y: 24 }, 0x8ff0e0, { hollow: true });
      g.sprite('hero', { x: 120, y: 176 }, { scale: 4, outline: 0xffffff });
      g.sprite('hero', { x: 296, y: 176 }, { scale: 4, palette: BLUE_HOOD, flipX: true });
      if (pointer.inside) g.line({ x: 240, y: 200 }, pointer, 0xffab40, { width: 5 });
      g.cursor({ sprite: 'slime', tip: { x: 8, y: 8 } });
    },
  };
}

export default { scenes: { board } };
