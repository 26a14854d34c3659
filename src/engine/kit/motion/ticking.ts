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

/** Whether the item in some place stays; nothing until it has been updated. */
type Kept = boolean | undefined;

/** What is known of each place, after the list has been moved about. Of equal items, the first are those done. */
function follow<Item>(before: Item[], kept: Kept[], items: Item[]): Kept[] {
  const byItem = new Map<Item, Kept[]>(before.map((item) => [item, []]));
  for (let at = before.length - 1; at >= 0; at--) byItem.get(before[at])!.push(kept[at]);
  return items.map((item) => byItem.get(item)?.pop());
}

/**
 * Calls `update` on each item, and then removes those for which it returned `false`. Items that are
 * added meanwhile are updated too, and `update` may take out others.
 */
export function updateAll<Item>(items: Item[], update: (item: Item) => boolean | void): void {
  checkList('items', items);
  checkFunction('update', update);
  // The list stays whole until the end, since one item may look at the others.
  let seen = [...items];
  let kept: Kept[] = [];
  for (let at = 0; at < items.length; at++) {
    if (kept[at] !== undefined) continue;
    const { length } = items;
    seen[at] = items[at];
    kept[at] = update(items[at]) !== false;
    if (items.length >= length && Object.is(items[at], seen[at])) continue;
    kept = follow(seen, kept, items);
    seen = [...items];
    at = -1;
  }
  if (!items.every((item, at) => Object.is(item, seen[at]))) kept = follow(seen, kept, items);
  const left = items.filter((_, at) => kept[at] !== false);
  items.length = 0;
  for (const item of left) items.push(item);
}
