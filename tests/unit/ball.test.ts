import { expect, test } from 'vitest';
import { collide, createRandom, moveBall, setTile, tileLayer } from '../../src/engine';

const ballAt = (x, y, vx = 0, vy = 0, radius = 4) => ({ x, y, vx, vy, radius });
const line = (a, b, c, d) => ({ from: { x: a, y: b }, to: { x: c, y: d } });
const floor = () => tileLayer({ rows: ['', '', '', '', '#'.repeat(60)], legend: { '#': 1 } });

function fall(ball, solids, bounce, gravity, ticks) {
  return Array.from({ length: ticks }, () => {
    ball.vy += gravity;
    return { hits: moveBall(ball, solids, { bounce }), ...ball };
  });
}

test('a bounce mirrors the rest of the way, and says what was hit', () => {
  const [ball, tiles] = [ballAt(20, 56, 3, 10), floor()];
  const [hit, ...more] = moveBall(ball, { tiles });
  expect([ball.x, ball.y, ball.vx, ball.vy, more]).toEqual([23, expect.closeTo(54, 9), 3, -10, []]);
  expect(hit).toEqual({
    ...{ x: expect.closeTo(21.2), y: expect.closeTo(64), normal: { x: 0, y: -1 }, speed: 10 },
    cell: { x: 1, y: 4, tile: 1, layer: tiles },
  });
  const [box, slow] = [{ x: 10, y: -9, width: 5, height: 18 }, ballAt(0, 0, 0.5)];
  const path = fall(slow, { boxes: [box], shapes: [slow] }, 1, 0, 24);
  expect([slow.x, slow.vx, path.flatMap(({ hits }) => hits.map((one) => one.box))]).toEqual([
    expect.closeTo(0),
    -0.5,
    [box],
  ]);
  const struck = ballAt(6, 0, 8);
  moveBall(struck, { boxes: [box] }, { bounce: 0.5 });
  expect([struck.x, struck.vx]).toEqual([expect.closeTo(2), -4]);
});

test('a ball stays in a table of walls with no thickness for 100,000 ticks, at any speed', () => {
  const random = createRandom(1);
  const rim = [
    [0, 0],
    [900, 0],
    [1400, 350],
    [900, 700],
    [0, 700],
  ];
  const table = { points: rim.map(([x, y]) => ({ x, y })) };
  const posts = [
    { x: 300, y: 300, radius: 40 },
    { x: 600, y: 400, width: 90, height: 1, rotation: 1 },
  ];
  const shapes = [...rim.map((from, at) => line(...from, ...rim[(at + 1) % 5])), ...posts];
  const ball = ballAt(100, 100);
  let hits = 0;
  for (let tick = 0; tick < 100_000; tick++) {
    if (tick % 1000 === 0)
      ball.radius =
        Math.min(ball.radius, random.pick([4, 4, 4, 4, 4, 4, 0.9 * ball.radius])) *
        Number(tick < 9e4);
    const isBurst = tick % 500 === 0;
    if (tick % 500 < 2) {
      const speed = 10 ** (isBurst ? random.range(3, 8.5) : random.range(-1, 2.5));
      Object.assign(ball, { vx: speed * random.range(-1, 1), vy: speed * random.range(-1, 1) });
    }
    const speed = Math.hypot(ball.vx, ball.vy);
    hits += moveBall(ball, { shapes }).length;
    const inside = collide({ ...ball, radius: 0 }, table)?.depth ?? -1;
    if (inside < ball.radius - 1e-6 || Math.hypot(ball.vx, ball.vy) > speed * (1 + 1e-9)) {
      throw new Error(`Tick ${tick}: ${JSON.stringify(ball)}`);
    }
  }
  expect(hits).toBeGreaterThan(10_000);
}, 60_000);

