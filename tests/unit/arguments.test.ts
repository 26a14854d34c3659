// Calls everything that the engine exports, with each number in turn replaced by a bad one.
import { expect, test } from 'vitest';
import * as engine from '../../src/engine';
import { headless } from '../../src/engine/testing';

const { createCamera, createParticles, createRandom, createSpatialHash } = engine;
const frame = {
  page: 0,
  x: 0,
  y: 0,
  width: 6,
  height: 6,
  left: 0,
  top: 0,
  fullWidth: 6,
  fullHeight: 6,
};
const hero = {
  width: 6,
  height: 6,
  frames: [frame, frame],
  durations: [1, 1],
  tags: {},
  slices: { hand: [{ ...frame, frame: 0 }] },
};
const map = { layers: [], parallaxOrigin: { x: 0, y: 0 } };
const pack = {
  group: '',
  pages: {},
  sprites: { hero },
  fonts: {},
  maps: { map },
  data: {},
  sounds: { blip: [] },
};
const nothing = () => {};
const point = () => ({ x: 3, y: 4 });
const box = () => ({ x: 3, y: 4, width: 5, height: 6 });
const theme = () => ({ ...engine.DEFAULT_THEME });
const FLAT = { name: 'flat', layouts: [{ position: 'float32x2' }], vertex: '', fragment: '' };
const strip = () =>
  engine.mesh({ layout: FLAT.layouts[0], vertices: new Float32Array(6), dynamic: true });
const glow = engine.effect({
  name: 'glow',
  uniforms: { amount: 'float', at: 'vec2' },
  fragment: '',
});

function walls() {
  const tiles = engine.tileLayer({ tileset: 'hero', tileWidth: 1, tileHeight: 1 });
  for (const far of [-2e5, 2e5]) engine.setTile(tiles, far, far, 1);
  return tiles;
}
function cave(orientation) {
  const tiles = engine.tileLayer({ tileset: 'hero', tileWidth: 2, tileHeight: 2, orientation });
  for (const corner of [0, 9]) engine.setTile(tiles, corner, corner, 1);
  return tiles;
}
const field = () => engine.distanceField([point()], { tiles: cave() });
const hashOf = (items, size = 8) => {
  const hash = createSpatialHash(size);
  hash.fill(items);
  hash.pairs(nothing);
  return hash;
};
const followed = (camera) => (engine.follow(camera, point()), camera);
const emitted = (pool, at = point(), count = 2, burst = undefined) => (
  pool.emit(at, count, burst),
  pool.update(),
  pool
);
const ran = (coroutine) => Array.from({ length: 5 }, () => coroutine.next());
const shown = (ctx, g, widget, options) => engine.createMenu(ctx, [widget], options).draw(g);

