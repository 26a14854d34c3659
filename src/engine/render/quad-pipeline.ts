/** The pipeline that draws quads, in a variant for each set of features, so none pays for the rest. */
import { pipeline, type Pipeline } from '../core/pipeline';
import type { UniformBlock } from '../core/uniforms';
import { PARTICLE_UNIFORMS, PARTICLE_VERTEX } from './particle-draw';
import { MOVING_LAYOUTS, STILL_LAYOUTS } from './quads';

/** Bits of a variant. `PAINTED` is for solid quads, flashes and adding. */
export const MOVING = 1;
export const NORMALS = 2;
export const MULTIPLY = 4;
export const PAINTED = 8;
export const PARTICLES = 16;

const vertex = (features: number): string => `
out vec2 uv;
flat out vec4 paint;
void main() {
  uv = texel / pageSize;
  paint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = project(position${features & MOVING ? ' + floor(motion * pfTarget.z + .5)' : ''});
}`;

// Adding is normal blending with no alpha, which also holds on a transparent layer.
const PAINT = `
  if (uv.x > 2.) color = paint;
  color = vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a * cover);`;

// The way that the texels run across the screen turns the normal with a flipped or rotated quad.
const NORMAL = `
  vec2 across = dFdx(uv) * pageSize, down = dFdy(uv) * pageSize;
  vec3 facing = vec3(0, 0, 1);
  vec4 stored = texture(normals, uv);
  if (stored.a > 0. && uv.x <= 2.) {
    facing = stored.rgb / stored.a * 2. - 1.;
    vec2 along = vec2(facing.x, -facing.y);
    facing.xy = vec2(dot(along, normalize(across)), -dot(along, normalize(down)));
  }
  normal = vec4(facing * .5 + .5, 1) * color.a;`;

const fragment = (features: number): string => `
in vec2 uv;
flat in vec4 paint;
void main() {
  color = texture(page, uv) * paint;
  ${features & PAINTED ? PAINT : ''}
  ${features & NORMALS ? NORMAL : ''}
}`;

export function quadPipeline(features: number): Pipeline {
  const pooled = (features & PARTICLES) > 0;
  return pipeline({
    name: 'quads',
    layouts: pooled ? [] : features & MOVING ? MOVING_LAYOUTS : STILL_LAYOUTS,
    uniforms: {
      flash: 'vec4',
      cover: 'float',
      pageSize: 'vec2',
      ...(pooled && PARTICLE_UNIFORMS),
    } as UniformBlock,
    vertexTextures: pooled ? { pool: 'sampler2D' } : undefined,
    textures: { page: 'sampler2D', normals: 'sampler2D' },
    outputs: features & NORMALS ? ['color', 'normal'] : ['color'],
    vertex: pooled ? PARTICLE_VERTEX : vertex(features),
    fragment: fragment(features),
    blend: features & MULTIPLY ? 'multiply' : 'normal',
  });
}
