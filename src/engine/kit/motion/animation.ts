/**
 * Plays a sprite's Aseprite tags on ticks. An animation is plain data, so it can go in `state`.
 *
 *     const animation = createAnimation('hero');
 *     animate(ctx, animation, moving ? 'run' : 'idle'); // in update
 *     g.sprite('hero', hero, { frame: animation.frame }); // in draw
 */
import { check, checkRange } from '../../base/checks';
import { unknownName } from '../../base/errors';
import { declarePrivate } from '../../base/kinds';
import { TICKS_PER_SECOND } from '../../core/clock';
import type { SpriteKey, TagName } from '../../assets/keys';
import type { Context } from '../../core/scene';

/** Where a sprite is in a tag. */
export interface Animation<Key extends SpriteKey = SpriteKey> {
  sprite: Key;
  /** The tag that is playing; null for all the frames. */
  tag: string | null;
  /** The frame to draw. */
  frame: number;
  /** Whether it has stopped on its last frame. */
  done: boolean;
  /** Its place in the tag, or -1 before it starts. */
  step: number;
  /** The time on this frame, in thousandths of a tick. */
  elapsed: number;
}

declarePrivate<Animation>({ having: ['sprite', 'tag', 'frame'], fields: ['step', 'elapsed'] });

/** What `animate` takes. */
export interface AnimateOptions {
  /** Stops at the end, even if the tag would loop. */
  once?: boolean;
  /** Starts over, even if this tag is playing. */
  restart?: boolean;
  /** From 0 to 1,000; 1 by default. */
  speed?: number;
  /** Called as each frame is reached, with its place in the tag, from 0. */
  onFrame?(step: number): void;
  /** Called at the end of each lap. */
  onEnd?(): void;
}

const MAX_SPEED = 1000;

/** Makes an animation that stands on the sprite's first frame. */
export function createAnimation<Key extends SpriteKey>(sprite: Key): Animation<Key> {
  check(typeof sprite === 'string', 'sprite', "a sprite's key", sprite);
  return { sprite, tag: null, frame: 0, done: false, step: -1, elapsed: 0 };
}

/** Plays a tag, or with `null` all the frames, for one tick. A new tag starts from its beginning. */
export function animate<Key extends SpriteKey>(
  ctx: Context,
  animation: Animation<Key>,
  tag: TagName<Key> | null,
  options?: AnimateOptions,
): void {
  const speed = options?.speed ?? 1;
  checkRange('speed', speed, 0, MAX_SPEED);
  checkRange('animation.elapsed', animation?.elapsed, 0);
  const { tags, durations } = ctx.assets.sprite(animation.sprite);
  if (tag !== null && !Object.hasOwn(tags, tag)) {
    throw unknownName('tag', tag, Object.keys(tags), `The sprite is "${animation.sprite}".`);
  }
  const played = tag === null ? undefined : tags[tag];
  const length = played?.frames.length ?? durations.length;

  if (tag !== animation.tag || animation.step < 0 || options?.restart) {
    animation.tag = tag;
    animation.step = 0;
    animation.elapsed = 0;
    animation.done = false;
    animation.frame = played?.frames[0] ?? 0;
    return options?.onFrame?.(0);
  }
  if (!animation.done) animation.elapsed += 1000 * speed;
  // A callback may start another tag.
  while (!animation.done && animation.tag === tag) {
    const duration = Math.max(1, durations[animation.frame] ?? 0) * TICKS_PER_SECOND;
    if (animation.elapsed < duration) return;
    animation.elapsed -= duration;
    const ends = animation.step + 1 >= length;
    if (ends && (options?.once || played?.loops === false)) animation.done = true;
    else {
      animation.step = ends ? 0 : animation.step + 1;
      animation.frame = played?.frames[animation.step] ?? animation.step;
      options?.onFrame?.(animation.step);
    }
    if (ends) options?.onEnd?.();
  }
}
