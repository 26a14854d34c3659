/**
 * Uniform and texture blocks: declared once, they give the GLSL, the slots and the value types.
 *
 *     uniforms: { time: 'float', tint: 'color', lights: ['vec3', 8] }
 *     textures: { image: 'sampler2D', layers: ['sampler2D', 4] }
 */
import { checkWhole } from '../../base/checks';
import { glslColor } from '../../base/color';
import { describe, unknownName } from '../../base/errors';

/** How many numbers each type holds. A `color` is 0xRRGGBB here and a `vec3` in GLSL. */
const LENGTHS = { float: 1, int: 1, vec2: 2, vec3: 3, vec4: 4, mat3: 9, mat4: 16, color: 3 };

export type UniformType = keyof typeof LENGTHS;

interface ValueOf {
  float: number;
  int: number;
  color: number;
  vec2: readonly [number, number];
  vec3: readonly [number, number, number];
  vec4: readonly [number, number, number, number];
  mat3: ArrayLike<number>;
  mat4: ArrayLike<number>;
}

/** Names with their types; `[type, length]` is an array. */
export type Block<Type extends string> = Record<string, Type | readonly [Type, number]>;

/** The uniforms of a pipeline. */
export type UniformBlock = Block<UniformType>;

/** The textures of one shader stage. */
export type TextureBlock = Block<'sampler2D'>;

/** The values of a block. An array may be given short; the rest is zero. */
export type UniformValues<Uniforms extends UniformBlock> = {
  [Name in keyof Uniforms]: Uniforms[Name] extends readonly [infer Type extends UniformType, number]
    ? readonly ValueOf[Type][]
    : ValueOf[Uniforms[Name] & UniformType];
};

/** One name of a block. `offset` is its first number, or its first texture slot. */
export interface Member<Type extends string = UniformType> {
  name: string;
  type: Type;
  isArray: boolean;
  count: number;
  offset: number;
  /** Numbers or slots, in all. */
  length: number;
}

/** Lays a block out from `offset` onwards. */
export function membersOf<Type extends string>(block: Block<Type>, offset = 0): Member<Type>[] {
  return Object.entries(block).map(([name, declared]) => {
    const isArray = typeof declared !== 'string';
    const [type, count] = isArray ? declared : [declared, 1];
    const each = type === 'sampler2D' ? 1 : LENGTHS[type as UniformType];
    if (!each) throw unknownName('type', type, Object.keys(LENGTHS), `It is that of "${name}".`);
    checkWhole(`${name}[length]`, count, 1, 256);
    const length = each * count;
    const member = { name, type, isArray, count, offset, length };
    offset += length;
    return member;
  });
}

/** Where the next member would start. */
export function endOf(members: readonly Member<string>[]): number {
  const last = members.at(-1);
  return last ? last.offset + last.length : 0;
}

/** The GLSL declarations of a block. */
export function declare(members: readonly Member<string>[]): string[] {
  return members.map(({ name, type, isArray, count }) => {
    return `uniform highp ${type === 'color' ? 'vec3' : type} ${name}${isArray ? `[${count}]` : ''};`;
  });
}

/** Uniforms by name, each as the flat list of numbers that WebGL takes. */
export type FlatUniforms = Record<string, number[]>;

function flatten({ name, type }: Member, value: unknown): number[] {
  const isNumber = LENGTHS[type] === 1 || type === 'color';
  const numbers = isNumber ? [value as number] : Array.from((value ?? []) as ArrayLike<number>);
  if (numbers.length !== (isNumber ? 1 : LENGTHS[type]) || !numbers.every(Number.isFinite)) {
    const given = isNumber ? describe(value) : `[${numbers}]`;
    throw new Error(`The uniform "${name}" needs a ${type}, not ${given}.`);
  }
  return type === 'color' ? glslColor(numbers[0]) : numbers;
}

/** Checks values against their block, since WebGL ignores a wrong name, and copies them. */
export function flattenUniforms(members: readonly Member[], given: object): FlatUniforms {
  const values = given as Record<string, unknown>;
  const flat: FlatUniforms = {};
  for (const name in values) {
    if (members.some((member) => member.name === name)) continue;
    throw unknownName(
      'uniform',
      name,
      members.map((member) => member.name),
    );
  }
  for (const member of members) {
    const { name, type, count, isArray } = member;
    const value = values[name];
    if (!isArray) flat[name] = flatten(member, value);
    else if (Array.isArray(value) && value.length <= count) {
      flat[name] = value.flatMap((item) => flatten(member, item));
    } else throw new Error(`The uniform "${name}" needs a list of up to ${count} ${type} values.`);
  }
  return flat;
}
