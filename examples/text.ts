// Wrapping, alignment, runs with icons and motion, an outline and a typewriter, in three scripts. Click to type it again.
import { anchor, layoutText, panel, type Context, type Scene, type Text } from '../src/engine';

const STORY: Text = [
  'Le héros allume sa ',
  { text: 'lanterne', color: 0xffab40, wave: 2 },
  ' ',
  { sprite: 'hero' },
  '. Ο ήρωας ανάβει το ',
  { text: 'φανάρι', color: 0x8ff0e0 },
  ' του. Герой зажигает свой ',
  { text: 'фонарь', color: 0xf08fc0, shake: 1 },
  '. A missing glyph is a box: 灯',
];

function page(ctx: Context): Scene {
  const { height, length } = layoutText(ctx.assets.font(), STORY, 220, ctx.assets);
  const state = { shown: 0 };
  return {
    state,
    update() {
      state.shown = ctx.input.pointer.pressed ? 0 : Math.min(length, state.shown + 1);
    },
    draw(g) {
      const box = anchor(ctx, { width: 240, height: height + 20 });
      const x = ctx.width / 2;
      g.text('Once upon a time', { x, y: 60 }, { align: 'center', scale: 2, outline: 0xb8323f });
      panel(ctx, g, box);
      g.text(STORY, { x, y: box.y + 10 }, { align: 'center', width: 220, reveal: state.shown });
    },
  };
}

export default { scenes: { page } };