/** By name: sound arguments, and the call. Those that take `g` run in `draw`. */
const CALLS = {
  clamp: [{ value: 1, min: 0, max: 2 }, (a) => engine.clamp(a.value, a.min, a.max)],
  lerp: [{ from: 1, to: 2, amount: 0.5 }, (a) => engine.lerp(a.from, a.to, a.amount)],
  approach: [{ value: 1, goal: 2, step: 0.5 }, (a) => engine.approach(a.value, a.goal, a.step)],
  magnitude: [point(), (a) => engine.magnitude(a.x, a.y)],
  distance: [{ from: point(), to: point() }, (a) => engine.distance(a.from, a.to)],
  direction: [{ from: point(), to: point() }, (a) => engine.direction(a.from, a.to)],
  contains: [{ rect: box(), point: point() }, (a) => engine.contains(a.rect, a.point)],
  overlaps: [{ a: box(), b: box() }, ({ a, b }) => engine.overlaps(a, b)],
  rotate: [
    { point: point(), angle: 1, about: point() },
    (a) => engine.rotate(a.point, a.angle, a.about),
  ],
  reflect: [{ vector: point(), normal: point() }, (a) => engine.reflect(a.vector, a.normal)],
  unshaken: [{ camera: point() }, (a) => engine.unshaken(a.camera)],
  flash: [{ amount: 1, color: 1 }, (a, _, g) => engine.flash(g, a.amount, a.color)],
  cutRows: [
    { rect: box(), parts: [2, 'rest'], gap: 1 },
    (a) => engine.cutRows(a.rect, a.parts, a.gap),
  ],
  cutColumns: [{ rect: box(), parts: 2, gap: 1 }, (a) => engine.cutColumns(a.rect, a.parts, a.gap)],
  cutGrid: [
    { rect: box(), count: 2, cell: { width: 2, height: 2 }, gap: 1 },
    (a) => engine.cutGrid(a.rect, a.count, a.cell, a.gap),
  ],
  inset: [{ rect: { width: 5, height: 5 }, by: 1 }, (a) => engine.inset(a.rect, a.by)],
  rowHeight: [{ theme: theme() }, (a, ctx) => engine.rowHeight(ctx, a.theme)],
  measureText: [{ width: 50 }, (a, ctx) => engine.measureText(ctx, 'Some words', a.width)],
  drawButton: [{ rect: box() }, (a, ctx, g) => engine.drawButton(ctx, g, a.rect, 'Go', true)],
  createTabs: [
    { area: box() },
    (a, ctx, g) => engine.createTabs(ctx, { ...a, titles: ['A'] }).draw(g),
  ],
  createScrollArea: [
    { area: box(), content: [box()] },
    (a, ctx, g) => engine.createScrollArea(ctx, a).draw(g, nothing),
  ],
  createTooltip: [
    { theme: theme() },
    (a, ctx) =>
      void engine.createTooltip(ctx, { ...a, picker: engine.createPicker(), textOf: String }),
  ],
  createQuestion: [
    { width: 99, area: box() },
    (a, ctx, g) => engine.createQuestion(ctx, { ...a, text: 'Sure?', onAnswer: nothing }).draw(g),
  ],
  'ctx.screen.setComfort': [{ textScale: 2 }, (a, ctx) => ctx.screen.setComfort(a)],
  angleBetween: [{ from: 1, to: 2 }, (a) => engine.angleBetween(a.from, a.to)],
  collide: [
    { a: { ...box(), rotation: 1 }, b: { ...point(), radius: 2 } },
    ({ a, b }) => engine.collide(a, b),
  ],
  'collide, with lines': [
    {
      a: { from: point(), to: { x: 9, y: 9 }, radius: 1 },
      b: { points: [point(), { x: 9, y: 0 }, { x: 9, y: 9 }] },
    },
    ({ a, b }) => engine.collide(a, b),
  ],
  moveBall: [
    {
      ball: { ...point(), radius: 2, vx: 1, vy: 1 },
      solids: { shapes: [{ ...box(), rotation: 1 }] },
      bounce: 0.5,
    },
    (a) => [engine.moveBall(a.ball, { ...a.solids, tiles: walls() }, a), a.ball],
  ],
  drawShape: [
    { shape: { from: point(), to: point(), radius: 1 }, color: 1 },
    (a, _, g) => engine.drawShape(g, a.shape, a.color),
  ],
  markersIn: [
    { legend: { a: 1 }, tileWidth: 2 },
    (a) => engine.markersIn(engine.tileLayer({ ...a, rows: ['ab'] }), 'b'),
  ],
  'g.clip': [{ rect: box() }, (a, _, g) => g.clip(a.rect, nothing)],
  'ctx.audio.muffle': [{ amount: 1 }, (a, ctx) => ctx.audio.muffle('music', a.amount)],
  feetOf: [{ rect: box() }, (a) => engine.feetOf(a.rect)],
  middleOf: [{ rect: box() }, (a) => engine.middleOf(a.rect)],
  centerOn: [
    { point: point(), size: { width: 1, height: 1 } },
    (a) => engine.centerOn(a.point, a.size),
  ],
  countDown: [{ target: point() }, (a) => engine.countDown(a.target, 'x', 'y')],
  createRandom: [
    { min: 1, max: 2, probability: 0.5 },
    (a, { random }) => [
      random.range(a.min, a.max),
      random.int(a.min, a.max),
      random.chance(a.probability),
    ],
  ],
  wait: [{ ticks: 2 }, (a) => ran(engine.wait(a.ticks))],
  tween: [
    { target: point(), to: point(), ticks: 3 },
    (a) => ran(engine.tween(a.target, a.to, a.ticks)),
  ],
  tweenColor: [
    { target: point(), to: point(), ticks: 3 },
    (a) => ran(engine.tweenColor(a.target, a.to, a.ticks)),
  ],
  ease: [{ t: 0.5 }, (a) => engine.ease('elasticOut', a.t)],
  mixColors: [{ from: 1, to: 2, amount: 0.5 }, (a) => engine.mixColors(a.from, a.to, a.amount)],
  noise: [point(), (a) => engine.noise(a.x, a.y)],
  topmost: [
    { rect: { ...box(), rotation: 1 }, point: point() },
    (a) => engine.topmost([a.rect], a.point),
  ],
  transitionTo: [
    { shape: 'iris', ticks: 2, color: 1 },
    (a, ctx) => engine.transitionTo(ctx, a, 'scene'),
  ],
  fillSprite: [
    { rect: box(), offset: point(), frame: 0 },
    (a, ctx, g) => engine.fillSprite(ctx, g, 'hero', a.rect, { offset: a.offset, frame: a.frame }),
  ],
  'ctx.random.weighted': [{ weightOf: 1 }, (a, ctx) => ctx.random.weighted([1], () => a.weightOf)],
  'ctx.hitStop': [{ ticks: 2 }, (a, ctx) => ctx.hitStop(a.ticks)],
  'ctx.slowMotion': [{ speed: 0.5 }, (a, ctx) => ctx.slowMotion(a.speed)],
  'ctx.surface': [{ width: 2, height: 2 }, (a, ctx) => ctx.surface(a).width],
  'g.polygon': [
    { points: [point(), point(), point()], color: 1 },
    (a, _, g) => g.polygon(a.points, a.color),
  ],
  'g.ellipse': [
    { center: point(), radius: point(), width: 2, arc: { from: 0, to: 1 } },
    (a, _, g) => g.ellipse(a.center, a.radius, 1, a),
  ],
  'g.cursor': [{ sprite: 'hero', frame: 0, tip: point() }, (a, _, g) => g.cursor(a)],
  'g.text, in runs': [
    { sprite: 'hero', frame: 0, wave: 1, shake: 1, color: 1 },
    (a, _, g) => g.text([a], point()),
  ],
  'ctx.after': [{ ticks: 2 }, (a, ctx) => ctx.after(a.ticks, nothing).done],
  'ctx.every': [{ ticks: 2 }, (a, ctx) => ctx.every(a.ticks, nothing).done],
  'ctx.tune': [{ value: 1, min: 0, max: 2 }, (a, ctx) => ctx.tune('a', a.value, a.min, a.max)],
  'ctx.audio.play': [
    { volume: 1, pitch: 1, vary: 0, at: point() },
    (a, ctx) => ctx.audio.play('blip', a),
  ],
  'ctx.audio.loop': [
    { volume: 1, pitch: 1, at: point(), reach: 9 },
    (a, ctx) => ctx.audio.loop('blip', a).done,
  ],
  'ctx.input.typing': [{ area: box() }, (a, ctx) => ctx.input.typing(a.area)],
  createList: [
    { area: box(), cell: { width: 2, height: 2 } },
    (a, ctx, g) => engine.createList(ctx, { ...a, items: [1, 2], drawCell() {} }).draw(g),
  ],
  createTextField: [
    { maxLength: 3, theme: theme() },
    (a, ctx, g) => engine.createTextField(ctx, { ...a, onDone() {} }).draw(g),
  ],
  'ctx.audio.music': [{ fade: 1, loopFrom: 1, from: 1 }, (a, ctx) => ctx.audio.music('blip', a)],
  'ctx.audio.setVolume': [{ volume: 1 }, (a, ctx) => ctx.audio.setVolume('music', a.volume)],
  'ctx.input.rumble': [
    { strength: 1, ticks: 2 },
    (a, ctx) => ctx.input.rumble(a.strength, a.ticks),
  ],
  'ctx.assets.slice': [{ frame: 0 }, (a, ctx) => ctx.assets.slice('hero', 'hand', a.frame)],
  'ctx.saves.read': [{ name: 'a', version: 1, defaults: [] }, (a, ctx) => ctx.saves.read(a)],
  'ctx.view': [
    { area: box(), camera: { ...point(), zoom: 1 }, point: point() },
    (a, ctx) => ['toWorld', 'fromWorld', 'contains'].map((name) => ctx.view(a)[name](a.point)),
  ],
  viewportStack: [
    {
      screen: { width: 9, height: 9 },
      area: { left: 0, bottom: 0, right: 1, top: 1 },
      point: point(),
    },
    (a) =>
      ['toNative', 'toNormalised'].map((name) =>
        engine.viewportStack(a.screen).push(a.area)[name](a.point),
      ),
  ],
  tileLayer: [
    { tileset: 'hero', tileWidth: 8, tileHeight: 8, animations: { 1: [{ tile: 1, duration: 9 }] } },
    engine.tileLayer,
  ],
  tileAt: [{ column: 1, row: 1 }, (a) => engine.tileAt(walls(), a.column, a.row)],
  setTile: [
    { column: 1, row: 1, tile: 1 },
    (a) => engine.setTile(walls(), a.column, a.row, a.tile),
  ],
  target: [{ width: 1, height: 1 }, engine.target],
  mesh: [{ vertexCount: 1 }, (a) => strip().update(a.vertexCount)],
  pipeline: [
    { length: 2 },
    (a) => engine.pipeline({ ...FLAT, uniforms: { list: ['float', a.length] } }),
  ],
  animate: [
    { speed: 1 },
    (a, ctx) => [1, 2].map(engine.animate.bind(null, ctx, engine.createAnimation('hero'), null, a)),
  ],
  createCamera: [{ at: point(), zoom: 1 }, (a) => followed(createCamera(a.at, { zoom: a.zoom }))],
  follow: [
    { target: point(), ease: 0.5, deadZone: { width: 1, height: 1 }, bounds: box() },
    (a, ctx) =>
      [createCamera(point())].map(
        (camera) => (engine.follow(camera, a.target, { ...a, view: ctx.view() }), camera),
      ),
  ],
  shake: [
    { pixels: 3 },
    (a) =>
      [createCamera(point())].map((camera) => (engine.shake(camera, a.pixels), followed(camera))),
  ],
  move: [
    { body: { ...box(), restX: 0, restY: 0 }, dx: 2, dy: 2, boxes: [box()] },
    (a) => engine.move(a.body, a.dx, a.dy, { tiles: walls(), boxes: a.boxes }),
  ],
  raycast: [
    { from: point(), to: { x: 9, y: 9 }, boxes: [box()] },
    (a) => engine.raycast(a.from, a.to, { tiles: walls(), boxes: a.boxes }),
  ],
  createSpatialHash: [
    { cellSize: 8, items: [box(), box()], shape: box() },
    (a) => hashOf(a.items, a.cellSize).query(a.shape),
  ],
  createParticles: [
    {
      capacity: 9,
      gravity: 0,
      drag: 0,
      size: 1,
      colors: [1],
      speed: [1, 2],
      angle: [1, 2],
      life: [5, 9],
    },
    (a) => emitted(createParticles(a)),
  ],
  'pool.emit': [
    { at: point(), count: 2, speed: [1, 2], life: [5, 9] },
    (a) => emitted(createParticles(), a.at, a.count, a),
  ],
  pressBuffer: [{ holdTicks: 3 }, (a) => engine.pressBuffer(a.holdTicks).update(true)],
  layoutText: [
    { width: 30 },
    (a, ctx) => engine.layoutText(ctx.assets.font(), 'Some words', a.width),
  ],
  anchor: [
    { screen: { width: 9, height: 9 }, size: { width: 1, height: 1 }, margin: 1 },
    (a) => engine.anchor(a.screen, a.size, 'top', a.margin),
  ],
  createDialogue: [
    { theme: theme() },
    (a, ctx) => ran(engine.createDialogue(ctx, a.theme).say('Hi')),
  ],
  moveSolid: [
    { solid: box(), dx: 1, dy: 1, bodies: [box()] },
    (a) => engine.moveSolid(a.solid, a.dx, a.dy, a.bodies, {}),
  ],
  dropThrough: [{ body: box() }, (a) => engine.dropThrough(a.body, { tiles: cave() })],
  climb: [{ body: box(), dy: 1 }, (a) => engine.climb(a.body, a.dy, { tiles: cave() })],
  roundCorner: [
    { body: box(), dx: 1, dy: -1, most: 4 },
    (a) => engine.roundCorner(a.body, a.dx, a.dy, { tiles: cave() }, a.most),
  ],
  isAtLedge: [{ body: box(), way: 1 }, (a) => engine.isAtLedge(a.body, a.way, { tiles: cave() })],
  touchesTile: [{ box: box(), tile: 1 }, (a) => engine.touchesTile(a.box, cave(), a.tile)],
  touchedTiles: [{ box: box() }, (a) => engine.touchedTiles(a.box, cave())],
  roomBeyond: [
    { at: box() },
    (a) => engine.roomBeyond([{ key: 'a', ...box(), origin: point() }], 'a', a.at),
  ],
  cellToWorld: [{ cell: point() }, (a) => engine.cellToWorld(cave(), a.cell)],
  worldToCell: [{ point: point() }, (a) => engine.worldToCell(cave('isometric'), a.point)],
  neighborsOf: [{ cell: point() }, (a) => engine.neighborsOf(cave(), a.cell)],
  findPath: [
    { from: point(), to: point(), cost: 1, bounds: box() },
    (a) => engine.findPath(a.from, a.to, { tiles: cave(), cost: () => a.cost, bounds: a.bounds }),
  ],
  distanceField: [
    { goals: [point()], most: 3 },
    (a) => engine.distanceField(a.goals, { tiles: cave() }, a.most),
  ],
  cellsInRange: [
    { from: point(), most: 2 },
    (a) => engine.cellsInRange(a.from, a.most, { tiles: cave() }),
  ],
  distanceAt: [{ cell: point() }, (a) => engine.distanceAt(field(), a.cell)],
  stepToward: [{ cell: point() }, (a) => engine.stepToward(field(), a.cell)],
  lineOfSight: [
    { from: point(), to: point() },
    (a) => engine.lineOfSight(a.from, a.to, { tiles: cave() }),
  ],
  fieldOfView: [
    { from: point(), radius: 2 },
    (a) => engine.fieldOfView(a.from, a.radius, { tiles: cave() }),
  ],
  autotile: [{ area: box() }, (a) => engine.autotile(cave(), Array(16).fill(1), a)],
  createScreens: [{ theme: theme() }, (a) => engine.createScreens(a)],
  pausable: [{ theme: theme() }, (a, ctx) => engine.pausable(ctx, { draw() {} }, a)],
  createMenu: [
    { width: 99, margin: 1, theme: theme() },
    (a, ctx, g) => shown(ctx, g, engine.label('a'), a),
  ],
  slider: [
    { get: 0.5 },
    (a, ctx, g) =>
      shown(
        ctx,
        g,
        engine.slider('a', () => a.get, nothing),
      ),
  ],
  panel: [
    { rect: box(), theme: { back: 1, dim: 2 } },
    (a, ctx, g) => engine.panel(ctx, g, a.rect, a.theme),
  ],
  crt: [{ scanlines: 1, mask: 1, vignette: 1 }, (a, _, g) => engine.crt(g, a)],
  lit: [
    { ambient: 1, bands: 2, lights: [{ ...point(), radius: 5, color: 1 }] },
    (a, _, g) => engine.lit(g, a, nothing),
  ],
  paletteSwap: [{ from: [1], to: [2] }, (a, _, g) => engine.paletteSwap(g, a.from, a.to)],
  paletteLock: [{ colors: [1], dither: 1 }, (a, _, g) => engine.paletteLock(g, a.colors, a.dither)],
  transition: [
    { amount: 0.5, color: 1 },
    (a, _, g) => engine.transition(g, 'iris', a.amount, a.color),
  ],
  effect: [{ amount: 1, at: [1, 2] }, (a, _, g) => g.effect(glow, a)],
  drawState: [
    { at: point(), start: 0, count: 3 },
    (a, _, g) =>
      g.mesh(engine.drawState({ pipeline: engine.pipeline(FLAT), meshes: [strip()] }), {}, a),
  ],
  'g.sprite': [
    {
      at: point(),
      frame: 0,
      origin: point(),
      tint: 1,
      flash: 1,
      outline: 1,
      palette: { from: [1], to: [2] },
      alpha: 1,
      rotation: 1,
      scale: point(),
      crop: box(),
      depth: 1,
    },
    (a, _, g) => g.sprite('hero', a.at, a),
  ],
  'g.rect': [{ rect: box(), color: 1, alpha: 1 }, (a, _, g) => g.rect(a.rect, a.color, a)],
  'g.line': [
    { from: point(), to: point(), color: 1, width: 2 },
    (a, _, g) => g.line(a.from, a.to, a.color, a),
  ],
  'g.circle': [
    { center: point(), radius: 2, color: 1 },
    (a, _, g) => g.circle(a.center, a.radius, a.color),
  ],
  'g.text': [
    { at: point(), color: 1, alpha: 1, width: 30, scale: 1, reveal: 2 },
    (a, _, g) => g.text('Some words', a.at, a),
  ],
  'g.tiles': [{ at: point(), time: 1 }, (a, _, g) => g.tiles(walls(), a)],
  'g.map': [{ at: point() }, (a, _, g) => g.map('map', a)],
  'g.parallax': [{ factor: point() }, (a, _, g) => g.parallax(a.factor, nothing)],
  'g.pass': [{ clear: 1 }, (a, _, g) => g.pass({ ...a, targets: [engine.target()] }, nothing)],
};
/** The manual promises that these are as in `Math`, NaN and all. */
const AS_IN_MATH = ['sin', 'cos', 'atan2', 'exp', 'log', 'pow'];
const TAKE_NO_NUMBER = [
  'Signal',
  'createAnimation',
  'createPicker',
  'updatePicker',
  'together',
  'updateAll',
  'button',
  'label',
  'note',
  'toggle',
  'choice',
];
/** Where an infinity has a meaning, such as "no upper bound". */
const MAY_BE_INFINITE =
  /^(measureText|clamp |approach goal|layoutText width|g.text (width|reveal)|g.sprite depth|findPath cost|(distanceField|cellsInRange) most)/;

