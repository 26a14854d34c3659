/**
 * The draw layer: runs pipelines over meshes, on Pixi's Geometry, Shader and State. Sprites, tiles,
 * effects and the presenter all come through `draw`.
 *
 * It calls Pixi's systems, not its Mesh, which would overwrite the blend mode and give every mesh
 * of a shader the last one's uniforms.
 */
import { Buffer, BufferUsage, CLEAR, Geometry, RenderTarget, RenderTexture } from 'pixi.js';
import type {
  RenderSurface,
  TextureSource,
  TextureSourceOptions,
  TypedArray,
  WebGLRenderer,
} from 'pixi.js';
import { VERTEX_FORMATS, type Mesh } from '../core/mesh';
import type { Pipeline } from '../core/pipeline';
import type { Rect } from '../base/geometry';
import { Cache } from './cache';
import { compile, viewGroup } from './program';

const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

function createBuffer(data: TypedArray, usage: number): Buffer {
  const buffer = new Buffer({ data, usage: usage | BufferUsage.COPY_DST });
  buffer.autoGarbageCollect = false;
  return buffer;
}

/** A texture to draw into. Its size is set where it is used. */
export function createSurface(options?: TextureSourceOptions): TextureSource {
  return RenderTexture.create({ width: 1, height: 1, scaleMode: 'nearest', ...options }).source;
}

/** How many indices, or vertices if there are none, these meshes have in use. */
export function countOf(meshes: readonly Mesh[]): number {
  let vertices = Infinity;
  let indices: Mesh['indices'];
  for (const mesh of meshes) {
    if (mesh.vertices) vertices = Math.min(vertices, mesh.vertexCount);
    indices ??= mesh.indices;
  }
  return indices === 'quads' ? Math.floor(vertices / 4) * 6 : (indices?.length ?? vertices);
}

export class Gpu {
  /** Draw calls so far. */
  drawCalls = 0;
  /** What is being drawn into; nothing for the canvas. */
  bound: TextureSource | TextureSource[] | undefined;
  /** pfView, pfClip and pfTarget, as core/pipeline.ts declares them. */
  private readonly view = new Float32Array(12);
  private readonly viewGroup = viewGroup(this.view);
  private readonly rgba = new Float32Array(4);
  private readonly quadIndices = createBuffer(
    new Uint32Array(6),
    BufferUsage.INDEX | BufferUsage.STATIC,
  );
  private quadIndexCount = 0;

  private readonly programs = new Cache(
    (pipeline: Pipeline) => compile(this.renderer, pipeline),
    ({ shader }) => shader.destroy(),
  );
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
  private readonly multipleTargets = new Cache(
    (colorTextures: TextureSource[]) => new RenderTarget({ colorTextures }),
    (target) => target.destroy(),
  );
  private readonly binding = { target: undefined as unknown as RenderSurface, clear: false };

  constructor(readonly renderer: WebGLRenderer) {}

  /** Draws into a texture from now on; into several, by a list that is kept and not changed; or, with none, into the canvas. */
  bind(into?: TextureSource | TextureSource[]): void {
    this.bound = into;
    const target = Array.isArray(into)
      ? this.multipleTargets.get(into)
      : (into ?? this.renderer.view.renderTarget);
    this.binding.target = target;
    this.renderer.renderTarget.bind(this.binding);
    this.setView(8, target.pixelWidth, target.pixelHeight);
    this.renderer.gl.enable(this.renderer.gl.SCISSOR_TEST);
    // So that the clip is set, whatever Pixi or a lost context has done to it.
    this.view[6] = -1;
    this.clip(0, 0, target.pixelWidth, target.pixelHeight);
  }

  /** Limits drawing and clearing to a rectangle, until the next `bind`. */
  clip(x: number, y: number, width: number, height: number): void {
    const moved = this.setView(4, x, y);
    if (this.setView(6, width, height) || moved) this.renderer.gl.scissor(x, y, width, height);
  }

  /** Clips to a rectangle, with a margin to its right and below. */
  clipTo({ x, y, width, height }: Rect, margin: number): void {
    this.clip(x, y, width + margin, height + margin);
  }

  /** Puts the world's (0, 0) at a pixel of the target, at a scale. */
  place(x: number, y: number, scaleX: number, scaleY: number, lag = 0): void {
    this.setView(0, x, y);
    this.setView(2, scaleX, scaleY);
    this.setView(10, lag, 0);
  }

  /** Fills the clip rectangle of the first target with a colour. All else becomes transparent. */
  clear(color?: number): void {
    const { rgba } = this;
    const { gl } = this.renderer;
    for (let i = 0; i < 3; i++) rgba[i] = (((color ?? 0) >> (16 - 8 * i)) & 255) / 255;
    rgba[3] = color === undefined ? 0 : 1;
    // Through Pixi, which knows which of several targets the last shader left switched off.
    if (Array.isArray(this.bound)) this.renderer.renderTarget.clear(undefined, CLEAR.COLOR);
    gl.clearBufferfv(gl.COLOR, 0, rgba);
  }

  /** The numbers that the pipeline's next draw will use. */
  uniformsOf(pipeline: Pipeline): Float32Array {
    return this.programs.get(pipeline).values;
  }

  texture(slot: number, source: TextureSource): void {
    this.renderer.texture.bind(source, slot);
  }

  draw(pipeline: Pipeline, meshes: readonly Mesh[], start = 0, count = countOf(meshes)): void {
    if (count === Infinity) {
      throw new Error(
        `Give a "count": the meshes of "${pipeline.name}" have no vertices to go by.`,
      );
    }
    if (count <= 0) return;
    const { shader, groups, state } = this.programs.get(pipeline);
    const geometry = this.geometries.get(meshes);
    for (const mesh of meshes) {
      if (mesh.indices === 'quads') this.growQuadIndices(start + count);
      else if (mesh.indices) this.indexBuffers.get(mesh.indices);
      const uploaded = mesh.vertices && this.vertexBuffers.get(mesh);
      if (uploaded && uploaded.revision !== mesh.revision) {
        uploaded.revision = mesh.revision;
        uploaded.buffer.update(mesh.vertexCount * mesh.stride);
      }
    }
    const { renderer } = this;
    // Pixi's own search for the shader's groups would allocate 700 bytes a draw.
    renderer.shader.bind(shader, true);
    renderer.shader.updateUniformGroup(this.viewGroup);
    for (const group of groups) renderer.shader.updateUniformGroup(group);
    renderer.geometry.bind(geometry, shader.glProgram);
    renderer.state.set(state);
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

  /** Returns whether the pair has changed. Each call to WebGL costs more than this check. */
  private setView(at: number, first: number, second: number): boolean {
    const { view } = this;
    if (view[at] === first && view[at + 1] === second) return false;
    view[at] = first;
    view[at + 1] = second;
    this.viewGroup.update();
    return true;
  }

  private growQuadIndices(needed: number): void {
    if (needed <= this.quadIndexCount) return;
    const length = (this.quadIndexCount = 12 * Math.max(1024, Math.ceil(needed / 6)));
    const indices = new Uint32Array(length);
    for (let i = 0; i < length; i++) indices[i] = 4 * Math.floor(i / 6) + QUAD_CORNERS[i % 6];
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
