/** Notes how each scene of a simulation started, and makes checkpoints from that. */
import type { WantedMusic } from '../core/sound/audio';
import type { Waiting } from '../core/requests';
import { stateOf } from '../core/scene';
import type { ActiveScene, Simulation } from '../core/simulation';
import { capture, Numbering, type Captured, type Graph, type Node } from './carry/graph';
import { fingerprintOf } from './carry/fingerprints';
import { nameContext } from './carry/modules';
import { KEPT, pathsIn } from './carry/paths';
import type { Ref, Value } from './carry/values';
import { birthRoots, ROOTS, type Checkpoint, type Moment, type Start } from './checkpoint';
import { afresh } from './recording';

/** Each of them runs again at every scrub and reload. The shared objects of any more are made afresh. */
const MAX_SHARING_SCENES = 8;

interface Entry {
  start: Start;
  active: ActiveScene;
  /** What its body made. */
  born: object[];
  /** The shared objects that it made. While one lasts, it must run again, even once it has ended. */
  shared: object[];
  requests: Waiting[];
  /** As its body left it. */
  sound: WantedMusic;
}

function graphsOf(entries: Entry[]): Graph[] {
  return entries.flatMap(({ start }) => [start, start.birth]);
}

export class Journal {
  /** The moment before a scene's body, while it runs or if it has thrown. */
  starting: Checkpoint | undefined;
  /** The lowest scene, though its body may have thrown. */
  bottom: { name: string; params: unknown } = { name: '', params: undefined };
  private entries: Entry[] = [];
  private readonly entryOf = new WeakMap<ActiveScene, Entry>();
  private readonly numbering = new Numbering();
  /** The maps that the body under way has asked for, as roots. */
  private maps: Record<string, object> = {};

  constructor(private readonly simulation: Simulation) {}

  /** The present, with only the lowest `depth` scenes. */
  now(depth = this.simulation.stack.length): Checkpoint {
    const scenes = this.simulation.stack.slice(0, depth);
    return this.checkpoint(this.entriesFor(scenes), this.rootsOf(scenes), depth);
  }

  /** As `now`, but the top one of them is as its body left it. */
  restarted(depth: number): Checkpoint {
    const scenes = this.simulation.stack.slice(0, depth);
    const { requests, sound } = this.entries.find(({ active }) => active === scenes.at(-1))!;
    const roots = { ...this.rootsOf(scenes.slice(0, -1), depth), '(requests)': requests };
    return { ...this.checkpoint(this.entriesFor(scenes), roots, depth), sound };
  }

  /** The moment before a scene would start in place of all, with the shared objects as they are. */
  before(scene: string, params?: unknown): Checkpoint {
    const roots = { [ROOTS.params]: params, [ROOTS.shared]: this.simulation.shared };
    return { ...this.checkpoint(this.entriesFor([]), roots, 0), scene };
  }

  /** What a scene's body made. */
  bornIn(scene: ActiveScene): object[] {
    return this.entryOf.get(scene)?.born ?? [];
  }

  /** Says where the shared objects hold something that no reload could make again, if they do. */
  culprit(): string | undefined {
    const { graph } = capture({ [ROOTS.shared]: this.simulation.shared }, this.numbering, []);
    const nodes = new Map<Value, Node>(Object.entries(graph.nodes));
    const isBorn = (ref: Value): boolean =>
      this.entries.some(({ start }) => (ref as Ref) in start.birth.nodes);
    function whatIs(ref: Value): string | undefined {
      const { hidden, unique, class: type } = nodes.get(ref)!;
      const made = unique ?? nodes.get(type ?? null)?.unique;
      return (
        hidden ??
        (made && !isBorn(unique ? ref : type!) ? `${made}, which was made in play` : undefined)
      );
    }
    const { needed, of } = pathsIn(graph, nodes);
    const found = needed.find(whatIs);
    return found ? `${of(found)} is ${whatIs(found)}` : undefined;
  }

