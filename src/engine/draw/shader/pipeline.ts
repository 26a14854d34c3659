/**
 * A pipeline is a shader, its render state, its vertex layouts and a primitive type. It knows no
 * mesh. Attributes, uniforms, textures and outputs are declared here, not in the GLSL.
 *
 *     const flat = pipeline({
 *       name: 'flat',
 *       layouts: [{ position: 'float32x2' }],
 *       uniforms: { tint: 'color' },
 *       vertex: 'void main() { gl_Position = project(position); }',
 *       fragment: 'void main() { color = vec4(tint, 1); }',
 *     });
 */
import { check } from '../../base/checks';
import { strideOf, VERTEX_FORMATS, type Layout } from './mesh';
import { declare, endOf, membersOf, type UniformType } from './uniforms';
import type { Member, TextureBlock, UniformBlock } from './uniforms';

export const PAINT_BLENDS = ['normal', 'add', 'multiply', 'erase'] as const;
const BLENDS = [...PAINT_BLENDS, 'none'] as const;
const PRIMITIVES = [
  'triangle-list',
  'triangle-strip',
  'line-list',
  'line-strip',
  'point-list',
] as const;

/** How a colour, with its alpha multiplied in, meets what is already there. */
export type Blend = (typeof BLENDS)[number];

/** The blends of sprites, shapes and particles. */
export type PaintBlend = (typeof PAINT_BLENDS)[number];

/** The most meshes in a draw state. */
export const MAX_MESHES = 4;
const MAX_TEXTURES = { vertex: 4, fragment: 12 };

/** What `pipeline` takes. */
export interface PipelineOptions<Uniforms, Textures, VertexTextures> {
  /** For error messages. */
  name: string;
  /** One for each mesh with vertices, in order. */
  layouts?: readonly Layout[];
  /** Seen by both stages. */
  uniforms?: Uniforms;
  /** Of the fragment stage: up to 12. */
  textures?: Textures;
  /** Of the vertex stage: up to 4. */
  vertexTextures?: VertexTextures;
  /** A `vec4` for each target of the pass; `['color']` by default. */
  outputs?: readonly string[];
  /** GLSL ES 3.00. `project(world)` gives the clip position under the current view. */
  vertex: string;
  /** GLSL ES 3.00. `worldPosition()` is the world point of the pixel being drawn. */
  fragment: string;
  /** `'normal'` by default. */
  blend?: Blend;
  /** `'triangle-list'` by default. */
  primitive?: (typeof PRIMITIVES)[number];
}

/** A shader with its render state, vertex layouts and primitive type. */
export interface Pipeline<
  Uniforms extends UniformBlock = UniformBlock,
  Textures extends TextureBlock = TextureBlock,
> {
  readonly name: string;
  readonly layouts: readonly Layout[];
  readonly blend: Blend;
  readonly primitive: (typeof PRIMITIVES)[number];
  readonly uniforms: readonly Member[];
  /** Each texture with its slot number, as `offset`. */
  readonly textures: readonly Member<'sampler2D'>[];
  /** The full GLSL of each stage. The author's part starts at `#line 1`. */
  readonly vertex: string;
  readonly fragment: string;
  /** Never set: it carries the blocks' types. */
  readonly blocks?: [Uniforms, Textures];
}

/** A block with nothing in it. */
export type NoBlock = Record<never, never>;

/** The uniforms that every pipeline has, which the renderer sets. */
export const VIEW_UNIFORMS = membersOf<UniformType>({
  /** Where the world's (0, 0) is in the target, and its pixels to one of the world's. */
  pfOrigin: 'vec2',
  pfScale: 'vec2',
  /** The rectangle being drawn to, and the size of the whole target. */
  pfClip: 'vec4',
  pfSize: 'vec2',
});
const COMMON = ['#version 300 es', 'precision highp int;', ...declare(VIEW_UNIFORMS)].join('\n');
const PROJECT = `vec4 project(vec2 world) {
  return vec4((world * pfScale + pfOrigin) * 2. / pfSize - 1., 0, 1);
}`;
const UNPROJECT = 'vec2 worldPosition() { return (gl_FragCoord.xy - pfOrigin) / pfScale; }';

/** Makes a pipeline. It is compiled when it is first drawn. */
/* @__NO_SIDE_EFFECTS__ */
export function pipeline<
  const Uniforms extends UniformBlock = NoBlock,
  const Textures extends TextureBlock = NoBlock,
  const VertexTextures extends TextureBlock = NoBlock,
>(
  options: PipelineOptions<Uniforms, Textures, VertexTextures>,
): Pipeline<Uniforms, Textures & VertexTextures> {
  const { name, layouts = [], outputs = ['color'] } = options;
  const { blend = 'normal', primitive = 'triangle-list' } = options;
  check(BLENDS.includes(blend), 'blend', BLENDS.join(', '), blend);
  check(PRIMITIVES.includes(primitive), 'primitive', PRIMITIVES.join(', '), primitive);
  check(layouts.length <= MAX_MESHES, 'layouts', `${MAX_MESHES} at most`, layouts.length);
  layouts.forEach(strideOf);

  const samplers = (
    stage: 'vertex' | 'fragment',
    block: TextureBlock,
    first: number,
  ): Member<'sampler2D'>[] => {
    const members = membersOf(block, first);
    const limit = MAX_TEXTURES[stage];
    const extra = members.find(({ offset, length }) => offset + length - first > limit);
    if (!extra) return members;
    throw new Error(
      `The texture "${extra.name}" of the pipeline "${name}" needs ${stage} slot ${limit}; ` +
        `that stage has ${limit} slots, 0 to ${limit - 1}.`,
    );
  };
  const uniforms = membersOf(options.uniforms ?? {});
  const fragmentTextures = samplers('fragment', options.textures ?? {}, 0);
  const vertexTextures = samplers('vertex', options.vertexTextures ?? {}, endOf(fragmentTextures));
  const inputs = layouts
    .flatMap((layout) => Object.entries(layout))
    .map(([attribute, format]) => `in ${VERTEX_FORMATS[format].glsl} ${attribute};`);
  const targets = outputs.map((output, at) => `layout(location = ${at}) out vec4 ${output};`);
  const stage = (header: string[], source: string): string =>
    [COMMON, ...declare(uniforms), ...header, '#line 1', source].join('\n');

  return {
    name,
    layouts,
    blend,
    primitive,
    uniforms,
    textures: [...fragmentTextures, ...vertexTextures],
    vertex: stage([...declare(vertexTextures), ...inputs, PROJECT], options.vertex),
    fragment: stage([...declare(fragmentTextures), ...targets, UNPROJECT], options.fragment),
  };
}
