// A scene of plain Pixi objects, with a filter from pixi-filters, between two engine calls.
import { OutlineFilter } from 'pixi-filters/outline';
import { Container, Graphics, Sprite } from 'pixi.js';
import type { Context, Scene } from '../src/engine';

function wheel(ctx: Context): Scene {
  const layer = ctx.pixi(({ texture }) => {
    const all = new Container({
      x: 240,
      y: 160,
      filters: [new OutlineFilter({ color: 0xffe58a })],
    });
    all.addChild(new Graphics().star(0, 0, 6, 70, 40).fill(0xa552b5));
    for (let seat = 0; seat < 6; seat++) {
      const arm = all.addChild(new Container({ angle: 60 * seat }));
      arm.addChild(new Sprite({ texture: texture('slime', seat), x: -16, y: -100, scale: 2 }));
    }
    return all;
  });

  return {
    draw(g) {
      g.rect({ x: 236, y: 160, width: 8, height: 160 }, 0x46477a);
      g.pixi(layer, (all) => (all.angle = ctx.tick / 2));
      g.sprite('hero', { x: 240, y: 160 }, { origin: 'center', scale: 2 });
    },
  };
}

export default { scenes: { wheel } };
