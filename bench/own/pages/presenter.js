/* global document, innerWidth, innerHeight, probe */
// Times the presenter alone, beside bare shaders over the same rectangle of the same canvas.
import { COVER, QUAD } from '../../../src/engine/draw/shader/effect';
import { fitOptions, fitPicture } from '../../../src/engine/core/fit';
import { Library } from '../../../src/engine/assets/library';
import { pipeline } from '../../../src/engine/draw/shader/pipeline';
import { createRandom } from '../../../src/engine/base/random';
import { createTexture } from '../../../src/engine/render/gpu/device';
import { Renderer } from '../../../src/engine/render/gpu/renderer';
import { createRecorder } from '../../../src/engine/render/record/recorder';

const oneTap = pipeline({
  name: 'one-tap',
  textures: { frame: 'sampler2D' },
  vertex: `out vec2 uv; ${COVER.replace('main', 'cover')}
    void main() { cover(); uv = gl_Position.xy * .5 + .5; }`,
  fragment: 'in vec2 uv; void main() { color = texture(frame, uv); }',
  blend: 'none',
});

globalThis.timePresenter = async (mode, rounds) => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const library = new Library([]);
  const renderer = await Renderer.create(canvas, library, {}, {});
  const { gpu, presenter, compositor } = renderer;
  const host = { width: innerWidth, height: innerHeight };
  const native = fitPicture(host, fitOptions({ scale: mode }));
  const screen = { ...host, picture: native.picture };
  const random = createRandom(1);
  const draw = (g) => {
    for (let at = 0; at < 9600; at++) {
      g.rect(
        { x: 4 * (at % 120), y: 4 * Math.floor(at / 120), width: 4, height: 4 },
        random.int(0, 0xffffff),
      );
    }
  };
  renderer.take(createRecorder(library).record([{ scene: { draw } }], native, false));
  renderer.show(screen, 0);

  const [layer] = compositor.compose(renderer.frame, 0);
  const bare = (source) => () => {
    gpu.bind([]);
    presenter.aim(layer.shown, screen, native);
    gpu.draw({ pipeline: oneTap, meshes: QUAD, textures: { frame: [source] } });
  };
  const cases = {
    nearest: bare(layer.surface),
    presenter: () => presenter.show([layer], screen),
    srgbTap: bare(
      createTexture({ width: 480, height: 320, format: 'rgba8unorm-srgb', scaleMode: 'linear' }),
    ),
  };
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = -3; round < rounds; round++) {
    for (const [name, run] of Object.entries(cases)) {
      probe.sync();
      const start = probe.realNow();
      run();
      probe.sync();
      if (round >= 0) times[name].push(probe.realNow() - start);
    }
  }
  renderer.destroy();
  canvas.remove();
  return times;
};
