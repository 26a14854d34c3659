// A Sokoban of six levels, with undo. A crate fills a pit, and one on the plate opens the door.
// Places are indexes into a grid of numbers. Six crashes are planted in it.
import { UI_ACTIONS } from '../../../src/engine/index.ts';

// # wall, . goal, o pit, _ plate, D door, $ crate, @ start
const LEVELS = [
  '#######|#     #|# @$ .#|#     #|#######',
  '#######|#  .  #|# $#$ #|#  @ .#|#     #|#######',
  '########|#      #|# $ $$ #|#@ ... #|#      #|########',
  '#########|#    #  #|# $$ o .#|#    #  #|#@   #  #|#########',
  '#########|#    #  #|# $  D .#|# $ _#  #|#@   #  #|#########',
  '##########|#    #   #|# $$ o  .#|#    #####|#@$ _#   #|#  $ D . #|#    #   #|##########',
];
const TILES = ' #.o_D';
const [FLOOR, WALL, GOAL, PIT, PLATE, DOOR] = [0, 1, 2, 3, 4, 5];
const COLORS = [0x222034, 0x696a6a, 0x37946e, 0x000000, 0x5b6ee1, 0xac3232];

function level(ctx, { number = 0, total = 0 } = {}) {
  const rows = LEVELS[number].split('|');
  const stride = rows[0].length;
  const signs = [...rows.join('')];
  const start = () => ({
    grid: signs.map((sign) => Math.max(FLOOR, TILES.indexOf(sign))),
    boxes: signs.flatMap((sign, i) => (sign === '$' ? [i] : [])),
    at: signs.indexOf('@'),
  });
  const s = { number, ...start(), past: [], restarts: 0, undone: 0 };
  const isOpen = () => s.boxes.some((box) => s.grid[box] === PLATE);
  const isSolid = (i) => s.grid[i] === WALL || (s.grid[i] === DOOR && !isOpen());

  function walk(by) {
    const to = s.at + by;
    const box = s.boxes.indexOf(to);
    if (isSolid(to) || s.grid[to] === PIT) return;
    if (box >= 0 && s.boxes.includes(to + by)) {
      // A crate on a goal is pushed against another on a goal.
      if (s.grid[to] === GOAL && s.grid[to + by] === GOAL) throw new Error('planted crates 3');
      return;
    }
    if (box >= 0 && isSolid(to + by)) return;
    s.past.push({ grid: [...s.grid], boxes: [...s.boxes], at: s.at });
    if (s.past.length > 200) s.past.shift();
    if (box >= 0 && s.grid[to + by] === PIT) {
      s.grid[to + by] = FLOOR;
      s.boxes.splice(box, 1);
    } else if (box >= 0) s.boxes[box] += by;
    s.at = to;
    // The door shuts on the keeper, or on a crate that stands in it.
    if (!isOpen() && [s.at, ...s.boxes].some((i) => s.grid[i] === DOOR))
      throw new Error('planted crates 5');
    if (s.grid.some((tile, i) => tile === GOAL && !s.boxes.includes(i))) return;
    const sum = total + s.past.length;
    if (number + 1 < LEVELS.length) return ctx.go('level', { number: number + 1, total: sum });
    // The last level is solved after both a restart and an undo.
    if (s.restarts && s.undone) throw new Error('planted crates 6');
    ctx.go('done', { total: sum });
  }

  function undo() {
    // Undo has nothing to take back, after a restart.
    if (!s.past.length && s.restarts) throw new Error('planted crates 1');
    const before = s.past.pop();
    if (!before) return;
    // The move to take back filled a pit.
    if (before.boxes.length > s.boxes.length) throw new Error('planted crates 4');
    Object.assign(s, before);
    s.undone++;
  }

  const ways = { uiLeft: -1, uiRight: 1, uiUp: -stride, uiDown: stride };
  const square = (i, inset) => ({
    x: 240 - stride * 16 + (i % stride) * 32 + inset,
    y: 48 + Math.floor(i / stride) * 32 + inset,
    width: 32 - 2 * inset,
    height: 32 - 2 * inset,
  });
  return {
    state: s,
    update() {
      const by = ways[Object.keys(ways).find((way) => ctx.input.repeated(way))];
      if (ctx.input.pressed('restart')) {
        Object.assign(s, start(), { past: [], restarts: s.restarts + 1 });
      } else if (ctx.input.repeated('undo')) undo();
      else if (by) {
        // A crate is pushed while undo is still held.
        if (ctx.input.down('undo') && s.boxes.includes(s.at + by))
          throw new Error('planted crates 2');
        walk(by);
      }
    },
    draw(g) {
      s.grid.forEach((tile, i) =>
        g.rect(square(i, 0), COLORS[tile === DOOR && isOpen() ? FLOOR : tile]),
      );
      for (const box of s.boxes) g.rect(square(box, 4), 0xd9a066);
      g.rect(square(s.at, 8), 0xffffff);
      g.text(`Level ${number + 1}, ${s.past.length} moves. Z undoes, R restarts.`, { x: 8, y: 8 });
    },
  };
}

function done(ctx, { total }) {
  return {
    update() {
      if (ctx.input.pressed('uiConfirm')) ctx.go('level');
    },
    draw: (g) => g.text(`All stowed in ${total} moves`, { x: 240, y: 150 }, { align: 'center' }),
  };
}

export default {
  id: 'crates',
  actions: { ...UI_ACTIONS, undo: ['KeyZ'], restart: ['KeyR'] },
  scenes: { level, done },
};
