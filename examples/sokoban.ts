// A puzzle with undo: the arrows push crates onto crosses, and Z undoes. All its assets are text.
import { animate, createAnimation, markersIn, tileAt, tileLayer } from '../src/engine';
import type { Context, Point, Scene } from '../src/engine';
import { MOVE } from './support/shared';

const ROWS = [
  '#########',
  '#---#--x#',
  '#-@$----#',
  '#---#$#-#',
  '##-##---#',
  '#--$--#-#',
  '#x---x--#',
  '#########',
];
const [WALL, FLOOR, GOAL] = [1, 2, 3];
const legend = { '#': WALL, '-': FLOOR, '@': FLOOR, $: FLOOR, x: GOAL };
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const SIDE = 8;

function level(ctx: Context): Scene {
  const tiles = tileLayer({ rows: ROWS, legend, tileset: 'crates/tiles', tileWidth: SIDE });
  const cellsOf = (letter: string): Point[] =>
    markersIn(tiles, letter).map(({ column, row }) => ({ x: column, y: row }));
  // A move makes a new board, so undoing is dropping the last.
  const boards = [{ porter: cellsOf('@')[0], crates: cellsOf('$') }];
  const animation = createAnimation('crates/porter');
  const view = ctx.view({ camera: { x: 4.5 * SIDE, y: 4 * SIDE, zoom: 4.5 } });
  const isHome = ({ x, y }: Point): boolean => tileAt(tiles, x, y) === GOAL;
  const isWon = (): boolean => boards.at(-1)!.crates.every(isHome);

  function step([dx, dy]: number[]): void {
    const { porter, crates } = boards.at(-1)!;
    const [next, beyond] = [1, 2].map((far) => ({
      x: porter.x + far * dx,
      y: porter.y + far * dy,
    }));
    const crateAt = ({ x, y }: Point): Point | undefined =>
      crates.find((crate) => crate.x === x && crate.y === y);
    const pushed = crateAt(next);
    const last = pushed ? beyond : next;
    if (tileAt(tiles, last.x, last.y) === WALL || crateAt(last)) return;
    boards.push({ porter: next, crates: crates.map((one) => (one === pushed ? beyond : one)) });
    if (pushed) ctx.audio.play(isWon() ? 'crates/win' : 'crates/push');
  }

  return {
    state: { boards, animation },
    update() {
      for (const [action, way] of Object.entries(WAYS)) {
        if (ctx.input.pressed(action) && !isWon()) step(way);
      }
      if (ctx.input.pressed('undo') && boards.length > 1) boards.pop();
      animate(ctx, animation, isWon() ? 'cheer' : 'idle');
    },
    draw(g) {
      const { porter, crates } = boards.at(-1)!;
      const place = ({ x, y }: Point): Point => ({ x: x * SIDE, y: y * SIDE });
      g.view(view, () => {
        g.tiles(tiles);
        for (const crate of crates) {
          g.sprite('crates/crate', place(crate), { tint: isHome(crate) ? 0xa6ff80 : 0xffffff });
        }
        g.sprite('crates/porter', place(porter), { frame: animation.frame });
      });
      g.text(`${isWon() ? 'Solved! ' : ''}Moves: ${boards.length - 1}`, { x: 8, y: 8 });
    },
  };
}

export default { scenes: { level }, actions: { ...MOVE, undo: ['KeyZ', 'PadB'] } };
