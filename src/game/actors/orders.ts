/** Turns each player's devices into orders for their hero. */
import {
  direction,
  middleOf,
  raycast,
  type ActionName,
  type Actions,
  type Point,
  type View,
} from '../../engine';
import type { Hero } from '../state';
import { gapBetween, type World } from '../world';

export interface Orders {
  walk: Point;
  /** Where to shoot, if at all. */
  aim: Point | undefined;
  dash: boolean;
}

/** The two halves of a shared keyboard. */
type ActionsOfSeat = Record<'left' | 'right' | 'up' | 'down' | 'fire' | 'dash', ActionName>;

const FIRST: ActionsOfSeat = {
  left: 'left',
  right: 'right',
  up: 'up',
  down: 'down',
  fire: 'fire',
  dash: 'dash',
};
const SECOND: ActionsOfSeat = {
  left: 'left2',
  right: 'right2',
  up: 'up2',
  down: 'down2',
  fire: 'fire2',
  dash: 'dash2',
};
const AUTO_AIM_RANGE = 170;

/** Which devices, and which actions on them, a hero obeys. */
export type Seat = [Actions, ActionsOfSeat][];

/** Alone, everything. With two, the sister has the arrow keys and the first gamepad. */
export function seatsFor({ input }: World['ctx'], players: number): Seat[] {
  if (players === 1)
    return [
      [
        [input, FIRST],
        [input, SECOND],
      ],
    ];
  return [
    [[input.from('keyboard', 'touch', 'pad2'), FIRST]],
    [
      [input.from('pad1'), FIRST],
      [input.from('keyboard'), SECOND],
    ],
  ];
}

/** For a player with no pointer and no second stick: the nearest enemy in sight, or straight on. */
function autoAim({ state, walls }: World, hero: Hero): Point {
  let aim = hero.heading;
  let nearest = AUTO_AIM_RANGE;
  for (const enemy of state.enemies) {
    const gap = gapBetween(hero, enemy);
    if (gap >= nearest || raycast(middleOf(hero), middleOf(enemy), walls)) continue;
    nearest = gap;
    aim = direction(middleOf(hero), middleOf(enemy));
  }
  return aim;
}

export function readOrders(world: World, hero: Hero, seat: Seat, view: View): Orders {
  const { pointer } = world.ctx.input;
  const orders: Orders = { walk: { x: 0, y: 0 }, aim: undefined, dash: false };
  for (const [input, names] of seat) {
    const walk = input.vector(names.left, names.right, names.up, names.down);
    const aimX = input.axis('aimLeft', 'aimRight');
    const aimY = input.axis('aimUp', 'aimDown');
    if (walk.x || walk.y) orders.walk = walk;
    orders.dash ||= input.pressed(names.dash);
    if (aimX || aimY) orders.aim = direction({ x: 0, y: 0 }, { x: aimX, y: aimY });
    else if (input.down(names.fire) && hero.reload <= 1) {
      // The pointer is the first player's.
      const points = pointer.down && hero === world.state.heroes[0];
      orders.aim = points ? direction(middleOf(hero), view.toWorld(pointer)) : autoAim(world, hero);
    }
  }
  return orders;
}
