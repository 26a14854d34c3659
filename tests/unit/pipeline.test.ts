import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawState, mesh, pipeline, target } from '../../src/engine';
import { headless } from '../../src/engine/testing';
import { typeErrors } from '../support/type-errors.ts';

const base = { name: 'test', vertex: '', fragment: '' };
const layout = { position: 'float32x2' };
const points = (given = layout) => mesh({ layout: given, vertices: new Float32Array(12) });
const flat = pipeline({
  ...base,
  layouts: [layout],
  uniforms: { tint: 'color', spots: ['vec2', 2] },
});
const textured = pipeline({
  ...base,
  textures: { a: 'sampler2D', b: ['sampler2D', 11] },
  vertexTextures: { c: ['sampler2D', 4] },
});
const indices = mesh({ indices: 'quads' });

test('blocks give the declarations and the slots', () => {
  expect(flat.fragment).toContain('uniform highp vec3 tint;\nuniform highp vec2 spots[2];');
  expect(flat.vertex).toContain('in vec2 position;');
  expect(textured.textures.map(({ name, offset }) => name + offset)).toEqual(['a0', 'b1', 'c12']);
  expect(textured.vertex).not.toContain('sampler2D a');
});

test.each([
  [
    () => drawState({ pipeline: flat, meshes: [points({ position: 'float32x3' })] }),
    /"position" is float32x3 in the mesh and float32x2/,
  ],
  [
    () => drawState({ pipeline: flat, meshes: [points(), points({ uv: 'float32' })] }),
    /layout 1 the attribute "uv"/,
  ],
  [() => drawState({ pipeline: flat, meshes: [indices] }), /"position" is missing in the mesh/],
  [() => drawState({ pipeline: flat, meshes: [] }), /mesh slot 0/],
  [() => drawState({ pipeline: flat, meshes: Array(5).fill(points()) }), /mesh slot 4/],
  [
    () => drawState({ pipeline: textured, meshes: [indices], textures: { a: target() } }),
    /"b" \(slot 1\)/,
  ],
  [
    () => drawState({ pipeline: flat, meshes: [points()], textures: { x: 'hero' } }),
    /Unknown texture "x"/,
  ],
  [
    () => pipeline({ ...base, textures: { a: ['sampler2D', 12], b: 'sampler2D' } }),
    /"b".*fragment slot 12/,
  ],
  [() => pipeline({ ...base, vertexTextures: { a: ['sampler2D', 5] } }), /"a".*vertex slot 4/],
  [() => points().update(), /dynamic: true/],
])('misuse %# is named', (misuse, message) => expect(misuse).toThrow(message));

test.each([
  [{ tnit: 0, spots: [] }, /Unknown uniform "tnit". Did you mean "tint"/],
  [{ tint: 0, spots: [[1, 2, 3]] }, /"spots" needs a vec2/],
  [{ spots: [] }, /"tint" needs a color/],
])('a wrong uniform is named as it is drawn: %j', async (uniforms, message) => {
  const state = drawState({ pipeline: flat, meshes: [points()] });
  const game = await headless({
    id: 'test',
    scenes: { a: () => ({ draw: (g) => g.mesh(state, uniforms) }) },
  });
  expect(game.draw).toThrow(message);
});

test('a wrong name or type fails in tsc', () => {
  expect(
    typeErrors([join(import.meta.dirname, '../fixtures/typed-blocks.ts')], { skipLibCheck: true }),
  ).toEqual([]);
});
