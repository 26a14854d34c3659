/** The pipeline that draws quads, in a variant for each set of features, so none pays for the rest. */
import { MAX_SWAPS } from '../../draw/draw';
import { pipeline, type Pipeline } from '../../draw/shader/pipeline';
import type { UniformBlock } from '../../draw/shader/uniforms';
import { PARTICLE_UNIFORMS, PARTICLE_VERTEX } from './particles';
import { MOVING_LAYOUTS, STILL_LAYOUTS } from '../quads';

/** Where the vertices come from. */
export const SOURCES = ['still', 'moving', 'particles'] as const;

export const QUAD_BLENDS = ['normal', 'multiply', 'erase'] as const;
/** `painted` can also draw plain colours, flashes and adding; `styled`, outlines and palettes. */
export const PAINTS = ['plain', 'painted', 'styled'] as const;

export interface QuadVariant {
  source: (typeof SOURCES)[number];
  /** Whether it writes normals to a second target. */
  normals: boolean;
  blend: (typeof QUAD_BLENDS)[number];
  paint: (typeof PAINTS)[number];
}

const LAYOUTS = { still: STILL_LAYOUTS, moving: MOVING_LAYOUTS, particles: [] };

const vertex = ({ source, paint }: QuadVariant): string => `
out vec2 uv;
flat out vec4 paint;
void main() {
  uv = (texel${paint === 'styled' ? ' - outline.a' : ''}) / pageSize;
  paint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = project(position${source === 'moving' ? ' + floor(motion * lag + .5)' : ''});
}`;

/** GLSL: whether this is a quad of plain colour, whose texel lies beyond its page. */
const IS_SOLID = '(uv.x > 2.)';

// Adding is normal blending with no alpha, which also holds on a transparent layer.
const FLASH = 'color = vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a * cover);';

const STYLE_UNIFORMS: UniformBlock = {
  outline: 'vec4',
  bounds: 'vec4',
  from: ['color', MAX_SWAPS],
  to: ['color', MAX_SWAPS],
  swaps: 'int',
};

// `bounds` is the frame's rectangle in the page. All beyond it counts as empty.
const ART = `
vec4 art(int x, int y) {
  vec2 at = floor(uv * pageSize) + vec2(x, y);
  bool isOut = any(lessThan(at, bounds.xy)) || any(greaterThanEqual(at, bounds.xy + bounds.zw));
  return isOut ? vec4(0) : texelFetch(page, ivec2(at), 0);
}`;

const COLORS = {
  plain: 'color = texture(page, uv) * paint;',
  painted: `color = texture(page, uv) * paint;
  if ${IS_SOLID} color = paint;
  ${FLASH}`,
  styled: `vec4 was = color = art(0, 0);
  for (int i = 0; i < swaps; i++) {
    if (distance(was.rgb, from[i] * was.a) < .9 / 255.) color.rgb = to[i] * was.a;
  }
  color *= paint;
  ${FLASH}
  for (int i = 0; i < 9 && was.a == 0. && outline.a > 0.; i++) {
    if (art(i % 3 - 1, i / 3 - 1).a > 0.) color = vec4(outline.rgb, cover) * paint.a;
  }`,
};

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

const fragment = ({ paint, normals }: QuadVariant): string => `
in vec2 uv;
flat in vec4 paint;
${paint === 'styled' ? ART : ''}
void main() {
  ${COLORS[paint]}
  ${normals ? NORMAL : ''}
}`;

export function quadPipeline(variant: QuadVariant): Pipeline {
  const isParticles = variant.source === 'particles';
  const uniforms: UniformBlock = { flash: 'vec4', cover: 'float', pageSize: 'vec2', lag: 'float' };
  return pipeline({
    name: 'quads',
    layouts: LAYOUTS[variant.source],
    uniforms: {
      ...uniforms,
      ...(isParticles && PARTICLE_UNIFORMS),
      ...(variant.paint === 'styled' && STYLE_UNIFORMS),
    },
    vertexTextures: isParticles ? { pool: 'sampler2D' } : undefined,
    textures: { page: 'sampler2D', normals: 'sampler2D' },
    outputs: variant.normals ? ['color', 'normal'] : ['color'],
    vertex: isParticles ? PARTICLE_VERTEX : vertex(variant),
    fragment: fragment(variant),
    blend: variant.blend,
  });
}
