/**
 * An effect is a fragment shader that covers the current view.
 *
 *     const invert = effect({
 *       name: 'invert',
 *       stage: 'filter',
 *       fragment: 'void main() { vec4 was = below(); color = vec4(was.a - was.rgb, was.a); }',
 *     });
 *     g.effect(invert, {});
 */
import { check, checkOneOf } from '../../base/checks';
import { drawState, target } from './draw-state';
import type { DrawState, DrawStateOptions } from './draw-state';
import { mesh, QUAD_CORNERS } from './mesh';
import { pipeline, type Blend, type NoBlock } from './pipeline';
import type { TextureBlock, UniformBlock } from './uniforms';

/**
 * When an effect runs. `over` draws on top, like a sprite. `filter` replaces what the view holds
 * so far, which `below()` reads. `screen` draws over the scaled picture, at the screen's own
 * resolution; there `worldPosition()` is in native pixels.
 */
export type EffectStage = 'over' | 'filter' | 'screen';

/** What `effect` takes. */
export interface EffectOptions<Uniforms extends UniformBlock, Textures extends TextureBlock> {
  name: string;
  /** `'over'` by default. */
  stage?: EffectStage;
  uniforms?: Uniforms;
  textures?: Textures;
  /** What goes into each of `textures`. */
  inputs?: DrawStateOptions<Uniforms, Textures>['textures'];
  /** GLSL ES 3.00, with `viewPosition()`, `viewSize()` and `viewScale()`; see docs/reference/shaders.md. */
  fragment: string;
  /** Of the stages `over` and `screen`; `'normal'` by default. */
  blend?: Blend;
}

/** A shader for `g.effect`. */
export interface Effect<Uniforms extends UniformBlock = UniformBlock> extends DrawState<Uniforms> {
  readonly stage: EffectStage;
  /** Whether it is left out for a player who wants no flashes. */
  readonly isFlash?: boolean;
}

/** One quad with no vertices, for a vertex shader that places it by `gl_VertexID`. */
export const QUAD = [mesh({ indices: new Uint16Array(QUAD_CORNERS) })];

/** A vertex shader that covers the target with `QUAD`: its four vertices go to the corners, at -1 or 1. */
export const COVER = `void main() {
  gl_Position = vec4(((gl_VertexID + 1) & 2) - 1, (gl_VertexID & 2) - 1, 0, 1);
}`;

/** The copy that a filter reads, since no shader can read what it writes. */
export const BELOW = target();

// What an effect may call. `pfClip` is the view's rectangle, and `pfScale.y` is negative in a target
// that is upside down. On one line, so that the author's line numbers stay right.
const HELPERS =
  'vec2 viewPosition() { return abs(gl_FragCoord.xy - pfClip.xy - ' +
  'vec2(0, pfScale.y < 0. ? pfClip.w : 0.)); } ' +
  'vec2 viewSize() { return pfClip.zw; } vec2 viewScale() { return abs(pfScale); } ';
const READ_BELOW =
  'vec4 below(ivec2 offset) { return texelFetch(pfBelow, clamp(ivec2(gl_FragCoord.xy) + offset, ' +
  'ivec2(pfClip.xy), ivec2(pfClip.xy + pfClip.zw) - 1), 0); } ' +
  'vec4 below() { return below(ivec2(0)); } ';

/** Makes an effect. One that a game does not import is left out of its build. */
/* @__NO_SIDE_EFFECTS__ */
export function effect<
  const Uniforms extends UniformBlock = NoBlock,
  const Textures extends TextureBlock = NoBlock,
>(options: EffectOptions<Uniforms, Textures>): Effect<Uniforms> {
  const { name, stage = 'over', uniforms } = options;
  checkOneOf('stage', stage, ['over', 'filter', 'screen']);
  check(typeof options.fragment === 'string', 'fragment', 'GLSL text', options.fragment);
  const filters = stage === 'filter';
  const state = drawState<Uniforms, TextureBlock>({
    pipeline: pipeline<Uniforms, TextureBlock>({
      name,
      uniforms,
      textures: { ...options.textures, ...(filters && { pfBelow: 'sampler2D' }) },
      vertex: COVER,
      fragment: HELPERS + (filters ? READ_BELOW : '') + options.fragment,
      blend: filters ? 'none' : options.blend,
    }),
    meshes: QUAD,
    textures: { ...options.inputs, ...(filters && { pfBelow: BELOW }) },
  });
  return { ...state, stage };
}
