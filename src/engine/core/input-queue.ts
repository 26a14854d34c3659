/**
 * Collects what devices do between ticks, and hands it over one tick at a time. Each control and
 * pointer goes up or down at most once a tick, and the rest waits its turn, so that no press is
 * lost or seen twice at any refresh rate.
 *
 *     queue.control('keyboard', 'Space', 1);
 *     queue.control('keyboard', 'Space', 0);
 *     queue.take(); // Space is down; the next `take` releases it
 */
import { DOWN_FROM, type Device } from './controls';
import type { Changes, Held, PointerSample } from './host';

export interface InputQueue {
  /** A control moved: 0 is up and 1 is fully down. */
  control(device: Device, name: string, value: number): void;
  /** A pointer moved, or went up or down. With `leaves`, this is its last sample. */
  pointer(sample: PointerSample, leaves?: boolean): void;
  /** Anything else changed. */
  set(changes: Changes): void;
  /** Lets go of every control of a device. */
  release(device: Device): void;
  /** Lets go of everything. */
  releaseAll(): void;
  /** The changes for one tick. */
  take(): Changes | undefined;
}

/** Presses and releases that may wait on one control. Even, so dropping the excess keeps order. */
const MOST_WAITING = 16;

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
    if (!this.idle && isDown(this.latest) === isDown(waiting.at(-2) ?? this.seen)) waiting.pop();
    if (waiting.push(value) > MOST_WAITING) waiting.splice(0, 2);
  }

  advance(): void {
    this.seen = this.waiting.shift() ?? this.seen;
  }
}

export function createInputQueue(): InputQueue {
  const devices = new Map<Device, Map<string, Track<number>>>([['keyboard', new Map()]]);
  const pointers = new Map<number, Track<PointerSample>>();
  const leaving = new Set<number>();
  const pointerTrack = (first: PointerSample): Track<PointerSample> =>
    new Track<PointerSample>({ ...first, down: false }, (sample) => sample.down);
  const primary = pointerTrack({ id: 0, x: 0, y: 0, down: false, inside: false });
  let changes: Changes | undefined;
  let controlsMoved = false;
  let pointersMoved = false;

  function takeHeld(): Held {
    const held: Held = {};
    controlsMoved = false;
    for (const [device, controls] of devices) {
      const values: Record<string, number> = (held[device] = {});
      for (const [name, track] of controls) {
        track.advance();
        if (track.seen > 0) values[name] = track.seen;
        controlsMoved ||= !track.idle;
      }
    }
    return held;
  }

  function takePointers(): Changes {
    primary.advance();
    pointersMoved = !primary.idle;
    for (const [id, track] of pointers) {
      if (track.idle && leaving.delete(id)) pointers.delete(id);
      track.advance();
      pointersMoved ||= !track.idle || leaving.has(id);
    }
    return { pointer: primary.seen, pointers: [...pointers.values()].map((track) => track.seen) };
  }

  const queue: InputQueue = {
    control(device, name, value) {
      let controls = devices.get(device);
      if (!controls) devices.set(device, (controls = new Map()));
      let track = controls.get(name);
      if (value === (track?.latest ?? 0)) return;
      if (!track) controls.set(name, (track = new Track<number>(0, (held) => held >= DOWN_FROM)));
      if (value >= DOWN_FROM && track.latest < DOWN_FROM) queue.set({ lastDevice: device });
      track.add(value);
      controlsMoved = true;
    },
    pointer(sample, leaves = false) {
      const track = pointers.get(sample.id) ?? pointerTrack(sample);
      pointers.set(sample.id, track);
      // The first pointer down stays the primary one until it lifts; a second finger never jumps in.
      const free = !primary.latest.down && !track.latest.down;
      if (free || primary.latest.id === sample.id) primary.add(sample);
      track.add(sample);
      if (leaves) leaving.add(sample.id);
      else leaving.delete(sample.id);
      pointersMoved = true;
    },
    set(more) {
      changes = Object.assign(changes ?? {}, more);
    },
    release(device) {
      for (const name of devices.get(device)?.keys() ?? []) queue.control(device, name, 0);
    },
    releaseAll() {
      for (const device of devices.keys()) queue.release(device);
      for (const { latest } of pointers.values()) {
        if (latest.down) queue.pointer({ ...latest, down: false }, true);
      }
    },
    take() {
      if (controlsMoved) queue.set({ held: takeHeld() });
      if (pointersMoved) queue.set(takePointers());
      const taken = changes;
      changes = undefined;
      return taken;
    },
  };
  return queue;
}
