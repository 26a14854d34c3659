/**
 * The draw layer: runs pipelines over meshes, on Pixi's Geometry, Shader and State. Sprites, tiles,
 * effects and the presenter all come through `draw`.
 *
 * It calls Pixi's systems, not its Mesh, which would overwrite the blend mode and give every mesh
 * of a shader the last one's uniforms.
 */
import { Buffer, BufferUsage, CLEAR, Geometry, RenderTarget, RenderTexture } from 'pixi.js';
import type { TextureSource, TextureSourceOptions, TypedArray, WebGLRenderer } from 'pixi.js';
import { Cache } from '../../base/cache';
import { glslColor } from '../../base/color';
import type { Point, Rect, Size } from '../../base/geometry';
import { INDICES_PER_QUAD, QUAD_CORNERS, VERTEX_FORMATS, type Mesh } from '../../draw/shader/mesh';
import { VIEW_UNIFORMS, type Pipeline } from '../../draw/shader/pipeline';
import type { FlatUniforms } from '../../draw/shader/uniforms';
import { compile, createGroup, setUniform } from './program';

export interface DrawCall {
  pipeline: Pipeline;
  meshes: readonly Mesh[];
  /** Both by the names that the pipeline declares. */
  uniforms?: FlatUniforms;
  textures?: Record<string, TextureSource[]>;
  /** Indices, or vertices if there are none; all that are in use by default. */
  start?: number;
  count?: number;
}

function createBuffer(data: TypedArray, usage: number): Buffer {
  const buffer = new Buffer({ data, usage: usage | BufferUsage.COPY_DST });
  buffer.autoGarbageCollect = false;
  return buffer;
}

/** A texture to draw into. Its size is set where it is used. */
export function createTexture(options?: TextureSourceOptions): TextureSource {
  return RenderTexture.create({ width: 1, height: 1, scaleMode: 'nearest', ...options }).source;
}

/** How many indices, or vertices if there are none, these meshes have in use. */
function countOf(meshes: readonly Mesh[]): number {
  let vertices = Infinity;
  let indices: Mesh['indices'];
  for (const mesh of meshes) {
    if (mesh.vertices) vertices = Math.min(vertices, mesh.vertexCount);
    indices ??= mesh.indices;
  }
  return indices === 'quads'
    ? Math.floor(vertices / 4) * INDICES_PER_QUAD
    : (indices?.length ?? vertices);
}

export class Gpu {
  /** Draw calls so far. */
  drawCalls = 0;
  /** What is being drawn into; nothing for the canvas. */
  targets: TextureSource[] = [];
  private readonly view = createGroup(VIEW_UNIFORMS);
  private readonly clearColor = new Float32Array(4);
  private readonly quadIndices = createBuffer(
    new Uint32Array(QUAD_CORNERS),
    BufferUsage.INDEX | BufferUsage.STATIC,
  );

  private readonly programs = new Cache(
    (pipeline: Pipeline) => compile(this.renderer, pipeline),
    ({ shader }) => shader.destroy(),
  );
  /** Pipelines with the same GLSL share one program of the GPU's, and so overwrite each other's uniforms. */
  private readonly lastUsers = new WeakMap<object, object>();
  private readonly indexBuffers = new Cache(
    (indices: TypedArray) => createBuffer(indices, BufferUsage.INDEX | BufferUsage.STATIC),
    (buffer) => buffer.destroy(),
  );
  private readonly vertexBuffers = new Cache(
    ({ vertices, dynamic, revision }: Mesh) => ({
      buffer: createBuffer(vertices!, BufferUsage.VERTEX | (dynamic ? 0 : BufferUsage.STATIC)),
      revision,
    }),
    ({ buffer }) => buffer.destroy(),
  );
  private readonly geometries = new Cache(
    (meshes: readonly Mesh[]) => this.createGeometry(meshes),
    (geometry) => geometry.destroy(),
  );
  /** By the ids of their textures. */
  private readonly multipleTargets = new Cache(
    (_ids: string) => new RenderTarget({ colorTextures: this.targets }),
    (target) => target.destroy(),
  );

  /** Of a texture. WebGL 2 promises only 2048. */
  private readonly maxSide: number;