const REFUSED = [NaN, '5', {}, Infinity, -Infinity];
const EXTREME = [undefined, null, 0, -1, 0.5, 1e-300, 999_999, -1e9, 1e9, 1e10, -1e10, 1e100];

function* numbersIn(value, path = []) {
  if (typeof value === 'number') yield path;
  else if (typeof value === 'object')
    for (const key in value) yield* numbersIn(value[key], [...path, key]);
}

function holdsNaN(value, seen = new Set()) {
  if (typeof value !== 'object' || !value || seen.has(value)) return Number.isNaN(value);
  return Object.values(value).some((item) => holdsNaN(item, seen.add(value)));
}

/** Makes a call with some numbers replaced, and plays on. Resolves to the error, if any. */
async function attempt(name, changes) {
  const [sound, call] = CALLS[name];
  const args = structuredClone(sound);
  for (const [path, value] of changes)
    path.slice(0, -1).reduce((part, key) => part[key], args)[path.at(-1)] = value;
  let result;
  const draws = call.length === 3;
  const scene = (ctx) => ({
    update: () => draws || ctx.tick > 0 || (result = call(args, ctx)),
    draw: (g) => draws && (result = call(args, ctx, g)),
  });
  const game = await headless({
    id: 'test',
    assets: { '': pack },
    actions: engine.UI_ACTIONS,
    scenes: { scene },
  });
  try {
    game.step(4);
    game.draw();
  } catch (error) {
    expect(error.constructor, `${changes}: ${error.stack}`).toBe(Error);
    return error.message;
  }
  expect(holdsNaN([result, args]), `${changes}`).toBe(false);
}