test.each([0, 0.3, 0.5, 0.8, 0.95])(
  'with a bounce of %f it comes to rest, and is then quite still',
  (bounce) => {
    for (const gravity of [0.05, 0.3, 1]) {
      for (const solids of [{ tiles: floor() }, { shapes: [line(0, 64, 99, 64)] }]) {
        const last = fall(ballAt(32, 20.3), solids, bounce, gravity, 1500).slice(-50);
        expect(
          new Set(
            last.map(({ x, y, vy, hits }) => `${x} ${y.toFixed(7)} ${vy} ${hits.length > 0}`),
          ),
        ).toEqual(new Set(['32 60.0000000 0 true']));
      }
    }
  },
);

test.each([15, 40, 70, 200])('it comes to rest in a hollow %i deep', (depth) => {
  const shapes = [line(-100, 0, 0, depth), line(0, depth, 100, 0)];
  const ball = ballAt(-30, -10);
  for (let tick = 0; tick < 2000; tick++) {
    ball.vx *= 0.99;
    fall(ball, { shapes }, 0.5, 0.2, 1);
  }
  const { x, y } = ball;
  expect(x).toBeCloseTo(0, 6);
  for (const later of fall(ball, { shapes }, 0.5, 0.2, 20))
    expect([later.x, later.y]).toEqual([x, y]);
});

test.each([0, 0.6, 1])('it rolls over seams as over one floor, with a bounce of %f', (bounce) => {
  for (const speed of [0.5, 1, 2.37, 16]) {
    for (const gravity of [0, 0.3]) {
      const path = fall(ballAt(8, 60, speed), { tiles: floor() }, bounce, gravity, 55);
      path.forEach(({ x, y, vx, vy }, tick) =>
        expect([x, y, vx, vy]).toEqual([expect.closeTo(8 + speed * (tick + 1), 9), 60, speed, 0]),
      );
    }
  }
});

test('it rolls down slopes of tiles and of Tiled as down one straight line', () => {
  const [tiles, shaped] = [tileLayer({}), tileLayer({})];
  const points = [
    { x: 0, y: 16 },
    { x: 16, y: 0 },
    { x: 16, y: 16 },
  ];
  const shape = {
    x: 0,
    y: 0,
    width: 16,
    height: 16,
    shape: 'polygon',
    points,
    pivot: { x: 0, y: 0 },
    rotation: 0,
  };
  shaped.shapes = { 2: { x: 0, y: -16, width: 16, height: 16, shapes: [shape] } };
  for (let at = 0; at < 30; at++) {
    for (const layer of [tiles, shaped]) {
      setTile(layer, at, at, 2, { flipX: true });
      setTile(layer, at, at + 1, 1);
    }
  }
  const [straight, ...others] = [
    { shapes: [line(0, 0, 480, 480)] },
    { tiles, kindOf: (tile) => (tile === 2 ? { left: 0, right: 16 } : undefined) },
    { tiles: shaped },
  ].map((solids) => fall(ballAt(10, -5), solids, 0.4, 0.2, 80).at(-1));
  expect([straight.x > 300, straight.vx]).toEqual([true, expect.closeTo(8, 6)]);
  for (const { x, y } of others)
    expect([x, y]).toEqual([expect.closeTo(straight.x, 5), expect.closeTo(straight.y, 5)]);
});

test('it jumps up through a one-way platform, lands on it, and rides it up', () => {
  const plank = { x: 0, y: 50, width: 40, height: 4, oneWay: true };
  const ball = ballAt(20, 70, 0, -5);
  fall(ball, { boxes: [plank] }, 0, 0.2, 80);
  expect(ball.y).toBeCloseTo(46);
  for (; plank.y > 30; plank.y--) fall(ball, { boxes: [plank] }, 0, 0.2, 1);
  expect(ball.y).toBeCloseTo(27);
});

test('what moves into a ball pushes it and is a hit, but never pushes it through a wall', () => {
  const pusher = { x: 0, y: -20, width: 10, height: 40 };
  const shapes = [pusher, line(20, -99, 20, 99)];
  const ball = ballAt(13, 0);
  expect([moveBall(ball, { shapes }).map(({ shape }) => shape), ball.x]).toEqual([[pusher], 14]);
  for (; pusher.x < 10; pusher.x++) {
    moveBall(ball, { shapes });
    expect(ball.x).toBeLessThan(16.001);
  }
});