  constructor(readonly renderer: WebGLRenderer) {
    this.maxSide = renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE) ?? Infinity;
  }

  /** A larger texture would only come out black. */
  checkSize(what: string, { width, height }: Size): void {
    if (Math.max(width, height) <= this.maxSide) return;
    throw new Error(
      `This device takes textures of up to ${this.maxSide} pixels a side, so ${width}x${height} is too large for ${what}.`,
    );
  }

  /** Draws into the whole of these textures from now on; with none, into the canvas. */
  bind(targets: TextureSource[]): void {
    const { renderer } = this;
    this.targets = targets;
    const target =
      targets.length > 1
        ? this.multipleTargets.get(targets.map(({ uid }) => uid).join())
        : (targets[0] ?? renderer.view.renderTarget);
    const { pixelWidth: width, pixelHeight: height } = target;
    if (targets.length > 0) this.checkSize('a picture to draw into', targets[0]);
    renderer.renderTarget.bind({ target, clear: false });
    renderer.gl.enable(renderer.gl.SCISSOR_TEST);
    // Whatever Pixi or a lost context has done to it.
    renderer.gl.scissor(0, 0, width, height);
    setUniform(this.view, 'pfClip', [0, 0, width, height]);
    setUniform(this.view, 'pfSize', [width, height]);
  }

  /** As `bind`, unless they are bound already. */
  use(targets: TextureSource[]): void {
    const isBound = targets.length === this.targets.length && targets[0] === this.targets[0];
    if (!isBound) this.bind(targets);
  }

  /** Call after Pixi has drawn something itself. */
  forgetTargets(): void {
    this.targets = [];
  }

  /** Sets the view's rectangle, and limits drawing and clearing to a part of it. */
  clip({ x, y, width, height }: Rect, part: Rect = { x, y, width, height }): void {
    setUniform(this.view, 'pfClip', [x, y, width, height]);
    this.renderer.gl.scissor(part.x, part.y, part.width, part.height);
  }

  /** Puts the world's (0, 0) at a pixel of the target, at a scale. */
  place(origin: Point, scale: Point): void {
    setUniform(this.view, 'pfOrigin', [origin.x, origin.y]);
    setUniform(this.view, 'pfScale', [scale.x, scale.y]);
  }

  /** Fills the clip rectangle of the first target with a colour. All else becomes transparent. */
  clear(color?: number): void {
    const { gl } = this.renderer;
    // Through Pixi, which knows which of several targets the last shader left switched off.
    if (this.targets.length > 1) this.renderer.renderTarget.clear(undefined, CLEAR.COLOR);
    this.clearColor.set(glslColor(color ?? 0));
    this.clearColor[3] = color === undefined ? 0 : 1;
    gl.clearBufferfv(gl.COLOR, 0, this.clearColor);
  }

  draw({
    pipeline,
    meshes,
    uniforms,
    textures = {},
    start = 0,
    count = countOf(meshes) - start,
  }: DrawCall): void {
    if (count === Infinity) {
      throw new Error(
        `Give a "count": the meshes of "${pipeline.name}" have no vertices to go by.`,
      );
    }
    if (count <= 0) return;
    const { renderer } = this;
    const program = this.programs.get(pipeline);
    const geometry = this.geometries.get(meshes);
    this.upload(meshes, start + count);
    for (const name in uniforms) setUniform(program.uniforms, name, uniforms[name]);
    if (this.lastUsers.get(program.shader.glProgram) !== program) program.uniforms.update();
    this.lastUsers.set(program.shader.glProgram, program);
    for (const { name, offset } of pipeline.textures) {
      const sources = textures[name] ?? [];
      for (let at = 0; at < sources.length; at++) renderer.texture.bind(sources[at], offset + at);
    }
    // Naming the groups spares Pixi a search for them on each draw.
    renderer.shader.bind(program.shader, true);
    renderer.shader.updateUniformGroup(this.view);
    renderer.shader.updateUniformGroup(program.uniforms);
    renderer.shader.updateUniformGroup(program.slots);
    renderer.geometry.bind(geometry, program.shader.glProgram);
    renderer.state.set(program.state);
    renderer.geometry.draw(pipeline.primitive, count, start);
    this.drawCalls++;
  }

  /** Frees what was not drawn since the last sweep. */
  sweep(): void {
    this.geometries.sweep();
    this.vertexBuffers.sweep();
    this.indexBuffers.sweep();
    this.programs.sweep();
    this.multipleTargets.sweep();
  }

  /** Brings the meshes' buffers up to date, and keeps them from being swept. */
  private upload(meshes: readonly Mesh[], indexCount: number): void {
    for (const mesh of meshes) {
      if (mesh.indices === 'quads') this.growQuadIndices(indexCount);
      else if (mesh.indices) this.indexBuffers.get(mesh.indices);
      const uploaded = mesh.vertices && this.vertexBuffers.get(mesh);
      if (uploaded && uploaded.revision !== mesh.revision) {
        uploaded.revision = mesh.revision;
        uploaded.buffer.update(mesh.vertexCount * mesh.stride);
      }
    }
  }

  private growQuadIndices(needed: number): void {
    if (needed <= this.quadIndices.data.length) return;
    const quads = 2 * Math.max(1024, Math.ceil(needed / INDICES_PER_QUAD));
    const indices = new Uint32Array(quads * INDICES_PER_QUAD);
    for (let at = 0; at < indices.length; at++) {
      indices[at] = 4 * Math.floor(at / INDICES_PER_QUAD) + QUAD_CORNERS[at % INDICES_PER_QUAD];
    }
    this.quadIndices.data = indices;
  }

  private createGeometry(meshes: readonly Mesh[]): Geometry {
    const geometry = new Geometry();
    geometry.autoGarbageCollect = false;
    for (const mesh of meshes) {
      const { layout = {}, indices, stride } = mesh;
      let offset = 0;
      for (const [name, format] of Object.entries(layout)) {
        const { buffer } = this.vertexBuffers.get(mesh);
        geometry.addAttribute(name, { buffer, format, stride, offset });
        offset += VERTEX_FORMATS[format].bytes;
      }
      if (!indices) continue;
      geometry.addIndex(indices === 'quads' ? this.quadIndices : this.indexBuffers.get(indices));
    }
    return geometry;
  }
}
