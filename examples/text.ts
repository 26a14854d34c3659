// Wrapping, alignment, colour spans, outline and a typewriter, in three scripts.
import { anchor, layoutText, panel, type Context, type Scene, type Text } from '../src/engine';

const STORY: Text = [
  'Le héros allume sa ',
  { text: 'lanterne', color: 0xffab40 },
  '. Ο ήρωας ανάβει το ',
  { text: 'φανάρι', color: 0x8ff0e0 },
  ' του. Герой зажигает свой ',
  { text: 'фонарь', color: 0xf08fc0 },
  '. A missing glyph is a box: 灯',
];

function page(ctx: Context): Scene {
  const { height, length } = layoutText(ctx.assets.font(), STORY, 220);
  return {
    draw(g) {
      const box = anchor(ctx, { width: 240, height: height + 20 });
      const x = ctx.width / 2;
      g.text('Once upon a time', { x, y: 60 }, { align: 'center', scale: 2, outline: 0xb8323f });
      panel(ctx, g, box);
      g.text(
        STORY,
        { x, y: box.y + 10 },
        { align: 'center', width: 220, reveal: ctx.tick % (length + 180) },
      );
    },
  };
}

export default { scenes: { page } };
