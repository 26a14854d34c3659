/**
 * A draw state plugs meshes and textures into a pipeline, and checks that they fit.
 *
 *     const water = drawState({ pipeline: ripple, meshes: [strip], textures: { image: 'water' } });
 *     g.mesh(water, { time: ctx.tick });
 */
import type { SpriteKey } from '../../assets/keys';
import { MAX_SIDE } from '../../assets/sprite';
import { checkWhole } from '../../base/checks';
import { unknownName } from '../../base/errors';
import type { Size } from '../../base/geometry';
import type { Mesh } from './mesh';
import { MAX_MESHES, type Pipeline } from './pipeline';
import type { TextureBlock, UniformBlock } from './uniforms';

/** A texture that a pass draws into. */
export interface Target {
  /** With none, it matches the frame, so `gl_FragCoord` means the same pixel in both. */
  readonly size: Size | undefined;
}

/** What a texture slot takes: a target, or a sprite's first frame. */
export type TextureInput = Target | SpriteKey;

type InputFor<Declared> = Declared extends string ? TextureInput : readonly TextureInput[];

/** What `drawState` takes. */
export interface DrawStateOptions<Uniforms extends UniformBlock, Textures extends TextureBlock> {
  pipeline: Pipeline<Uniforms, Textures>;
  /** One to four. Those with vertices match the pipeline's layouts in order; one may have indices. */
  meshes: readonly Mesh[];
  /** One for each texture of the pipeline, in both stages. */
  textures?: NoInfer<{
    [Name in keyof Textures]: InputFor<Textures[Name]>;
  }>;
}

/** A pipeline with its meshes and textures, ready for `g.mesh`. */
export interface DrawState<Uniforms extends UniformBlock = UniformBlock> {
  readonly pipeline: Pipeline<Uniforms>;
  readonly meshes: readonly Mesh[];
  /** By slot number. */
  readonly textures: readonly TextureInput[];
}

/** Makes a target for `g.pass`. */
/* @__NO_SIDE_EFFECTS__ */
export function target(size?: Size): Target {
  if (size === undefined) return { size };
  const { width, height } = Object(size);
  checkWhole('width', width, 1, MAX_SIDE);
  checkWhole('height', height, 1, MAX_SIDE);
  return { size: { width, height } };
}

function checkMeshes({ name, layouts }: Pipeline, meshes: readonly Mesh[]): void {
  const fail = (problem: string): never => {
    throw new Error(`The meshes do not fit the pipeline "${name}": ${problem}.`);
  };
  if (meshes.length < 1) fail('mesh slot 0 is empty');
  if (meshes.length > MAX_MESHES) fail(`there is no mesh slot ${MAX_MESHES}, only 0 to 3`);
  if (meshes.filter((mesh) => mesh.indices).length > 1) fail('more than one has indices');
  const given = meshes.flatMap((mesh) => (mesh.layout ? [mesh.layout] : []));
  for (let slot = 0; slot < Math.max(given.length, layouts.length); slot++) {
    for (const attribute in { ...layouts[slot], ...given[slot] }) {
      const [wanted, found] = [layouts[slot]?.[attribute], given[slot]?.[attribute]];
      if (wanted === found) continue;
      fail(
        `in layout ${slot} the attribute "${attribute}" is ${found ?? 'missing'} in the mesh ` +
          `and ${wanted ?? 'missing'} in the pipeline`,
      );
    }
  }
}

/** Makes a draw state. Make it once, outside `draw`. */
/* @__NO_SIDE_EFFECTS__ */
export function drawState<Uniforms extends UniformBlock, Textures extends TextureBlock>(
  options: DrawStateOptions<Uniforms, Textures>,
): DrawState<Uniforms> {
  const { pipeline, meshes } = options;
  checkMeshes(pipeline, meshes);
  const given: Record<string, unknown> = options.textures ?? {};
  const names = pipeline.textures.map(({ name }) => name);
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray) throw unknownName('texture', stray, names, `The pipeline is "${pipeline.name}".`);
  const textures = pipeline.textures.flatMap(({ name, count, offset }) => {
    const inputs = [given[name] ?? []].flat() as TextureInput[];
    if (inputs.length === count) return inputs;
    throw new Error(
      `The texture "${name}" (slot ${offset}) of the pipeline "${pipeline.name}" ` +
        `takes ${count}, not ${inputs.length}.`,
    );
  });
  return { pipeline, meshes, textures };
}
