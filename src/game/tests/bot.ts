// Plays a level as a person would, through actions and the pointer alone.
import { distance, raycast, tileAt } from '../../engine';
import { LEVELS } from '../levels';

const middle = ({ x, y, width = 0, height = 0 }) => ({ x: x + width / 2, y: y + height / 2 });
const cellOf = ({ x, y }) => (y >> 4) * 256 + (x >> 4);

/** The middle of the next cell on the shortest way to any of the goals. */
function nextStep(tiles, from, goals) {
  const start = cellOf(from);
  const onwards = new Map(goals.map((goal) => [cellOf(goal), cellOf(goal)]));
  for (const cell of onwards.keys()) {
    if (cell === start) break;
    for (const next of [cell - 1, cell + 1, cell - 256, cell + 256]) {
      if (
        !onwards.has(next) &&
        next > 0 &&
        tileAt(tiles, next % 256, next >> 8) === 0 &&
        next < 256 * 256
      )
        onwards.set(next, cell);
    }
  }
  const cell = onwards.get(start) ?? start;
  return { x: (cell % 256) * 16 + 8, y: (cell >> 8) * 16 + 8 };
}

/** One tick's decisions. `assets` is a scene's `ctx.assets`. */
export function steer(game, assets, level) {
  const { heroes, cameras, enemies, shots, braziers, pickups } = game.state;
  const map = assets.map(LEVELS[level]);
  const tiles = map.tiles('Walls');
  const me = middle(heroes[0]);
  const byDistance = (list) => list.map(middle).sort((a, b) => distance(a, me) - distance(b, me));
  const [target] = byDistance(enemies).filter(
    (at) => distance(at, me) < 125 && !raycast(me, at, { tiles }),
  );
  const [danger] = byDistance([...enemies, ...shots.filter(({ kind }) => kind === 'orb')]);

  const exit = map.objects().find(({ type }) => type === 'Exit');
  const goals = [
    heroes[0].hearts < 3 ? pickups.filter(({ kind }) => kind === 'heart') : [],
    exit
      ? braziers.filter(({ burning }) => !burning)
      : enemies.filter(({ kind }) => kind === 'moth'),
    exit ? [exit] : [me],
  ].find((list) => list.length > 0);
  const step = nextStep(tiles, me, goals.map(middle));
  let way = { x: step.x - me.x, y: step.y - me.y };
  if (target && distance(target, me) < 90 && heroes[0].hearts >= 3) way = { x: 0, y: 0 };
  const near = danger ? distance(danger, me) : Infinity;
  if (near < 36)
    way = { x: me.x - danger.x + (me.y - danger.y), y: me.y - danger.y - (me.x - danger.x) };

  const held = {
    left: way.x < -1,
    right: way.x > 1,
    up: way.y < -1,
    down: way.y > 1,
    dash: near < 18 && game.tick % 2,
  };
  for (const [action, down] of Object.entries(held)) game[down ? 'press' : 'release'](action);
  const aim = target ?? me;
  game.point(aim.x - cameras[0].x + 240, aim.y - cameras[0].y + 160, Boolean(target));
}
