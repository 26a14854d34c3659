// Race a rival with the arrows. The camera pulls back with speed, the map is round, and the tunnel muffles.
import { angleBetween, atan2, clamp, collide, createCamera, distance } from '../src/engine';
import { drawShape, follow, lerp, middleOf, overlaps, rotate } from '../src/engine';
import type { Context, Draw, Scene } from '../src/engine';
import { MOVE } from './support/shared';

// prettier-ignore
const BENDS = [[0, 0], [420, 0], [540, 150], [420, 330], [240, 220], [0, 330], [-120, 160]]
  .map(([x, y]) => ({ x, y }));
const ROADS = BENDS.map((from, at) => ({ from, to: BENDS[(at + 1) % BENDS.length], radius: 36 }));
const TYRES = [120, 200, 280, 360].map((x) => ({ x, y: 52, radius: 8 }));
const TUNNEL = { x: 230, y: -44, width: 120, height: 88 };
const MAP = { x: 428, y: 52, radius: 44 };

function race(ctx: Context): Scene {
  const cars = [0xe8642c, 0x36b0b0].map((color, lane) => {
    return {
      x: 20,
      y: 20 * lane - 14,
      width: 16,
      height: 8,
      rotation: 0,
      speed: 0,
      bend: 1,
      color,
    };
  });
  const [hero] = cars;
  const camera = createCamera(middleOf(hero), { zoom: 2.5 });
  const view = ctx.view({ camera });
  const area = { x: MAP.x - 48, y: MAP.y - 48, width: 96, height: 96 };
  const minimap = ctx.view({ area, camera: { x: 210, y: 160, zoom: 1 / 9 } });
  const engine = ctx.audio.loop('hum');

  function drive(car: typeof hero): void {
    const goal = BENDS[car.bend % BENDS.length];
    const wanted = angleBetween(car.rotation, atan2(goal.y - car.y, goal.x - car.x));
    const steer = car === hero ? ctx.input.axis('left', 'right') : clamp(9 * wanted, -1, 1);
    const pedal = car === hero ? ctx.input.axis('down', 'up') : 0.8;
    car.speed =
      (car.speed + 0.07 * pedal) * (ROADS.some((road) => collide(car, road)) ? 0.98 : 0.92);
    car.rotation += 0.05 * steer * clamp(car.speed, -1, 1);
    const step = rotate({ x: car.speed, y: 0 }, car.rotation);
    car.x += step.x;
    car.y += step.y;
    if (distance(car, goal) < 70) car.bend++;
    for (const other of [...TYRES, ...cars]) {
      const hit = other !== car && collide(car, other);
      if (!hit) continue;
      car.x += hit.normal.x * hit.depth;
      car.y += hit.normal.y * hit.depth;
      car.speed *= 0.9;
    }
  }

  function drawTrack(g: Draw): void {
    for (const road of ROADS) drawShape(g, road, 0x55506e);
    g.rect({ x: 44, y: -36, width: 4, height: 73 }, 0xf4f1e4);
    for (const tyre of TYRES) drawShape(g, tyre, 0x1f1b3a);
    for (const car of cars) drawShape(g, car, car.color);
    g.rect(TUNNEL, 0x1f1b3a, { alpha: 0.5 });
  }

  function drawMap(g: Draw): void {
    g.rect(area, 0x1f1b3a);
    g.view(minimap, drawTrack);
    for (const car of cars) g.circle(minimap.fromWorld(car), 2, car.color);
  }

  return {
    state: { cars, camera },
    update() {
      cars.forEach(drive);
      camera.zoom = lerp(camera.zoom, clamp(2.5 - hero.speed / 2, 1, 2.5), 0.04);
      follow(camera, middleOf(hero));
      engine.set({ pitch: 1 + Math.abs(hero.speed) / 3 });
      ctx.audio.muffle('effects', overlaps(hero, TUNNEL) ? 1 : 0);
    },
    draw(g) {
      g.view(view, drawTrack);
      g.circle(MAP, MAP.radius + 2, 0xf4f1e4);
      g.mask(() => drawShape(g, MAP, 0xffffff), drawMap);
      g.text(`Lap ${Math.ceil(hero.bend / BENDS.length)}`, { x: 8, y: 8 });
    },
  };
}

export default { scenes: { race }, actions: MOVE, background: 0x25604a };
