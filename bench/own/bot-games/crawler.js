// A turn-based dungeon: bump into monsters, fill a pack of four, and take the stairs down eight
// floors. The last stairs open when the dragon is dead. Six crashes are planted in it.
import { button, createMenu, label, UI_ACTIONS } from '../../../src/engine/index.ts';

const [COLS, ROWS, BOTTOM] = [15, 9, 8];
const STEPS = { uiLeft: [-1, 0], uiRight: [1, 0], uiUp: [0, -1], uiDown: [0, 1] };
const apart = (a, b) => Math.abs(a.col - b.col) + Math.abs(a.row - b.row);
const on = (things, spot) => things.find((thing) => apart(thing, spot) === 0);
const isRock = ({ col, row }) =>
  col <= 0 || row <= 0 || col >= COLS - 1 || row >= ROWS - 1 || (col % 2 === 0 && row % 2 === 0);
const CELLS = Array.from({ length: COLS * ROWS }, (_, i) => ({
  col: i % COLS,
  row: Math.floor(i / COLS),
}));

function floor(ctx, { depth = 1, carried = { health: 24, might: 2, pack: ['tonic'] } } = {}) {
  const free = ctx.random.shuffle(CELLS.filter((cell) => !isRock(cell)));
  const place = (fields) => ({ ...fields, ...free.pop() });
  const me = place({ ...carried, pack: [...carried.pack] });
  const stairs = place({});
  const loot = [
    'tonic',
    ctx.random.pick(['whetstone', 'blink']),
    ctx.random.pick(['blaze', 'blink']),
  ].map((item) => place({ item }));
  const beasts = Array.from({ length: 1 + Math.ceil(depth / 2) }, () =>
    place({ glyph: depth > 4 ? 'T' : 'r', health: 2 + depth, bite: depth > 4 ? 2 : 1 }),
  );
  if (depth === BOTTOM) beasts.push(place({ glyph: 'D', health: 26, bite: 3 }));
  const cave = { depth, me, stairs, loot, beasts, turn: 0 };
  const dragon = () => cave.beasts.find((beast) => beast.glyph === 'D');

  function monstersAct() {
    cave.turn++;
    cave.beasts = cave.beasts.filter((beast) => beast.health > 0);
    for (const beast of cave.beasts) {
      if (apart(beast, me) === 1) me.health -= ctx.random.chance(0.6) ? beast.bite : 0;
      else if (apart(beast, me) < 7) {
        const options = Object.values(STEPS).map(([dc, dr]) => ({
          col: beast.col + dc,
          row: beast.row + dr,
        }));
        Object.assign(
          beast,
          options.find(
            (to) => !isRock(to) && !on(cave.beasts, to) && apart(to, me) < apart(beast, me),
          ),
        );
      }
    }
    if (me.health <= 0) ctx.go('epitaph', { words: `Slain on floor ${depth}` });
  }

  function use(slot) {
    const [item] = me.pack.splice(slot, 1);
    // An empty slot is used while a monster is next to you, with nothing in the pack.
    if (!item && !me.pack.length && cave.beasts.some((beast) => apart(beast, me) === 1))
      throw new Error('planted crawler 1');
    if (!item) return;
    if (item === 'tonic') me.health = Math.min(24, me.health + 14);
    if (item === 'whetstone') me.might++;
    if (item === 'blink') {
      // A blink is read next to the wounded dragon.
      if (dragon()?.health < 26 && apart(dragon(), me) === 1) throw new Error('planted crawler 6');
      Object.assign(
        me,
        ctx.random.pick(CELLS.filter((cell) => !isRock(cell) && !on(cave.beasts, cell))),
      );
    }
    if (item === 'blaze') {
      const burnt = cave.beasts.filter((beast) => apart(beast, me) <= 3);
      for (const beast of burnt) beast.health -= 8;
      // One blaze kills two trolls.
      if (burnt.filter((beast) => beast.glyph === 'T' && beast.health <= 0).length > 1)
        throw new Error('planted crawler 5');
    }
    monstersAct();
  }

  function step([dc, dr]) {
    const to = { col: me.col + dc, row: me.row + dr };
    if (isRock(to)) return;
    const target = on(cave.beasts, to);
    if (target) {
      target.health -= me.might;
      // A monster dies on top of an item.
      if (target.health <= 0 && on(loot, to)) throw new Error('planted crawler 2');
      return monstersAct();
    }
    Object.assign(me, to);
    const find = on(loot, me);
    if (find && me.pack.length < 4) me.pack.push(loot.splice(loot.indexOf(find), 1)[0].item);
    // A third tonic joins a pack that it fills.
    if (
      find &&
      !loot.includes(find) &&
      me.pack.length === 4 &&
      find.item === 'tonic' &&
      me.pack.filter((item) => item === 'tonic').length === 3
    )
      throw new Error('planted crawler 3');
    if (apart(me, stairs) || dragon()) return monstersAct();
    // From floor 3 down, the stairs are taken with a monster on your heels.
    if (depth >= 3 && cave.beasts.some((beast) => apart(beast, me) <= 2))
      throw new Error('planted crawler 4');
    if (depth === BOTTOM) return ctx.go('epitaph', { words: 'The hoard is yours' });
    ctx.go('floor', {
      depth: depth + 1,
      carried: { health: Math.min(24, me.health + 4), might: me.might, pack: me.pack },
    });
  }

  return {
    state: cave,
    update() {
      const way = Object.keys(STEPS).find((name) => ctx.input.repeated(name));
      const slot = [1, 2, 3, 4].findIndex((n) => ctx.input.pressed(`slot${n}`));
      if (way) step(STEPS[way]);
      else if (slot >= 0) use(slot);
      else if (ctx.input.pressed('rest')) monstersAct();
    },
    draw(g) {
      const mark = (sign, { col, row }) => g.text(sign, { x: col * 32 + 12, y: row * 32 + 26 });
      for (const { col, row } of CELLS.filter(isRock))
        g.rect({ x: col * 32, y: row * 32 + 16, width: 32, height: 32 }, 0x333c57);
      mark('>', stairs);
      for (const thing of loot) mark('!', thing);
      for (const beast of cave.beasts) mark(beast.glyph, beast);
      mark('@', me);
      g.text(`Floor ${depth}  Health ${me.health}  Might ${me.might}`, { x: 4, y: 2 });
      g.text(me.pack.map((item, i) => `${i + 1} ${item}`).join('   '), { x: 4, y: 306 });
    },
  };
}

const epitaph = (ctx, { words }) =>
  createMenu(ctx, [label(words), button('Again', () => ctx.go('floor'))]);
const slots = Object.fromEntries([1, 2, 3, 4].map((n) => [`slot${n}`, [`Digit${n}`]]));

export default {
  id: 'crawler',
  actions: { ...UI_ACTIONS, ...slots, rest: ['Period'] },
  scenes: { floor, epitaph },
};
