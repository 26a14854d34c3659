// Random shapes, and an oracle for them that shares no code with the engine.

export function randomShape(random, spread = 30) {
  const point = () => ({ x: random.range(0, spread), y: random.range(0, spread) });
  const [at, size] = [point(), () => random.range(1, 14)];
  const angles = Array.from({ length: random.int(3, 7) }, () =>
    random.range(0, 2 * Math.PI),
  ).sort();
  const [across, down] = [size(), size()];
  const points = angles.map((angle) => ({
    x: at.x + across * Math.cos(angle),
    y: at.y + down * Math.sin(angle),
  }));
  const to = { x: at.x + random.range(-20, 20), y: at.y + random.range(-20, 20) };
  return random.pick([
    { ...at, width: size(), height: size() },
    { ...at, width: size(), height: size(), rotation: random.range(-7, 7) },
    { ...at, radius: size() },
    { from: at, to },
    { from: at, to, radius: size() / 3 },
    { points },
    { points: points.toReversed() },
  ]);
}

/** How far a shape reaches along a direction. */
export function reachOf(shape, way) {
  const { x, y, width, height, rotation = 0, radius = 0 } = shape;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const corner = (a, b) => ({
    x: x + width / 2 + a * cos - b * sin,
    y: y + height / 2 + a * sin + b * cos,
  });
  const corners = [-1, 1].flatMap((a) =>
    [-1, 1].map((b) => corner((a * width) / 2, (b * height) / 2)),
  );
  const points = width
    ? corners
    : (shape.points ?? (shape.from ? [shape.from, shape.to] : [shape]));
  return radius + Math.max(...points.map((point) => point.x * way.x + point.y * way.y));
}

/** How far `a` must go along a direction to be clear of `b`. */
export const depthAlong = (a, b, way) => reachOf(b, way) + reachOf(a, { x: -way.x, y: -way.y });

/** The least of that over every direction, to within 0.03. It is below 0 if they are apart. */
export function depthOf(a, b) {
  const along = (angle) => depthAlong(a, b, { x: Math.cos(angle), y: Math.sin(angle) });
  const coarse = Array.from({ length: 90 }, (_, at) => (at * Math.PI) / 45);
  const best = coarse
    .map((angle) => [along(angle), angle])
    .sort(([p], [q]) => p - q)
    .slice(0, 8);
  return Math.min(
    ...best.flatMap(([, angle]) =>
      Array.from({ length: 71 }, (_, at) => along(angle + (at - 35) / 1000)),
    ),
  );
}

/** Every digit of some thousands of results, as one text. It runs in a page too, so it uses nothing outside it. */
export function shapeResults({
  collide,
  moveBall,
  raycast,
  move,
  rotate,
  createRandom,
  tileLayer,
}) {
  const random = createRandom(1);
  const point = () => ({ x: random.range(0, 96), y: random.range(0, 64) });
  const shapeAt = (at) =>
    random.pick([
      { ...at, width: 20, height: 7, rotation: random.range(0, 7) },
      { ...at, radius: 9 },
      { from: at, to: point(), radius: 2 },
      { points: [0, 2, 4].map((angle) => rotate({ x: at.x + 12, y: at.y }, angle, at)) },
      { ...at, width: 24, height: 9, shape: 'ellipse', pivot: at, rotation: 1 },
    ]);
  const tiles = tileLayer({
    rows: ['######', '#    #', '#   /#', '######'],
    legend: { '#': 1, '/': 2 },
  });
  const kindOf = (tile) => (tile === 2 ? { left: 0, right: 11 } : undefined);
  const solids = { tiles, kindOf, shapes: [{ x: 40, y: 30, width: 12, height: 3, rotation: 1 }] };
  const ball = { x: 22, y: 22, radius: 3, vx: 5.1, vy: 2 };
  const body = { x: 18, y: 18, width: 4, height: 4 };
  const results = Array.from({ length: 1000 }, () => {
    ball.vy += 0.1;
    moveBall(ball, solids);
    move(body, random.range(-4, 4), random.range(-4, 4), solids);
    const ray = raycast(ball, point(), solids);
    return [
      collide(shapeAt(point()), shapeAt(point())),
      ball.x,
      ball.y,
      body.x,
      ray?.x,
      ray?.trueNormal,
    ];
  });
  return JSON.stringify(results);
}
