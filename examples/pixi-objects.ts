// A scene of plain Pixi objects, with a filter from pixi-filters, between two engine calls. The button is from @pixi/ui, and turns the wheel back.
import { FancyButton } from '@pixi/ui';
import { OutlineFilter } from 'pixi-filters/outline';
import { BitmapText, Container, Graphics, Sprite } from 'pixi.js';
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
  const controls = ctx.pixi(({ font, send }) => {
    const defaultView = new Graphics().rect(0, 0, 80, 24).fill(0x1e6a80);
    const button = new FancyButton({ defaultView });
    button.addChild(new BitmapText({ text: 'Turn back', style: font(), x: 16, y: 6 }));
    button.position.set(20, 276);
    button.onPress.connect(() => send('turn'));
    return button;
  });
  const state = { angle: 0, way: 1 };

  return {
    state,
    update() {
      if (ctx.input.sent.includes('turn')) state.way *= -1;
      state.angle += state.way / 2;
    },
    draw(g) {
      g.rect({ x: 236, y: 160, width: 8, height: 160 }, 0x46477a);
      g.pixi(layer, (all) => (all.angle = state.angle));
      g.pixi(controls);
      g.sprite('hero', { x: 240, y: 160 }, { origin: 'center', scale: 2 });
    },
  };
}

export default { scenes: { wheel } };
