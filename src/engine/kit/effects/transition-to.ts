/**
 * A `go` behind a transition. The old scene stands still while that closes, and the new one plays
 * while it opens.
 *
 *     transitionTo(ctx, 'iris', 'level', { number: 2 });
 */
import { checkColor, checkOneOf, checkWhole } from '../../base/checks';
import { declareClass } from '../../base/kinds';
import type { Destination, Transition } from '../../core/scene-change';
import type { Draw } from '../../draw/draw';
import { SHAPES, transition, type TransitionShape } from './transition';
import { planOf } from '../../core/context';
import type { SceneName, SceneParams } from '../../core/names';
import type { Context } from '../../core/scene';

/** What `transitionTo` takes, if a shape alone will not do. */
export interface TransitionOptions {
  shape: TransitionShape;
  /** For closing, and as many again for opening; 20 by default. */
  ticks?: number;
  /** Black by default. */
  color?: number;
}

class Curtain implements Transition {
  closed = 0;
  next: Destination | undefined;

  constructor(
    readonly shape: TransitionShape,
    readonly ticks: number,
    readonly color: number,
  ) {}

  draw(g: Draw): void {
    transition(g, this.shape, this.closed / this.ticks, this.color);
  }
}

declareClass('Transition', () => new Curtain('fade', 1, 0));

/** As `ctx.go`, behind a transition. */
export function transitionTo<Name extends SceneName>(
  ctx: Context,
  how: TransitionShape | TransitionOptions,
  scene: Name,
  ...[params]: SceneParams<Name>
): void {
  const { shape, ticks = 20, color = 0 } = typeof how === 'object' && how ? how : { shape: how };
  checkOneOf('transition', shape, SHAPES);
  checkWhole('ticks', ticks, 1, 600);
  checkColor('color', color);
  planOf(ctx)({
    kind: 'transition',
    name: scene,
    params,
    transition: new Curtain(shape, ticks, color),
  });
}
