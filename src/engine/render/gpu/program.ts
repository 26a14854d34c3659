/** Compiles a pipeline into Pixi's Shader and State, and explains a failure in the author's lines. */
import {
  GlProgram,
  Shader,
  State,
  UniformGroup,
  type UniformData,
  type WebGLRenderer,
} from 'pixi.js';
import type { Pipeline } from '../../draw/shader/pipeline';
import type { Member, UniformType } from '../../draw/shader/uniforms';

export interface Program {
  shader: Shader;
  state: State;
  /** The pipeline's own uniforms, and the slot of each of its textures. */
  uniforms: UniformGroup;
  slots: UniformGroup;
}

const PIXI_TYPES: Record<UniformType | 'sampler2D', UniformData['type']> = {
  float: 'f32',
  int: 'i32',
  sampler2D: 'i32',
  vec2: 'vec2<f32>',
  vec3: 'vec3<f32>',
  color: 'vec3<f32>',
  vec4: 'vec4<f32>',
  mat3: 'mat3x3<f32>',
  mat4: 'mat4x4<f32>',
};

export function createGroup(members: readonly Member<keyof typeof PIXI_TYPES>[]): UniformGroup {
  const entries = members.map(({ name, type, count, length }) => {
    const list = PIXI_TYPES[type] === 'i32' ? new Int32Array(length) : new Float32Array(length);
    return [name, { type: PIXI_TYPES[type], size: count, value: length === 1 ? 0 : list }];
  });
  // Static, so that Pixi sends it only after `update`.
  return new UniformGroup(Object.fromEntries(entries), { isStatic: true });
}

/** How much of each list was last set, if not all of it. */
const givenLengths = new WeakMap<object, number>();

/** The rest of a list that is given short is zero. Returns whether the uniform has changed. */
export function setUniform(group: UniformGroup, name: string, numbers: number[]): boolean {
  const uniforms = group.uniforms as Record<string, number | Float32Array | Int32Array>;
  const kept = uniforms[name];
  let changed = false;
  if (typeof kept === 'number') {
    changed = kept !== (numbers[0] ?? 0);
    uniforms[name] = numbers[0] ?? 0;
  } else {
    for (let at = 0; at < numbers.length; at++) {
      changed ||= kept[at] !== Math.fround(numbers[at]);
      kept[at] = numbers[at];
    }
    if (numbers.length !== (givenLengths.get(kept) ?? kept.length)) {
      givenLengths.set(kept, numbers.length);
      kept.fill(0, numbers.length);
      changed = true;
    }
  }
  if (changed) group.update();
  return changed;
}

/** Builds the program again by hand, since Pixi keeps its log to itself. */
function explainFailure(gl: WebGL2RenderingContext, pipeline: Pipeline, built: GlProgram): string {
  const program = gl.createProgram();
  const problems: string[] = [];
  for (const stage of ['vertex', 'fragment'] as const) {
    const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, built[stage]!);
    gl.compileShader(shader);
    const [, line, problem] =
      /ERROR: \d+:(\d+): (.*)/.exec(gl.getShaderInfoLog(shader) ?? '') ?? [];
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
    if (!problem) continue;
    const written = pipeline[stage].split('#line 1\n')[1].split('\n')[Number(line) - 1] ?? '';
    problems.push(`line ${line} of its ${stage} shader: ${problem}\n${written.trim()}`);
  }
  gl.linkProgram(program);
  problems.push(gl.getProgramInfoLog(program) ?? '');
  gl.deleteProgram(program);
  return problems[0];
}

export function compile(renderer: WebGLRenderer, pipeline: Pipeline): Program {
  const { name, vertex, fragment } = pipeline;
  const { gl } = renderer;
  const glProgram = GlProgram.from({ name, vertex, fragment, preferredFragmentPrecision: 'highp' });
  const uniforms = createGroup(pipeline.uniforms);
  const slots = createGroup(pipeline.textures);
  for (const { name, offset, length } of pipeline.textures) {
    setUniform(
      slots,
      name,
      Array.from({ length }, (_, index) => offset + index),
    );
  }
  const shader = new Shader({ glProgram, resources: { uniforms, slots } });

  // WebGL refuses to use a program that has not linked.
  gl.useProgram(null);
  renderer.shader.resetState();
  renderer.shader.bind(shader, true);
  if (!gl.getParameter(gl.CURRENT_PROGRAM) && !gl.isContextLost()) {
    throw new Error(
      `The pipeline "${name}" does not compile: ${explainFailure(gl, pipeline, glProgram)}`,
    );
  }
  const state = State.for2d();
  state.blendMode = pipeline.blend;
  return { shader, state, uniforms, slots };
}
