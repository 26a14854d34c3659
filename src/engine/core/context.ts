/** Makes the `ctx` of a scene from the parts of its simulation. scene.ts says what each member means. */
import { check, checkFinite, checkFunction, checkOneOf, checkRange } from '../base/checks';
import type { Random } from '../base/random';
import { SceneSurface, surfaceOutputs } from '../draw/surface';
import { createView } from '../draw/view';
import type { Input } from '../input/input';
import { createAssets } from './assets';
import { FORBIDDEN, type Host, type Outside } from './host';
import type { Language } from './language';
import type { Pace } from './pace';
import type { Requested, RequestOptions, Requests } from './requests';
import type { Saves } from './slots';
import type { Context } from './scene';
import type { SceneChange } from './scene-change';
import type { Screen } from './screen';
import type { Audio } from './sound/audio';
import { createTimers, type Running } from './tasks';

/** What a `ctx` needs of its simulation. */
interface Services {
  readonly tick: number;
  readonly stack: readonly { ctx: Context }[];
  readonly host: Host;
  readonly outside: Outside;
  readonly input: Input;
  readonly saves: Saves;
  readonly screen: Screen;
  readonly random: Random;
  readonly audio: { api: Audio };
  readonly language: { api: Language };
  readonly requests: Requests;
  readonly shared: Map<string, object>;
  pace: Pace;
  plan(change: SceneChange): void;
  checkNotDrawing(call: string): void;
  whileDrawing(draw: () => void): void;
}

/** Ten seconds. Any longer, and the game would seem to hang. */
const MAX_HIT_STOP = 600;

/** The key under which a `ctx` takes any kind of scene change. */
const PLAN = Symbol();

export const planOf = (ctx: Context): Services['plan'] => Reflect.get(ctx, PLAN);

function share(simulation: Services, name: string, create: () => object): object {
  check(typeof name === 'string', 'name', 'a text', name);
  checkFunction('create', create);
  if (!simulation.shared.has(name)) {
    simulation.checkNotDrawing(`The first ctx.shared("${name}")`);
    const made = create();
    check(Object(made) === made, 'create()', 'an object, such as { coins: 0 }', made);
    simulation.shared.set(name, made);
  }
  return simulation.shared.get(name)!;
}

/** For the scene that would start next. */
export function createContext(simulation: Services, tasks: Running): Context {
  const { outside } = simulation;
  const depth = simulation.stack.length + 1;
  const isCovered = (): boolean =>
    simulation.stack.length > depth && simulation.stack[depth - 1].ctx === ctx;
  const ctx: Context & { [PLAN]: Services['plan'] } = {
    [PLAN]: (change) => simulation.plan(change),
    get width() {
      return outside.width;
    },
    get height() {
      return outside.height;
    },
    get tick() {
      return simulation.tick;
    },
    get covered() {
      return isCovered();
    },
    get focused() {
      return outside.focused;
    },
    ...createTimers(tasks, simulation.checkNotDrawing),
    input: simulation.input,
    saves: simulation.saves,
    screen: simulation.screen,
    language: simulation.language.api,
    random: simulation.random,
    audio: simulation.audio.api,
    assets: createAssets(simulation.host, outside),
    tune: (name, value, min, max) => {
      checkFinite('value', value);
      checkFinite('min', min);
      checkFinite('max', max);
      simulation.host.onTune?.(name, value, min, max);
      return outside.tuned[name]?.from === value ? outside.tuned[name].value : value;
    },
    shared: <T extends object>(name: string, create: () => T) =>
      share(simulation, name, create) as T,
    setShared(name, object) {
      simulation.checkNotDrawing('ctx.setShared');
      check(typeof name === 'string', 'name', 'a text', name);
      check(Object(object) === object, 'object', 'an object, such as { coins: 0 }', object);
      simulation.shared.set(name, object);
    },
    request: <T>(work: () => T, options?: RequestOptions) => {
      simulation.checkNotDrawing('ctx.request');
      return simulation.requests.make(work, options) as Requested<Awaited<T>>;
    },
    ad(kind) {
      simulation.checkNotDrawing('ctx.ad');
      checkOneOf('kind', kind, ['break', 'reward']);
      return simulation.requests.make(() => simulation.host.ad(kind)) as Requested<boolean>;
    },
    get canShowAds() {
      return outside.canShowAds;
    },
    allows(what) {
      checkOneOf('what', what, FORBIDDEN);
      return !outside.forbidden.includes(what);
    },
    hitStop: (ticks) => {
      simulation.checkNotDrawing('ctx.hitStop');
      checkRange('ticks', ticks, 0, MAX_HIT_STOP);
      simulation.pace = {
        ...simulation.pace,
        stop: Math.max(simulation.pace.stop, Math.round(ticks)),
      };
    },
    slowMotion: (speed) => {
      simulation.checkNotDrawing('ctx.slowMotion');
      checkRange('speed', speed, 0.01, 1);
      simulation.pace = { ...simulation.pace, speed: Math.min(simulation.pace.speed, speed) };
    },
    surface: (size, repaint) => {
      simulation.checkNotDrawing('ctx.surface');
      return new SceneSurface(size, repaint, ctx);
    },
    view: (options) => createView(ctx, options),
    pixi(create) {
      checkFunction('create', create);
      return { create, owner: ctx };
    },
    go: (name: string, ...[params]: unknown[]) => simulation.plan({ kind: 'go', name, params }),
    push: (name: string, ...[params]: unknown[]) =>
      simulation.plan({ kind: 'push', name, params, from: ctx }),
    pop: (result) => simulation.plan({ kind: 'pop', result }),
  };
  surfaceOutputs.set(ctx, {
    clear: (surface) => simulation.host.surfaces.clear(surface),
    paint: (surface, draw) => {
      simulation.checkNotDrawing('Painting a surface');
      simulation.whileDrawing(() => simulation.host.surfaces.paint(surface, draw));
    },
  });
  return ctx;
}
