/** Compiles a pipeline into Pixi's Shader and State, and explains a failure in the author's lines. */
import { GlProgram, Shader, State, UniformGroup } from 'pixi.js';
import type { UniformData, WebGLRenderer } from 'pixi.js';
import type { Pipeline } from '../core/pipeline';
import { endOf, type UniformType } from '../core/uniforms';

export interface Program {
  shader: Shader;
  groups: UniformGroup[];
  state: State;
  /** The pipeline's uniforms, flat. The shader reads them at each draw. */
  values: Float32Array;
}

const PIXI_TYPES: Record<UniformType, UniformData['type']> = {
  float: 'f32',
  int: 'i32',
  vec2: 'vec2<f32>',
  vec3: 'vec3<f32>',
  color: 'vec3<f32>',
  vec4: 'vec4<f32>',
  mat3: 'mat3x3<f32>',
  mat4: 'mat4x4<f32>',
};

/** Any `size` but 1 makes Pixi upload the typed array as it is, which serves single values too. */
function uniform(type: UniformType, value: Float32Array | Int32Array): UniformData {
  return { type: PIXI_TYPES[type], value, size: 2 };
}

function explainFailure(gl: WebGL2RenderingContext, pipeline: Pipeline, built: GlProgram): string {
  for (const stage of ['vertex', 'fragment'] as const) {
    const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, built[stage]!);
    gl.compileShader(shader);
    const [, line, problem] =
      /ERROR: \d+:(\d+): (.*)/.exec(gl.getShaderInfoLog(shader) ?? '') ?? [];
    gl.deleteShader(shader);
    if (!problem) continue;
    const written = pipeline[stage].split('#line 1\n')[1].split('\n')[Number(line) - 1] ?? '';
    return `line ${line} of its ${stage} shader: ${problem}\n${written.trim()}`;
  }
  return '';
}

export function compile(renderer: WebGLRenderer, pipeline: Pipeline): Program {
  const { name, vertex, fragment } = pipeline;
  const glProgram = GlProgram.from({ name, vertex, fragment, preferredFragmentPrecision: 'highp' });
  const { gl } = renderer;
  const linked = renderer.shader._getProgramData(glProgram).program;
  if (!gl.getProgramParameter(linked, gl.LINK_STATUS) && !gl.isContextLost()) {
    const cause = explainFailure(gl, pipeline, glProgram) || gl.getProgramInfoLog(linked);
    throw new Error(`The pipeline "${name}" does not compile: ${cause}`);
  }

  const values = new Float32Array(endOf(pipeline.uniforms));
  const groupOf = (entries: [string, UniformData][], isStatic: boolean): UniformGroup =>
    new UniformGroup(Object.fromEntries(entries), { isStatic });
  const uniforms = groupOf(
    pipeline.uniforms.map(({ name, type, offset, length }) => [
      name,
      uniform(type, values.subarray(offset, offset + length)),
    ]),
    false,
  );
  const slots = groupOf(
    pipeline.textures.map(({ name, offset, length }) => [
      name,
      uniform(
        'int',
        Int32Array.from({ length }, (_, index) => offset + index),
      ),
    ]),
    true,
  );
  const state = State.for2d();
  state.blendMode = pipeline.blend;
  return {
    shader: new Shader({ glProgram, resources: { uniforms, slots } }),
    groups: [uniforms, slots],
    state,
    values,
  };
}

/** pfView, pfClip and pfTarget, which all programs share. Call `update` on it after a change. */
export function viewGroup(view: Float32Array): UniformGroup {
  const uniforms = {
    pfView: uniform('vec4', view.subarray(0, 4)),
    pfClip: uniform('vec4', view.subarray(4, 8)),
    pfTarget: uniform('vec3', view.subarray(8, 11)),
  };
  return new UniformGroup(uniforms, { isStatic: true });
}
