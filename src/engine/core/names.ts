/** Scene names and parameters as types, taken from the game's `PixelfitGame`. Without it, any pass. */
import type { Declared } from '../base/declared';

type Scenes = Declared<'scenes', Record<string, (ctx: never, params?: unknown) => void>>;

/** The name of one of the game's scenes. */
export type SceneName = keyof Scenes & string;

/** What a scene takes after `ctx`, as a list of arguments. For several names, what suits them all. */
export type SceneParams<Name extends SceneName> = Scenes[Name] extends (
  ctx: never,
  params: infer Params,
) => void
  ? Scenes[Name] extends (ctx: never) => void
    ? NoneOrOptional<Scenes[Name], Params>
    : [params: Params]
  : never;

type NoneOrOptional<
  Scene extends (...all: never) => void,
  Params,
> = Parameters<Scene>['length'] extends 0 | 1 ? [] : [params?: Params];