test('every exported function is tried', () => {
  const functions = Object.keys(engine).filter((name) => typeof engine[name] === 'function');
  expect(functions.filter((name) => !CALLS[name]).sort()).toEqual(
    [...AS_IN_MATH, ...TAKE_NO_NUMBER].sort(),
  );
});

test.each(Object.keys(CALLS))(
  '%s names a bad number, and never hangs or gives NaN',
  async (name) => {
    const paths = [...numbersIn(CALLS[name][0])];
    expect(await attempt(name, [])).toBeUndefined();
    for (const path of paths) {
      for (const value of REFUSED) {
        const message = await attempt(name, [[path, value]]);
        if (Math.abs(value) === Infinity && MAY_BE_INFINITE.test(`${name} ${path}`)) continue;
        expect(message, `${path} = ${value}`).toMatch(RegExp(`"[^"]*\\b${path[0]}\\b[^"]*"`));
      }
      for (const value of EXTREME) await attempt(name, [[path, value]]);
    }
    const random = createRandom(name);
    for (let round = 0; round < 20; round++) {
      await attempt(
        name,
        [1, 2, 3].map(() => [random.pick(paths), random.pick(EXTREME)]),
      );
    }
  },
);

test.each(AS_IN_MATH)('%s ends, whatever it is given', (name) => {
  for (const a of [...REFUSED, ...EXTREME])
    for (const b of [NaN, Infinity, 0.5, 1e100])
      expect(typeof engine[name](Number(a), b)).toBe('number');
});

