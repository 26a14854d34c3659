/** The pipeline that draws quads, in a variant for each set of features, so none pays for the rest. */
import { pipeline, type Pipeline } from '../../draw/shader/pipeline';
import type { UniformBlock } from '../../draw/shader/uniforms';
import { PARTICLE_UNIFORMS, PARTICLE_VERTEX } from './particles';
import { MOVING_LAYOUTS, STILL_LAYOUTS } from '../quads';
import { TEXELS_PER_QUAD, TEXELS_PER_ROW } from '../styles';

/** Where the vertices come from. */
export const SOURCES = ['still', 'moving', 'particles'] as const;

export const QUAD_BLENDS = ['normal', 'multiply', 'erase'] as const;
/** `painted` can also draw plain colours and adding; `styled`, flashes, outlines and palettes. */
export const PAINTS = ['plain', 'painted', 'styled'] as const;

export interface QuadVariant {
  source: (typeof SOURCES)[number];
  /** Whether it writes normals to a second target. */
  normals: boolean;
  blend: (typeof QUAD_BLENDS)[number];
  paint: (typeof PAINTS)[number];
}

const LAYOUTS = { still: STILL_LAYOUTS, moving: MOVING_LAYOUTS, particles: [] };

const STYLE_VARYINGS = 'vec4 bounds, style;';

const readStyles = (sampler: string): string => `
vec4 styleAt(int at) {
  return texelFetch(${sampler}, ivec2(at % ${TEXELS_PER_ROW}, at / ${TEXELS_PER_ROW}), 0);
}`;

// An outlined quad is a pixel larger all round, and its texels start at its frame's corner.
const STYLE_OF_QUAD = `
  int first = styleShift + ${TEXELS_PER_QUAD} * (gl_VertexID / 4);
  bounds = styleAt(first);
  style = styleAt(first + 1);
  if (style.y >= 0.) uv = (texel - 1.) / pageSize;`;

const vertex = ({ source, paint }: QuadVariant): string => `
out vec2 uv;
flat out vec4 paint;
${paint === 'styled' ? `flat out ${STYLE_VARYINGS} ${readStyles('styles')}` : ''}
void main() {
  uv = texel / pageSize;
  ${paint === 'styled' ? STYLE_OF_QUAD : ''}
  paint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = project(position${source === 'moving' ? ' + floor(motion * lag + .5)' : ''});
}`;

/** GLSL: whether this is a quad of plain colour, whose texel lies beyond its page. */
const IS_SOLID = '(uv.x > 2.)';

// Adding is normal blending with no alpha, which also holds on a transparent layer.
const ADDING = 'color.a *= cover;';

// `bounds` is the frame's rectangle in the page. For an outline, all beyond it counts as empty.
const STYLE_HELPERS = `flat in ${STYLE_VARYINGS} ${readStyles('swaps')}
vec3 rgbOf(float color) {
  return vec3(ivec3(color) >> ivec3(16, 8, 0) & 255) / 255.;
}
float inkAt(vec2 at) {
  bool isIn = clamp(at, bounds.xy, bounds.xy + bounds.zw - 1.) == at;
  return texelFetch(page, ivec2(at), 0).a * float(isIn);
}`;

const COLORS = {
  plain: 'color = texture(page, uv) * paint;',
  painted: `color = texture(page, uv) * paint;
  if ${IS_SOLID} color = paint;
  ${ADDING}`,
  styled: `vec2 at = floor(uv * pageSize);
  vec4 was = texture(page, uv);
  if ${IS_SOLID} was = vec4(1);
  if (style.y >= 0. && clamp(at, bounds.xy, bounds.xy + bounds.zw - 1.) != at) was = vec4(0);
  color = was;
  for (int i = 0; i < int(style.w); i++) {
    vec4 swap = styleAt(int(style.z) + i);
    if (distance(was.rgb, rgbOf(swap.x) * was.a) < .9 / 255.) color.rgb = rgbOf(swap.y) * was.a;
  }
  color *= paint;
  if (style.x >= 0.) color.rgb = rgbOf(style.x) * color.a;
  for (int i = 0; i < 9 && was.a == 0. && style.y >= 0. && color.a == 0.; i++) {
    if (inkAt(at + vec2(i % 3 - 1, i / 3 - 1)) > 0.) color = vec4(rgbOf(style.y), 1) * paint.a;
  }
  ${ADDING}`,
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
${paint === 'styled' ? STYLE_HELPERS : ''}
void main() {
  ${COLORS[paint]}
  ${normals ? NORMAL : ''}
}`;

export function quadPipeline(variant: QuadVariant): Pipeline {
  const isParticles = variant.source === 'particles';
  const isStyled = variant.paint === 'styled';
  const uniforms: UniformBlock = { cover: 'float', pageSize: 'vec2', lag: 'float' };
  return pipeline({
    name: 'quads',
    layouts: LAYOUTS[variant.source],
    uniforms: {
      ...uniforms,
      ...(isParticles && PARTICLE_UNIFORMS),
      ...(isStyled && { styleShift: 'int' }),
    },
    vertexTextures: {
      ...(isParticles && { pool: 'sampler2D' }),
      ...(isStyled && { styles: 'sampler2D' }),
    },
    textures: { page: 'sampler2D', normals: 'sampler2D', ...(isStyled && { swaps: 'sampler2D' }) },
    outputs: variant.normals ? ['color', 'normal'] : ['color'],
    vertex: isParticles ? PARTICLE_VERTEX : vertex(variant),
    fragment: fragment(variant),
    blend: variant.blend,
  });
}
