/**
 * Collects what devices do between ticks, and hands it over one tick at a time. Each control and
 * pointer goes up or down at most once a tick, and the rest waits its turn, so that no press is
 * lost or seen twice at any refresh rate.
 *
 *     queue.control('keyboard', 'Space', 1);
 *     queue.control('keyboard', 'Space', 0);
 *     queue.take(); // Space is down; the next `take` releases it
 */
import { distance } from '../base/geometry';
import { copyJson } from '../base/json';
import { DOWN_FROM, type Device } from './controls';
import type { Held, InputEvents, InputState, PointerSample } from './state';

/** `State` is what lasts, and `Events` what happens on one tick. A host adds its own to each. */
export interface InputQueue<State = InputState, Events = InputEvents> {
  /** While it is set, nothing goes down, and nothing is typed or scrolled. */
  isDeaf: boolean;
  /** A control moved: 0 is up and 1 is fully down. */
  control(device: Device, name: string, value: number): void;
  /** A pointer moved, or went up or down. With `leaves`, this is its last sample. */
  pointer(sample: PointerSample, leaves?: boolean): void;
  /** Something that lasts has changed. */
  set(changes: Partial<State>): void;
  /** Something has happened. If it happens twice between ticks, the second waits for the next. */
  send<Name extends keyof Events>(name: Name, value: Events[Name]): void;
  /** Adds to an event that is a list. The next tick gets all of it. */
  gather(name: keyof Events, item: unknown): void;
  /** Lets go of every control of a device. */
  release(device: Device): void;
  /** Lets go of every control, and cancels every pointer's press. */
  releaseAll(): void;
  /** The changes for one tick. */
  take(): Partial<State & Events> | undefined;
}

/** Presses and releases that may wait on one control. Even, so dropping the excess keeps order. */
const MAX_WAITING = 16;

/** A press is the second of a double click this soon after a release, and this near, in native pixels. */
const DOUBLE_TICKS = 24;
const DOUBLE_REACH = 12;

/** One value over time: as the last tick saw it, and as the coming ticks will. */
class Track<T> {
  private readonly waiting: T[] = [];

  constructor(
    public seen: T,
    private readonly isDown: (value: T) => boolean,
  ) {}

  get latest(): T {
    return this.waiting.at(-1) ?? this.seen;
  }

  get idle(): boolean {
    return this.waiting.length === 0;
  }

  add(value: T): void {
    const { waiting, isDown } = this;
    // An edge keeps its own tick, and with it the place where it happened. Mere motion does not.
    const previous = waiting.at(-2) ?? this.seen;
    const latestIsEdge = isDown(this.latest) !== isDown(previous);
    if (!latestIsEdge) waiting.pop();
    waiting.push(value);
    if (waiting.length > MAX_WAITING) waiting.splice(0, 2);
  }

  advance(): void {
    this.seen = this.waiting.shift() ?? this.seen;
  }
}

export function createInputQueue<
  State extends InputState,
  Events extends InputEvents,
>(): InputQueue<State, Events> {
  const devices = new Map<Device, Map<string, Track<number>>>([['keyboard', new Map()]]);
  const pointers = new Map<number, Track<PointerSample>>();
  const leaving = new Set<number>();
  const pointerTrack = (first: PointerSample): Track<PointerSample> =>
    new Track<PointerSample>({ ...first, down: false }, (sample) => sample.down);
  const primary = pointerTrack({ id: 0, x: 0, y: 0, down: false, inside: false });
  const events = new Map<keyof Events, unknown[]>();
  let changes: object | undefined;
  let controlsMoved = false;
  let pointersMoved = false;
  let ticksSinceRelease = Infinity;
  let lastRelease = primary.seen;

  function note(more: Partial<InputState & InputEvents> | Partial<State>): void {
    changes = { ...changes, ...more };
  }

  function takeHeld(): Held {
    const held: Held = {};
    controlsMoved = false;
    for (const [device, controls] of devices) {
      const values: Record<string, number> = {};
      held[device] = values;
      for (const [name, track] of controls) {
        track.advance();
        if (track.seen > 0) values[name] = track.seen;
        controlsMoved ||= !track.idle;
      }
    }
    return held;
  }

  function takePointers(): Partial<InputState> {
    primary.advance();
    pointersMoved = !primary.idle;
    for (const [id, track] of pointers) {
      if (track.idle && leaving.delete(id)) pointers.delete(id);
      track.advance();
      pointersMoved ||= !track.idle || leaving.has(id);
    }
    return { pointer: primary.seen, pointers: [...pointers.values()].map((track) => track.seen) };
  }

  function markDouble(sample: PointerSample, wasDown: boolean): PointerSample {
    if (wasDown && !sample.down) {
      lastRelease = sample;
      ticksSinceRelease = 0;
    }
    const isSoon = sample.down && !wasDown && ticksSinceRelease <= DOUBLE_TICKS;
    return isSoon && distance(sample, lastRelease) <= DOUBLE_REACH
      ? { ...sample, double: true }
      : sample;
  }

  const queue: InputQueue<State, Events> = {
    isDeaf: false,
    control(device, name, value) {
      if (queue.isDeaf && value > 0) return;
      const controls = devices.get(device) ?? new Map<string, Track<number>>();
      devices.set(device, controls);
      if (value === (controls.get(name)?.latest ?? 0)) return;
      const track = controls.get(name) ?? new Track<number>(0, (held) => held >= DOWN_FROM);
      controls.set(name, track);
      if (value >= DOWN_FROM && track.latest < DOWN_FROM) {
        // Not through `send`: two presses between ticks are one event.
        note({ lastDevice: device, anyPress: true });
      }
      track.add(value);
      controlsMoved = true;
    },
    pointer(given, leaves = false) {
      if (queue.isDeaf && given.down) return;
      const track = pointers.get(given.id) ?? pointerTrack(given);
      pointers.set(given.id, track);
      const sample = markDouble(given, track.latest.down);
      // The first pointer down stays the primary one until it lifts; a second finger never jumps in.
      const free = !primary.latest.down && !track.latest.down;
      if (free || primary.latest.id === sample.id) {
        primary.add(sample);
        if (leaves && sample.inside) primary.add({ ...sample, inside: false });
      }
      track.add(sample);
      if (leaves) leaving.add(sample.id);
      else leaving.delete(sample.id);
      pointersMoved = true;
    },
    // Copies, since a replay keeps them and the caller may change its own.
    set: (more) => note(copyJson(more)),
    send(name, value) {
      events.set(name, [...(events.get(name) ?? []), copyJson(value)]);
    },
    gather(name, item) {
      if (queue.isDeaf) return;
      note({ [name]: [...(Object(changes)[name] ?? []), ...copyJson([item])] });
    },
    release(device) {
      for (const name of devices.get(device)?.keys() ?? []) queue.control(device, name, 0);
    },
    releaseAll() {
      for (const device of devices.keys()) queue.release(device);
      for (const { latest } of pointers.values()) {
        if (latest.down) {
          queue.pointer({ ...latest, down: false, inside: false, cancelled: true }, true);
        }
      }
    },
    take() {
      ticksSinceRelease++;
      if (controlsMoved) note({ held: takeHeld() });
      if (pointersMoved) note(takePointers());
      for (const [name, waiting] of events) {
        note({ [name]: waiting.shift() });
        if (waiting.length === 0) events.delete(name);
      }
      const taken = changes;
      changes = undefined;
      return taken;
    },
  };
  return queue;
}