  /** Call before a scene's body. Call what it returns after. */
  onStart(scene: string, params: unknown): () => void {
    const { stack, shared } = this.simulation;
    if (stack.length === 0) this.bottom = { name: scene, params };
    const sharedBefore = new Set(shared.values());
    // As after an import, when nothing is left of the scenes before.
    this.entries = stack.length + shared.size === 0 ? [] : this.entriesFor(stack);
    const roots = { [ROOTS.params]: params, ...this.rootsOf(stack) };
    const { starts, ...moment } = this.checkpoint(this.entries, roots, stack.length);
    this.starting = { ...moment, starts, scene };
    this.maps = {};
    return () => {
      this.starting = undefined;
      this.noteBirth(
        { ...moment, scene },
        [...shared.values()].filter((one) => !sharedBefore.has(one)),
      );
    };
  }

  /** A map is born when its scene first asks for it, which may be long after the body. */
  onMap(assets: object, key: string, map: object): void {
    const roots = { [ROOTS.map + key]: map };
    const entry = this.entries.find(({ active }) => active.ctx.assets === assets);
    if (entry) this.addBirth(entry, capture(roots, this.numbering, graphsOf(this.entries)));
    else Object.assign(this.maps, roots);
  }

  private noteBirth(moment: Moment & { scene: string }, shared: object[]): void {
    const { simulation, numbering, entries } = this;
    const active = simulation.stack.at(-1)!;
    nameContext(active.ctx);
    const earlier = [...graphsOf(entries), moment];
    const requests = [...simulation.requests.waiting]
      .filter(([id]) => id > moment.requests)
      .map(([, request]) => request);
    const hasRoom = entries.filter(({ shared }) => shared.length > 0).length < MAX_SHARING_SCENES;
    const entry: Entry = {
      start: {
        ...moment,
        opener: active.opener,
        birth: { roots: {}, nodes: {}, fingerprints: {} },
      },
      active,
      born: [],
      shared: hasRoom ? shared : [],
      requests,
      sound: simulation.audio.music,
    };
    const roots = { ...birthRoots(simulation, requests), ...this.maps };
    this.addBirth(entry, capture(roots, numbering, earlier));
    entries.push(entry);
    this.entryOf.set(active, entry);
  }

  private addBirth(entry: Entry, { graph, born, inLists }: Captured): void {
    const { roots, nodes, fingerprints } = entry.start.birth;
    Object.assign(roots, graph.roots);
    Object.assign(nodes, graph.nodes);
    for (const item of inLists) fingerprints[this.numbering.of(item)] = fingerprintOf(item);
    entry.born = entry.born.concat(born);
  }

  /** Each start is told as a change from those before it, so only the last ones can be left out. */
  private entriesFor(scenes: readonly ActiveScene[]): Entry[] {
    const lasting = [...this.simulation.shared.values()];
    const isNeeded = ({ active, shared }: Entry): boolean =>
      scenes.includes(active) || shared.some((one) => lasting.includes(one));
    return this.entries.slice(0, this.entries.findLastIndex(isNeeded) + 1);
  }

  private rootsOf(scenes: readonly ActiveScene[], depth = scenes.length): Record<string, unknown> {
    const kept = this.entries.filter(({ active }) => scenes.includes(active));
    const ofScenes = scenes.flatMap(({ scene, tasks }, at) => [
      [ROOTS.state(at, depth), stateOf(scene)],
      [ROOTS.tasks(at), tasks],
    ]);
    return {
      ...Object.fromEntries(ofScenes),
      [ROOTS.shared]: this.simulation.shared,
      [ROOTS.transition]: this.simulation.transition,
      ...this.requestRoots(),
      [KEPT]: kept.flatMap(({ born }) => born),
    };
  }

  private requestRoots(): Record<string, unknown> {
    const waiting = [...this.simulation.requests.waiting];
    return Object.fromEntries(
      waiting.map(([id, { requested }]) => [ROOTS.request + id, requested]),
    );
  }

  private checkpoint(entries: Entry[], roots: Record<string, unknown>, depth: number): Checkpoint {
    return {
      ...afresh(this.simulation),
      scene: undefined,
      depth,
      ...capture(roots, this.numbering, graphsOf(entries)).graph,
      starts: entries.map(({ start }) => start),
    };
  }
}
