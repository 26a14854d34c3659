// A world of classes that outlives its scenes, and is saved whole.
// Choose a save. Then Enter plants a crop, Up buys a hen, and Escape saves and leaves.
import {
  button,
  createMenu,
  Signal,
  UI_ACTIONS,
  type Context,
  type Scene,
  type Slot,
} from '../src/engine';

const CROPS = {
  turnip: { days: 2, price: 3, color: 0xc8b8e8 },
  melon: { days: 4, price: 9, color: 0x58b858 },
};

class Plant {
  age = 0;

  constructor(
    public world: World,
    public crop: typeof CROPS.turnip,
  ) {
    world.dawn.connect(this, 'grow');
  }

  grow(): void {
    this.age++;
    if (this.age < this.crop.days) return;
    this.world.gold += this.crop.price;
    this.age = 0;
  }
}

class Hen {
  eggs = 0;
  rate = 1;

  constructor(world: World) {
    world.dawn.connect(this, 'lay');
  }

  lay(): void {
    this.eggs += this.rate;
  }
}

class World {
  ticks = 0;
  gold = 0;
  plants: Plant[] = [];
  hens = new Set<Hen>();
  dawn = new Signal();

  update(): void {
    this.ticks++;
    if (this.ticks % 60 === 0) this.dawn.emit();
  }
}

const slotOf = (index: number): Slot<World | null> => ({
  name: `farm${index}`,
  version: 1,
  defaults: null,
  names: { World, Plant, Hen, CROPS },
  describe: (world) => (world ? `${world.gold} gold` : 'New'),
});

function title(ctx: Context): Scene {
  const rows = [1, 2, 3].map((index) => {
    const slot = slotOf(index);
    const line = slot.describe!(ctx.saves.read(slot));
    function start(): void {
      ctx.setShared('world', ctx.saves.read(slot) ?? new World());
      ctx.go('field', index);
    }
    return button(`Farm ${index}`, start, () => line);
  });
  return createMenu(ctx, rows);
}

function field(ctx: Context, index: number): Scene {
  const world = ctx.shared('world', () => new World());
  const sky = { glow: 0, brighten: () => (sky.glow = 20) };
  world.dawn.connect(sky, 'brighten');
  return {
    state: { sky },
    update() {
      const { input, random } = ctx;
      world.update();
      sky.glow = Math.max(0, sky.glow - 1);
      if (input.pressed('uiConfirm')) {
        world.plants.push(new Plant(world, random.pick(Object.values(CROPS))));
      }
      if (input.pressed('uiUp')) world.hens.add(new Hen(world));
      if (!input.pressed('uiCancel')) return;
      ctx.saves.write(slotOf(index), world);
      ctx.go('title');
    },
    exit: () => world.dawn.disconnect(sky, 'brighten'),
    draw(g) {
      g.rect({ x: 0, y: 0, width: ctx.width, height: 60 + sky.glow }, 0x4868a8);
      g.text(`${world.gold} gold, ${world.hens.size} hens`, { x: 8, y: 8 });
      world.plants.forEach(({ age, crop }, at) => {
        const [x, y] = [20 + 22 * (at % 20), 130 + 30 * Math.floor(at / 20)];
        g.rect({ x, y: y - 6 * age, width: 12, height: 4 + 6 * age }, crop.color);
      });
    },
  };
}

export default { scenes: { title, field }, actions: UI_ACTIONS };
