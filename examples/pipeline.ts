// A pipeline of your own: a flag from a static mesh, a dynamic one and the shared quad indices. Hold the pointer down to calm the wind.
import { drawState, mesh, pipeline, sin, target, type Context, type Scene } from '../src/engine';

const STRIPS = 48;
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

const cloth = pipeline({
  name: 'cloth',
  layouts: [{ corner: 'float32x2' }, { lift: 'float32' }],
  uniforms: { size: 'vec2', shadow: 'color' },
  textures: { image: 'sampler2D' },
  vertex: `
    out vec2 uv;
    out float shade;
    void main() {
      uv = corner;
      shade = step(4., lift);
      gl_Position = project(corner * size + vec2(0, round(lift)));
    }`,
  fragment: `
    in vec2 uv;
    in float shade;
    void main() { color = texture(image, uv) * vec4(mix(vec3(1), shadow, shade), 1); }`,
});

function flag(ctx: Context): Scene {
  const corners = Array.from({ length: STRIPS }, (_, strip) =>
    CORNERS.map(([x, y]) => [(strip + x) / STRIPS, y]),
  );
  const lifts = new Float32Array(4 * STRIPS);
  const shape = mesh({
    layout: { corner: 'float32x2' },
    vertices: new Float32Array(corners.flat(2)),
    indices: 'quads',
  });
  const wave = mesh({ layout: { lift: 'float32' }, vertices: lifts, dynamic: true });
  const print = target({ width: 48, height: 32 });
  const state = drawState({ pipeline: cloth, meshes: [shape, wave], textures: { image: print } });

  return {
    update() {
      const wind = ctx.input.pointer.down ? 0 : 0.2;
      for (let strip = 0; strip < STRIPS; strip++) {
        lifts.fill(wind * strip * sin(strip / 5 - ctx.tick / 12), 4 * strip, 4 * strip + 4);
      }
      wave.update();
    },
    draw(g) {
      g.pass({ targets: [print], clear: 0x36b0b0 }, () => g.sprite('hero', { x: 16, y: 8 }));
      g.rect({ x: 140, y: 70, width: 4, height: 250 }, 0x9fb0cf);
      g.mesh(state, { size: [192, 128], shadow: 0xb0b0d0 }, { at: { x: 144, y: 80 } });
    },
  };
}

export default { scenes: { flag } };
