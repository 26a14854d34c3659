// A village with a bag, a shop, a quest log and three saves. All of it works by mouse, touch, keys or pad.
import { button, createMenu, createPicker, createQuestion, createScrollArea } from '../src/engine';
import { createTabs, createTooltip, cutColumns, cutGrid, cutRows, drawButton } from '../src/engine';
import { inset, label, measureText, note, rowHeight } from '../src/engine';
import { UI_ACTIONS, updatePicker } from '../src/engine';
import type { Context, Rect, Scene, Slot } from '../src/engine';

const ITEMS = {
  herb: { name: 'Herb', price: 4, about: 'Bitter. The healer wants two.' },
  loaf: { name: 'Loaf', price: 6, about: 'Still warm.' },
  lamp: { name: 'Lamp', price: 14, about: 'The miner has lost his.' },
  rope: { name: 'Rope', price: 10, about: 'Ten paces of it.' },
};
type Item = typeof ITEMS.herb;

const ERRANDS = {
  healer: { text: 'Bring the healer two herbs.', item: ITEMS.herb, count: 2, reward: 12 },
  miner: { text: 'Find the miner a lamp.', item: ITEMS.lamp, count: 1, reward: 30 },
};

class Bag {
  slots: (Item | null)[] = Array(18).fill(null);

  add(item: Item): boolean {
    const free = this.slots.indexOf(null);
    if (free >= 0) this.slots[free] = item;
    return free >= 0;
  }

  take(item: Item, count: number): boolean {
    const places = this.slots.flatMap((one, at) => (one === item ? at : [])).slice(0, count);
    if (places.length === count) for (const at of places) this.slots[at] = null;
    return places.length === count;
  }
}

class Quest {
  isDone = false;

  constructor(public errand: typeof ERRANDS.miner) {}

  deliver(world: World): void {
    if (this.isDone || !world.bag.take(this.errand.item, this.errand.count)) return;
    this.isDone = true;
    world.gold += this.errand.reward;
  }
}

class World {
  gold = 10;
  bag = new Bag();
  quests = Object.values(ERRANDS).map((errand) => new Quest(errand));

  buy(item: Item): void {
    if (this.gold >= item.price && this.bag.add(item)) this.gold -= item.price;
  }

  sell(item: Item): void {
    if (this.bag.take(item, 1)) this.gold += item.price / 2;
  }
}

const SLOTS = [1, 2, 3].map((index): Slot<World | null> => ({
  name: `village${index}`,
  version: 1,
  defaults: null,
  names: { World, Bag, Quest, ITEMS, ERRANDS },
  describe: (world) => (world ? `${world.gold} gold` : 'Empty'),
}));

const worldOf = (ctx: Context): World => ctx.shared('world', () => new World());

/** One button of a window. */
interface Cell {
  text: string;
  about?: string;
  press?(): void;
}

/** Tabs, a grid of cells that scrolls, the purse and a way out. With `swap`, cells can be dragged. */
function windowOf(
  ctx: Context,
  titles: string[],
  cellsOf: (tab: number) => Cell[],
  swap?: (a: number, b: number) => void,
): Scene {
  const BACK = -1;
  const parts = (): Rect[] => cutRows(inset(ctx, 6), [rowHeight(ctx), 'rest', rowHeight(ctx)], 4);
  const foot = (): Rect[] => cutColumns(parts()[2], 2, 4);
  const picker = createPicker<number>();
  const tabs = createTabs(ctx, { titles, area: () => parts()[0] });
  const cells = (): Cell[] => cellsOf(tabs.state.index);
  function grid(): Rect[] {
    const width = Math.max(40, ...cells().map(({ text }) => measureText(ctx, text).width)) + 24;
    return cutGrid(inset(parts()[1], 6), cells().length, { width, height: rowHeight(ctx) + 12 }, 4);
  }
  const shelf = createScrollArea(ctx, { area: () => parts()[1], content: grid, picker });
  const tooltip = createTooltip(ctx, { picker, textOf: (at) => cells()[at]?.about });

  return {
    state: { picker, tabs, shelf, tooltip },
    update() {
      if (tabs.update()) shelf.state.scroll = 0;
      const [all, rects] = [cells(), grid()];
      updatePicker(picker, ctx, [...all.keys(), BACK], {
        keys: true,
        boxOf: (at) => (at === BACK ? foot()[1] : shelf.place(rects[at])),
        canDrag: (at) => Boolean(swap && all[at]?.text),
        textOf: (at) => (at === BACK ? 'Back' : all[at].text || 'Empty'),
      });
      shelf.update();
      tooltip.update();
      const { clicked, dropped, hovered = BACK, cancelled } = picker;
      if (dropped !== undefined && hovered !== BACK) swap!(dropped, hovered);
      const isLeaving = ctx.input.pressed('uiCancel') && cancelled === undefined;
      if (isLeaving || clicked === BACK) ctx.pop();
      else if (clicked !== undefined) all[clicked].press?.();
    },
    draw(g) {
      const [all, rects, { hovered, dragged, dragTo }] = [cells(), grid(), picker];
      g.rect(inset(ctx, 0), 0x14112a);
      tabs.draw(g);
      shelf.draw(g, () =>
        rects.forEach((rect, at) =>
          drawButton(ctx, g, shelf.place(rect), at === dragged ? '' : all[at].text, at === hovered),
        ),
      );
      drawButton(ctx, g, foot()[0], `${worldOf(ctx).gold} gold`, false);
      drawButton(ctx, g, foot()[1], 'Back', hovered === BACK);
      if (dragged !== undefined)
        drawButton(ctx, g, inset({ ...rects[dragged], ...dragTo }, 3), all[dragged].text, true);
      tooltip.draw(g);
    },
  };
}

