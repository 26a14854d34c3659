/**
 * Eases numbers to new values over some ticks. A tween is a coroutine.
 *
 *     ctx.run(tween(banner, { y: 40 }, 30, 'back')); // by itself
 *     yield* tween(hero, { x: door.x }, 60); // within a cutscene
 */
import { check, checkFinite } from '../../base/checks';
import { mixColors } from '../../base/color';
import { lerp } from '../../base/geometry';
import { BLANK, declareClass } from '../../base/kinds';
import { mustRun } from '../../base/watch';
import { close, flatten, isWaitable, Steps, type Coroutine, type Task } from '../../core/tasks';
import { curveOf, type Easing } from './easing';

type Numbers = Record<string, number>;

/** For each field being tweened, the tween that started on it last. Only that one moves it. */
const owners = new WeakMap<object, Map<string, Tween>>();

class Tween extends Steps {
  private tick = 0;
  /** Where each field started, until a later tween takes it over. */
  private readonly from: Numbers = {};

  constructor(
    private readonly target: Numbers,
    private readonly to: Numbers,
    private readonly ticks: number,
    private readonly easing: Easing,
    private readonly isColor: boolean,
  ) {
    super();
  }

  readonly next = (): IteratorResult<void, void> => {
    const { target, from, to, ticks } = this;
    if (this.tick >= Math.max(1, ticks)) return { done: true, value: undefined };
    this.claimFields();
    this.tick++;
    if (this.tick >= ticks) this.finish();
    else {
      const amount = curveOf(this.easing)(this.tick / ticks);
      const mix = this.isColor ? mixColors : lerp;
      checkFinite('easing(t)', amount);
      for (const field in from) target[field] = mix(from[field], to[field], amount);
    }
    return { done: false, value: undefined };
  };

  override return(): IteratorResult<void, void> {
    this.tick = Infinity;
    return super.return();
  }

  finish(): void {
    const { target = {}, to } = this;
    for (const field in this.tick === 0 ? to : this.from) target[field] = to[field];
    this.return();
  }

  /** On every tick, since a reload forgets the owners. */
  private claimFields(): void {
    const { target, from } = this;
    if (!owners.has(target)) owners.set(target, new Map());
    const ownerOf = owners.get(target)!;
    for (const field in this.to) {
      if (this.tick === 0) {
        delete ownerOf.get(field)?.from[field];
        ownerOf.set(field, this);
        from[field] = target[field];
      } else if (field in from && !ownerOf.has(field)) ownerOf.set(field, this);
      else if (ownerOf.get(field) !== this) delete from[field];
    }
  }
}

declareClass('Tween', () => new Tween(BLANK, BLANK, 0, BLANK, false), {
  drop: (copy: Tween) => copy.finish(),
});

function checkTween(target: Numbers, to: Numbers, ticks: number, easing: Easing): void {
  check(Object(target) === target, 'target', 'an object', target);
  check(
    Object(to) === to && Object.keys(to).length > 0,
    'to',
    'an object of numbers, such as { x: 40 }',
    to,
  );
  for (const field in to) {
    checkFinite(`to.${field}`, to[field]);
    check(
      Number.isFinite(target[field]),
      `target.${field}`,
      'a finite number, since "to" has that field',
      target[field],
    );
  }
  checkFinite('ticks', ticks);
  curveOf(easing);
}

/**
 * Moves each field of `to` from its value at the start, and ends exactly on it. A later tween of
 * the same field takes it over.
 */
export function tween<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  to: Record<Field, number>,
  ticks: number,
  easing: Easing = 'inOut',
): Coroutine {
  checkTween(target, to, ticks, easing);
  return mustRun('tween(…)', new Tween(target, to, ticks, easing, false) as Steps as Coroutine);
}

/** As `tween`, for fields that are colours. */
export function tweenColor<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  to: Record<Field, number>,
  ticks: number,
  easing: Easing = 'inOut',
): Coroutine {
  checkTween(target, to, ticks, easing);
  return mustRun('tweenColor(…)', new Tween(target, to, ticks, easing, true) as Steps as Coroutine);
}

function* runAll(all: Iterator<void>[]): Coroutine {
  let running = all;
  try {
    for (;;) {
      running = running.filter((steps) => !steps.next().done);
      if (running.length === 0) return;
      yield;
    }
  } finally {
    running.forEach(close);
  }
}

/** Runs coroutines side by side, until all of them have ended. */
export function together(...all: (Coroutine | Task)[]): Coroutine {
  for (const one of all) check(isWaitable(one), 'together(…)', 'given coroutines or tasks', one);
  return mustRun('together(…)', runAll(all.map(flatten)));
}