test.each([
  [() => engine.move({ x: 0, y: 0, height: 4 }, 1, 1, {}), '"body.width"'],
  [() => engine.move(box(), 1e10, 1, {}), '"dx"'],
  [() => engine.move(box(), 1, 1, walls()), '"solids"'],
  [() => engine.move(box(), 1, 1, { boxes: [point()] }), '"solids.boxes[].width"'],
  [
    () =>
      engine.move({ ...box(), x: 2e5, y: 199_994 }, 0, 1, {
        tiles: walls(),
        kindOf: () => 'oneway',
      }),
    'Did you mean "oneWay"',
  ],
  [() => engine.move(box(), 1, 1, { box: [] }), '"solids"'],
  [() => engine.tween(point(), new Map(), 1), '"to"'],
  [() => engine.overlaps(box(), point()), '"b.width"'],
  [() => engine.shake(point(), 3), 'made by createCamera'],
  [() => engine.anchor(box(), box(), 'middle'), 'Unknown anchor "middle"'],
  [() => engine.button('Go'), '"press"'],
  [() => engine.label(NaN), '"text"'],
  [() => engine.choice('A', [], nothing, nothing), '"options"'],
  [() => engine.toggle('A', true, nothing), '"get"'],
  [() => engine.createAnimation(), '"sprite"'],
  [() => createRandom(NaN), '"seed"'],
  [() => createRandom(1).int(3, 2), '"max"'],
])('a missing or mistaken argument is named: %s', (call, message) => {
  expect(call).toThrow(message);
});