function shop(ctx: Context): Scene {
  const world = worldOf(ctx);
  const wares = Object.values(ITEMS);
  return windowOf(ctx, ['Buy', 'Sell'], (tab) =>
    (tab === 0 ? wares : wares.filter((item) => world.bag.slots.includes(item))).map((item) => ({
      text: `${item.name} ${tab === 0 ? item.price : item.price / 2}g`,
      about: item.about,
      press: () => (tab === 0 ? world.buy(item) : world.sell(item)),
    })),
  );
}

function bag(ctx: Context): Scene {
  const { slots } = worldOf(ctx).bag;
  const cells = (): Cell[] => slots.map((item) => ({ text: item?.name ?? '', about: item?.about }));
  return windowOf(ctx, ['Bag'], cells, (a, b) => {
    [slots[a], slots[b]] = [slots[b], slots[a]];
  });
}

function log(ctx: Context): Scene {
  const world = worldOf(ctx);
  const rows = world.quests.flatMap((quest) => [
    note(quest.errand.text),
    button(
      () => (quest.isDone ? 'Done' : 'Deliver'),
      () => quest.deliver(world),
      `${quest.errand.reward}g`,
    ),
  ]);
  const back = button('Back', ctx.pop);
  return createMenu(ctx, [label('Quests'), ...rows, back], { dims: true, onCancel: ctx.pop });
}

function village(ctx: Context, index = 0): Scene {
  const world = worldOf(ctx);
  const places: Record<string, () => void> = {
    Shop: () => ctx.push('shop'),
    Bag: () => ctx.push('bag'),
    Quests: () => ctx.push('log'),
    Inn: () => ctx.push('sleep'),
  };
  const names = Object.keys(places);
  const houses = (): Rect[] =>
    cutRows(inset(ctx, 40), 2, 50).flatMap((street) => cutColumns(street, 2, 50));
  const picker = createPicker<string>();
  return {
    state: { picker },
    update() {
      const boxOf = (name: string): Rect => houses()[names.indexOf(name)];
      updatePicker(picker, ctx, names, { keys: true, boxOf, textOf: String });
      if (picker.clicked) places[picker.clicked]();
    },
    resume(isYes?: boolean) {
      if (!isYes) return;
      ctx.saves.write(SLOTS[index], world);
      ctx.go('title');
    },
    draw(g) {
      houses().forEach((house, at) => {
        const { x, y, width } = house;
        g.polygon(
          [
            { x: x - 10, y },
            { x: x + width / 2, y: y - 32 },
            { x: x + width + 10, y },
          ],
          0xb8323f,
        );
        drawButton(ctx, g, house, names[at], picker.hovered === names[at]);
      });
    },
  };
}

const sleep = (ctx: Context): Scene =>
  createQuestion(ctx, { text: 'Sleep, and save the game?', onAnswer: ctx.pop });

function title(ctx: Context): Scene {
  const rows = SLOTS.map((slot, index) => {
    function start(): void {
      ctx.setShared('world', ctx.saves.read(slot) ?? new World());
      ctx.go('village', index);
    }
    return button(`Save ${index + 1}`, start, slot.describe!(ctx.saves.read(slot)));
  });
  return createMenu(ctx, rows);
}

const scenes = { title, village, shop, bag, log, sleep };
export default { scenes, actions: UI_ACTIONS, background: 0x25604a };
