/**
 * A mesh is vertices, indices or both, as plain data. The renderer uploads it when it is drawn and
 * frees it when it no longer is.
 *
 *     const trail = mesh({ layout: { position: 'float32x2' }, vertices, dynamic: true });
 *     vertices[0] = hero.x;
 *     trail.update();
 */
import { check, checkWhole } from '../../base/checks';
import { unknownName } from '../../base/errors';

/** The GLSL type and the bytes of each vertex format. */
export const VERTEX_FORMATS = {
  float32: { glsl: 'float', bytes: 4 },
  float32x2: { glsl: 'vec2', bytes: 8 },
  float32x3: { glsl: 'vec3', bytes: 12 },
  float32x4: { glsl: 'vec4', bytes: 16 },
  sint16x2: { glsl: 'vec2', bytes: 4 },
  uint16x2: { glsl: 'vec2', bytes: 4 },
  unorm8x4: { glsl: 'vec4', bytes: 4 },
};

/** Two triangles. */
export const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];
export const INDICES_PER_QUAD = QUAD_CORNERS.length;

/** The attributes of a vertex, in the order that they lie in memory. */
export type Layout = Record<string, keyof typeof VERTEX_FORMATS>;

/** What `mesh` takes. Give `layout` with `vertices`, or `indices`, or all three. */
export interface MeshOptions {
  layout?: Layout;
  vertices?: Float32Array | Uint32Array | Int16Array | Uint16Array | Uint8Array;
  /** `'quads'` is the engine's one shared buffer, which joins every four vertices into a quad. */
  indices?: Uint16Array | Uint32Array | 'quads';
  /** Whether the vertices will change. Indices never do. */
  dynamic?: boolean;
}

/** Vertices, indices or both. */
export interface Mesh extends Readonly<MeshOptions> {
  /** Bytes per vertex. */
  readonly stride: number;
  /** How many vertices are in use. */
  vertexCount: number;
  /** Counts the updates. */
  revision: number;
  /** Says that a dynamic mesh's vertices changed, and how many are now in use; all by default. */
  update(vertexCount?: number): void;
}

/** Bytes per vertex. Throws for an unknown format. */
export function strideOf(layout: Layout): number {
  let stride = 0;
  for (const [name, format] of Object.entries(layout)) {
    if (!Object.hasOwn(VERTEX_FORMATS, format)) {
      const hint = `It is that of the attribute "${name}".`;
      throw unknownName('vertex format', format, Object.keys(VERTEX_FORMATS), hint);
    }
    stride += VERTEX_FORMATS[format].bytes;
  }
  return stride;
}

/** Makes a mesh. */
/* @__NO_SIDE_EFFECTS__ */
export function mesh(options: MeshOptions): Mesh {
  const { layout, vertices, indices, dynamic } = options;
  const isComplete = layout ? vertices : indices && !vertices;
  if (!isComplete) {
    throw new Error('A mesh needs "layout" with "vertices", or "indices", or all three.');
  }
  const stride = strideOf(layout ?? {});
  const capacity = vertices ? vertices.byteLength / stride : 0;
  const wanted = `a multiple of the layout's ${stride} bytes long`;
  check(Number.isInteger(capacity), 'vertices', wanted, vertices?.byteLength);
  return {
    ...options,
    stride,
    vertexCount: capacity,
    revision: 0,
    update(vertexCount = capacity) {
      if (!dynamic) throw new Error('Only a mesh made with "dynamic: true" can be updated.');
      checkWhole('vertexCount', vertexCount, 0, capacity);
      this.vertexCount = vertexCount;
      this.revision++;
    },
  };
}
