/**
 * A `go` behind a transition. The old scene stands still while that closes, and the new one plays
 * while it opens.
 *
 *     transitionTo(ctx, 'iris', 'level', { number: 2 });
 */
import { checkColor, checkOneOf, checkWhole } from '../../base/checks';
import { SHAPES, type TransitionShape } from './transition';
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
  planOf(ctx)({ kind: 'transition', name: scene, params, style: { shape, ticks, color } });
}
