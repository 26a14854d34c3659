/**
 * A scene is a function. Its body is "enter"; what it returns runs until the scene is left.
 *
 *     function play(ctx: Context): Scene {
 *       const hero = { x: 240, y: 160 };
 *       return {
 *         state: { hero },
 *         update: () => (hero.x += ctx.input.axis('left', 'right')),
 *         draw: (g) => g.sprite('hero', hero),
 *       };
 *     }
 */
import type { IfDeclared } from '../base/declared';
import type { Size } from '../base/geometry';
import type { Random } from '../base/random';
import type { Draw, PixiLayer, PixiTools, PixiTypes, Surface } from '../draw/draw';
import type { View, ViewOptions } from '../draw/view';
import type { Input } from '../input/input';
import type { Assets } from './assets';
import type { Audio } from './sound/audio';
import type { AdKind, Forbidden } from './host';
import type { Language } from './language';
import type { SceneName, SceneParams } from './names';
import type { Requested, RequestOptions } from './requests';
import type { Saves } from './slots';
import type { Screen } from './screen';
import type { Timers } from './tasks';

/** What a scene function returns. */
export interface Scene<State = unknown> {
  /** All that changes. Tests read it, and hot reload keeps it. */
  state?: State;
  /** True of a scene that is play, and not a menu. A platform is told while such a scene is on top. */
  playing?: boolean;
  /** Runs 60 times a second while the scene is on top. Nothing else changes state. */
  update?: IfDeclared<() => NotAsync, () => void>;
  /** Runs any number of times, or never, and changes nothing. */
  draw(g: Draw): void;
  /** Runs once, as the scene ends. */
  exit?(): void;
  /** Runs when a scene that this one pushed has popped, with what it gave `ctx.pop`. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each scene names its own type
  resume?(result?: any): void;
}

/** Anything but a promise. */
type NotAsync = void | null | boolean | number | string | (object & { then?: never });

/** Starts a scene. `params` is what `ctx.go` or `ctx.push` was given. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each scene names its own type
export type SceneFunction = (ctx: Context, params?: any) => Scene;

/** A scene's whole view of the engine. */
export interface Context extends Timers {
  /** The native size. It can change between ticks, as in `adaptive` mode. */
  readonly width: number;
  readonly height: number;
  /** Ticks finished since the game started. */
  readonly tick: number;
  /** Whether the game has the keyboard's focus. */
  readonly focused: boolean;
  /** Whether another scene is on top of this one. Only `draw` can see it true. */
  readonly covered: boolean;
  readonly input: Input;
  readonly random: Random;
  readonly audio: Audio;
  readonly assets: Assets;
  readonly saves: Saves;
  readonly screen: Screen;
  readonly language: Language;
  /** Returns `value`, unless its slider in the debug overlay has been moved. Call it at each use. */
  tune(name: string, value: number, min: number, max: number): number;
  /** An object that outlives scenes: made by `create` at the first call, and the same one after. */
  shared<T extends object>(name: string, create: () => T): T;
  /** Replaces a shared object, as for a new or a loaded game. Running scenes keep the old one, so follow it with `ctx.go`. */
  setShared(name: string, object: object): void;
  /** Calls `work` once, in live play only. Its result is recorded, so a replay needs no network or clock. */
  request<T>(work: () => T, options?: RequestOptions): Requested<Awaited<T>>;
  /** Asks the platform for an ad, during which the game is still and silent. Its `value` says whether one was watched. */
  ad(kind: AdKind): Requested<boolean>;
  /** Whether there is a platform that has ads. */
  readonly canShowAds: boolean;
  /** False of what the platform forbids, so that a game can hide its own links, say. */
  allows(what: Forbidden): boolean;
  /** Has the whole game stand still for this many sixtieths of a second, after this tick. */
  hitStop(ticks: number): void;
  /** Has this tick last longer: at 0.25, four times as long. Call it on each tick of the slow motion. */
  slowMotion(speed: number): void;
  /** Makes a picture that keeps its paint. `repaint`, or an object's method of that name, is called when it is blank. */
  surface(size: Size, repaint?: Surface['repaint']): Surface;
  /** Makes a view: a part of the screen and a camera. */
  view(options?: ViewOptions): View;
  /** Makes a layer of Pixi objects for `g.pixi`. `create` runs at its first draw. */
  pixi<T extends PixiTypes['container']>(create: (tools: PixiTools) => T): PixiLayer<T>;
  /** Ends every scene and starts this one, after the tick. */
  go<Name extends SceneName>(scene: Name, ...params: SceneParams<Name>): void;
  /** Starts a scene on top, after the tick. Those below still draw, but stand still. */
  push<Name extends SceneName>(scene: Name, ...params: SceneParams<Name>): void;
  /** Ends the top scene after the tick, unless it is the only one. The one that pushed it gets `result` in its `resume`. */
  pop(result?: unknown): void;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the game knows their types
export type SharedObjects = ReadonlyMap<string, any>;

/** What is checksummed and carried. An instance of a class is its own state, unless its `state` is an object. */
export function stateOf(scene: Scene): unknown {
  const { state } = scene;
  return Object(state) !== state && scene.constructor !== Object ? scene : state;
}
