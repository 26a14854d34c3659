/**
 * What most things do on each tick.
 *
 *     countDown(hero, 'reload', 'safe');
 *     updateAll(state.shots, (shot) => !move(shot, shot.vx, 0, walls).x);
 */
import { checkFunction, checkList } from '../../base/checks';
import { wrongValue } from '../../base/errors';

/** Takes a tick off each of these fields, down to 0. A cooldown is over when its field is 0. */
export function countDown<Field extends string>(
  target: Record<NoInfer<Field>, number>,
  ...fields: Field[]
): void {
  for (const field of fields) {
    if (!Number.isFinite(target?.[field])) {
      throw wrongValue(`target.${field}`, 'a finite number', target?.[field]);
    }
    target[field] = Math.max(0, target[field] - 1);
  }
}

/**
 * Calls `update` on each item, and then removes those for which it returned `false`. Items that are
 * added meanwhile are updated too, and `update` may take out others.
 */
export function updateAll<Item>(items: Item[], update: (item: Item) => boolean | void): void {
  checkList('items', items);
  checkFunction('update', update);
  // The list stays whole until the end, since one item may look at the others.
  const results = new Map<Item, boolean | void>();
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (!results.has(item)) results.set(item, update(item));
    // `update` has moved the list about, so look through it again for those not yet done.
    if (items[at] !== item) at = -1;
  }
  const kept = items.filter((item) => results.get(item) !== false);
  items.length = 0;
  for (const item of kept) items.push(item);
}
