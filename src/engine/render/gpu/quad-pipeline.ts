/** The pipeline that draws quads, in a variant for each set of features, so none pays for the rest. */
import { pipeline, type Pipeline } from '../../draw/shader/pipeline';
import type { UniformBlock } from '../../draw/shader/uniforms';
import { PARTICLE_UNIFORMS, PARTICLE_VERTEX } from './particles';
import { MOVING_LAYOUTS, STILL_LAYOUTS } from '../quads';

/** Where the vertices come from. */
export const SOURCES = ['still', 'moving', 'particles'] as const;

export interface QuadVariant {
  source: (typeof SOURCES)[number];
  /** Whether it writes normals to a second target. */
  normals: boolean;
  multiply: boolean;
  /** Whether it can draw plain colours, flashes and adding. */
  painted: boolean;
}

const LAYOUTS = { still: STILL_LAYOUTS, moving: MOVING_LAYOUTS, particles: [] };

const vertex = ({ source }: QuadVariant): string => `
out vec2 uv;
flat out vec4 paint;
void main() {
  uv = texel / pageSize;
  paint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = project(position${source === 'moving' ? ' + floor(motion * lag + .5)' : ''});
}`;

/** GLSL: whether this is a quad of plain colour, whose texel lies beyond its page. */
const IS_SOLID = '(uv.x > 2.)';

// Adding is normal blending with no alpha, which also holds on a transparent layer.
const PAINT = `
  if ${IS_SOLID} color = paint;
  color = vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a * cover);`;

// The way that the texels run across the screen turns the normal with a flipped or rotated quad.
const NORMAL = `
  vec2 across = dFdx(uv) * pageSize, down = dFdy(uv) * pageSize;
  vec3 facing = vec3(0, 0, 1);
  vec4 stored = texture(normals, uv);
  if (stored.a > 0. && !${IS_SOLID}) {
    facing = stored.rgb / stored.a * 2. - 1.;
    vec2 along = vec2(facing.x, -facing.y);
    facing.xy = vec2(dot(along, normalize(across)), -dot(along, normalize(down)));
  }
  normal = vec4(facing * .5 + .5, 1) * color.a;`;

const fragment = ({ painted, normals }: QuadVariant): string => `
in vec2 uv;
flat in vec4 paint;
void main() {
  color = texture(page, uv) * paint;
  ${painted ? PAINT : ''}
  ${normals ? NORMAL : ''}
}`;

export function quadPipeline(variant: QuadVariant): Pipeline {
  const isParticles = variant.source === 'particles';
  const uniforms: UniformBlock = { flash: 'vec4', cover: 'float', pageSize: 'vec2', lag: 'float' };
  return pipeline({
    name: 'quads',
    layouts: LAYOUTS[variant.source],
    uniforms: isParticles ? { ...uniforms, ...PARTICLE_UNIFORMS } : uniforms,
    vertexTextures: isParticles ? { pool: 'sampler2D' } : undefined,
    textures: { page: 'sampler2D', normals: 'sampler2D' },
    outputs: variant.normals ? ['color', 'normal'] : ['color'],
    vertex: isParticles ? PARTICLE_VERTEX : vertex(variant),
    fragment: fragment(variant),
    blend: variant.multiply ? 'multiply' : 'normal',
  });
}
