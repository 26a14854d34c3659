// Slopes, a lift, a ladder, planks and spikes. Arrows run and climb, Space jumps, and Down with Space drops.
import { climb, dropThrough, move, moveSolid, pressBuffer, roundCorner } from '../src/engine';
import { setTile, sin, tileLayer, touchedTiles } from '../src/engine';
import type { Context, Scene, Solids, TileKind } from '../src/engine';
import { MOVE } from './support/shared';

const LEVEL = [
  '#          ==H==---          #',
  '#            H               #',
  '#            H  ---          #',
  '#            H          ab===#',
  '#     /==\\   H  ---    =######',
  '#    /####\\  H         #######',
  '#====######========^^^^#######',
  '##############################',
];
const SIGNS = '=#/ab-H^';
const KINDS: TileKind[] = [
  'solid',
  'solid',
  { left: 0, right: 16 },
  { left: 0, right: 8 },
  { left: 8, right: 16 },
  'oneWay',
  'ladder',
  'open',
];
const SPIKES = 8;

function level(ctx: Context): Scene {
  const { input } = ctx;
  const tiles = tileLayer({ tileset: 'ramps', tileWidth: 16, tileHeight: 16 });
  LEVEL.forEach((row, y) =>
    [...row].forEach((sign, x) => {
      const flipX = sign === '\\';
      setTile(tiles, x, y + 12, SIGNS.indexOf(flipX ? '/' : sign) + 1, { flipX });
    }),
  );
  const lift = { x: 320, y: 270, width: 32, height: 4, oneWay: true };
  const solids: Solids = { tiles, kindOf: (tile) => KINDS[tile - 1], boxes: [lift] };
  const start = { x: 30, y: 260, vy: 0 };
  const hero = { ...start, width: 10, height: 16, coyote: 0, climbing: false };
  const jump = pressBuffer(6);

  return {
    state: { hero, lift },
    update() {
      const crushed = moveSolid(lift, 0, -sin(ctx.tick / 50), [hero], solids);
      jump.update(input.pressed('jump'));
      if (input.down('down') && input.pressed('jump') && dropThrough(hero, solids)) jump.take();
      if ((hero.coyote > 0 || hero.climbing) && jump.take()) {
        Object.assign(hero, { vy: -4.6, coyote: 0, climbing: false });
      }
      const isClimbing = climb(hero, hero.vy < 0 ? 0 : input.axis('up', 'down'), solids);
      hero.vy = isClimbing ? 0 : hero.vy + 0.25;

      const vx = 1.5 * input.axis('left', 'right');
      if (hero.vy < 0) roundCorner(hero, vx, hero.vy, solids);
      const contact = move(hero, vx, hero.vy, solids);
      if (contact.y) hero.vy = 0;
      hero.coyote = contact.y > 0 ? 6 : hero.coyote - 1;
      const isHurt = touchedTiles(hero, tiles).some(({ tile }) => tile === SPIKES);
      if (isHurt || crushed.length > 0) Object.assign(hero, start);
    },
    draw(g) {
      g.tiles(tiles);
      g.rect(lift, 0xffab40);
      g.sprite('hero', { x: hero.x - 3, y: hero.y });
    },
  };
}

export default { scenes: { level }, actions: { ...MOVE, jump: ['Space', 'PadA'] } };
