import { expect, test } from 'vitest';
import {
  colorsOf,
  differences,
  linear,
  open,
  picture,
  screenshot,
  spread,
} from './support/browser.ts';
import { heroAt, noiseAt, veilAt } from './support/lab-assets.ts';

const hero = (x, y) => (x >= 0 && y >= 0 && x < 8 && y < 6 ? (heroAt(x, y) ?? 0) : 0);
const row = (image, y, count) => Array.from({ length: count }, (_, x) => image.at(x, y));

test('a colour keeps its value at every alpha', async () => {
  const image = await picture(() => ({ draw: (g) => g.sprite('veil', { x: 0, y: 0 }) }));
  expect(differences(image, veilAt, 1)).toEqual([]);
});

test('flips, origins, turns and scales put every pixel in its place', async () => {
  const image = await picture(() => ({
    draw(g) {
      [
        {},
        { flipX: true },
        { flipY: true },
        { origin: 'center' },
        { origin: 'bottom', scale: 2 },
        { rotation: Math.PI / 2 },
        { origin: { x: 1, y: 2 }, flipX: true },
      ].forEach((options, at) => g.sprite('hero', { x: 19.5 + 40 * at, y: 20.4 }, options));
    },
  }));
  const inverses = [
    (x, y) => [x, y],
    (x, y) => [7 - x, y],
    (x, y) => [x, 5 - y],
    (x, y) => [x + 4, y + 3],
    (x, y) => [(x >> 1) + 4, (y >> 1) + 6],
    (x, y) => [y, -1 - x],
    (x, y) => [-x, y + 2],
  ];
  const wanted = (x, y) =>
    hero(...(inverses[Math.floor(x / 40)]?.((x % 40) - 20, y - 20) ?? [-1, -1]));
  expect(differences(image, wanted)).toEqual([]);
});

test('tint, flash, alpha, blends, particles and depth give the right colours', async () => {
  const image = await picture(
    () => {
      const spark = engine.createParticles({ colors: [0x123456] });
      spark.emit({ x: 8, y: 0 }, 1);
      const draw = (g) => {
        [
          { tint: 0xff8000 },
          { tint: 0, flash: 0x00ff00 },
          { alpha: 0.5 },
          { tint: 0x102030, blend: 'add' },
          { tint: 0x80ff00, blend: 'multiply' },
          { alpha: 0 },
        ].forEach((options, x) => g.sprite('dot', { x, y: 0 }, options));
        g.sorted(() => {
          g.sprite('dot', { x: 6, y: 0 }, { depth: 9, flash: 0xff0000 });
          g.rect({ x: 7, y: 0, width: 1, height: 1 }, 0x0000ff);
          for (const x of [6, 7]) g.sprite('dot', { x, y: 0 });
        });
        g.particles(spark);
      };
      return { draw };
    },
    { background: 0x404040 },
  );
  expect(row(image, 0, 9)).toEqual([
    0xff8000, 0x00ff00, 0xa0a0a0, 0x506070, 0x204000, 0x404040, 0xff0000, 0x0000ff, 0x123456,
  ]);
});

test('lines and circles are whole pixels', async () => {
  const image = await picture(() => ({
    draw(g) {
      g.line({ x: 7, y: 2 }, { x: 0, y: 0 }, 0xffffff);
      g.circle({ x: 11.2, y: 2 }, 2, 0xffffff, { hollow: true });
      g.circle({ x: 17, y: 2 }, 2, 0xffffff);
      g.line({ x: 30.3, y: 300.7 }, { x: 99, y: 20 }, 0xffffff);
    },
  }));
  expect(colorsOf(image)).toEqual([0, 0xffffff]);
  expect(
    [0, 1, 2, 3, 4].map((y) =>
      row(image, y, 20)
        .map((lit) => (lit ? '#' : '.'))
        .join(''),
    ),
  ).toEqual([
    '##........###...###.',
    '..####...#...#.#####',
    '......##.#...#.#####',
    '.........#...#.#####',
    '..........###...###.',
  ]);
});

test('300 dynamic meshes share one program and one index buffer, and keep their own uniforms', async () => {
  const page = await open({ screen: [480, 320, 1] });
  const used = await page.evaluate(async () => {
    const layout = { position: 'float32x2' };
    const flat = engine.pipeline({
      name: 'flat',
      layouts: [layout],
      uniforms: { tint: 'color' },
      blend: 'add',
      vertex: 'void main() { gl_Position = project(position); }',
      fragment: 'void main() { color = vec4(tint, 1); }',
    });
    const states = Array.from({ length: 300 }, () =>
      engine.drawState({
        pipeline: flat,
        meshes: [
          engine.mesh({ layout, vertices: new Float32Array(16), indices: 'quads', dynamic: true }),
        ],
      }),
    );
    const update = (ctx) =>
      states.forEach(({ meshes: [mesh] }, x) => {
        mesh.vertices.set([x, ctx.tick, x + 1, ctx.tick, x + 1, ctx.tick + 1, x, ctx.tick + 1]);
        mesh.update(4);
      });
    await play(
      (ctx) => ({
        update: () => update(ctx),
        draw: (g) => states.forEach((state, tint) => g.mesh(state, { tint })),
      }),
      { background: 0x800000 },
    );
    runFrames();
    const gl = document.querySelector('canvas').getContext('webgl2');
    const draws = [];
    afterGl('drawElements', () =>
      draws.push(
        [gl.CURRENT_PROGRAM, gl.ELEMENT_ARRAY_BUFFER_BINDING].map((name) => gl.getParameter(name)),
      ),
    );
    runFrames();
    draws.pop(); // The presenter's.
    return [draws.length, ...[0, 1].map((at) => new Set(draws.map((draw) => draw[at])).size)];
  });
  expect(used).toEqual([300, 1, 1]);
  expect(
    differences(await screenshot(page), (x, y) => 0x800000 + (y === 1 && x < 300 ? x : 0)),
  ).toEqual([]);
});

test('a pass fills two targets, which texture arrays in both stages then read', async () => {
  const image = await picture(() => {
    const { pipeline, drawState, mesh, target } = engine;
    const cover = 'gl_Position = vec4(((gl_VertexID + 1) & 2) - 1, (gl_VertexID & 2) - 1, 0, 1);';
    const meshes = [mesh({ indices: 'quads' })];
    const targets = [1, 2, 3].map(() => target({ width: 2, height: 2 }));
    const both = drawState({
      meshes,
      pipeline: pipeline({
        name: 'both',
        outputs: ['first', 'second'],
        uniforms: { paints: ['color', 2], pick: 'int' },
        vertex: `void main() { ${cover} }`,
        fragment: 'void main() { first = vec4(paints[0], 1); second = vec4(paints[pick], 1); }',
      }),
    });
    const sum = drawState({
      meshes,
      textures: {
        fill: [...targets.slice(0, 2), ...Array(10).fill('dot')],
        lift: [targets[2], 'dot', 'dot', 'palette'],
      },
      pipeline: pipeline({
        name: 'sum',
        textures: { fill: ['sampler2D', 12] },
        vertexTextures: { lift: ['sampler2D', 4] },
        vertex: `out vec4 more; void main() { more = texture(lift[0], vec2(0)) + texture(lift[3], vec2(0)); ${cover} }`,
        fragment:
          'in vec4 more; void main() { color = (more + texture(fill[0], vec2(0)) + texture(fill[1], vec2(0))) * texture(fill[11], vec2(0)); }',
      }),
    });
    const draw = (g) => {
      g.pass({ targets: targets.slice(0, 2) }, () =>
        g.mesh(both, { paints: [0x010000, 0x000200], pick: 1 }, { count: 6 }),
      );
      g.pass({ targets: [targets[2]], clear: 0x000003 }, () => {});
      g.mesh(sum, {}, { count: 6 });
    };
    return { draw };
  });
  expect(colorsOf(image)).toEqual([0x6496c8 + 0x010203]);
});

test("a shader error shows the author's own line", async () => {
  const page = await open();
  const message = await page.evaluate(() => {
    const broken = engine.effect({
      name: 'broken',
      uniforms: { time: 'float' },
      fragment: 'void main() {\n\n  color = vec4(tmie);\n}',
    });
    return play(() => ({ draw: (g) => g.effect(broken, { time: 0 }) })).catch(
      (error) => error.message,
    );
  });
  expect(message).toMatch(
    /"broken".*line 3 of its fragment shader: 'tmie'.*\ncolor = vec4\(tmie\);$/,
  );
});

test('palette effects chain within their view, and leave what comes after', async () => {
  const image = await picture((ctx) => {
    const view = ctx.view({ area: { x: 0, y: 0, width: 8, height: 4 } });
    const draw = (g) => {
      g.rect({ x: 0, y: 0, width: 4, height: 8 }, 0xff0000);
      g.rect({ x: 4, y: 0, width: 8, height: 4 }, 0x808080);
      g.view(view, () => {
        engine.paletteSwap(g, [0xff0000], [0xffffff]);
        engine.paletteLock(g, [0x000000, 0xffffff]);
      });
      g.rect({ x: 0, y: 3, width: 1, height: 1 }, 0x123456);
    };
    return { draw };
  });
  expect(row(image, 0, 10)).toEqual([
    ...Array(4).fill(0xffffff),
    0,
    0xffffff,
    0,
    0xffffff,
    0x808080,
    0x808080,
  ]);
  expect([image.at(4, 1), image.at(0, 3), image.at(0, 4)]).toEqual([0xffffff, 0x123456, 0xff0000]);
});

test('each transition covers steadily from nothing to all, and costs nothing when off', async () => {
  const page = await open({ screen: [96, 64, 1] });
  const runs = await page.evaluate(async () => {
    const now = { shape: 'fade', amount: 1 };
    await play(() => ({ draw: (g) => engine.transition(g, now.shape, now.amount, 0xffffff) }), {
      width: 96,
      height: 64,
    });
    return ['fade', 'dissolve', 'iris', 'wipe', 'diamonds'].map((shape) =>
      [0, 0.3, 0.6, 1].map((amount) => {
        Object.assign(now, { shape, amount });
        const before = drawCalls;
        runFrames();
        const at = canvasPixels();
        let sum = 0;
        for (let pixel = 0; pixel < 96 * 64; pixel++)
          sum += at(pixel % 96, Math.floor(pixel / 96)) & 255;
        return { covered: sum / 96 / 64 / 255, calls: drawCalls - before };
      }),
    );
  });
  for (const [off, some, more, all] of runs) {
    expect([off, all]).toEqual([
      { covered: 0, calls: 1 },
      { covered: 1, calls: 2 },
    ]);
    expect(0 < some.covered && some.covered < more.covered && more.covered < 1).toBe(true);
  }
});

test('a light brightens what faces it, on a flipped sprite too, and nothing beyond its reach', async () => {
  const image = await picture(() => ({
    draw: (g) =>
      engine.lit(
        g,
        { ambient: 0x808080, lights: [{ x: 0, y: 16, radius: 200, color: 0x808080 }], bands: 64 },
        () => {
          g.sprite('ridge', { x: 60, y: 0 });
          g.sprite('ridge', { x: 60, y: 16 }, { flipX: true });
          g.sprite('ridge', { x: 300, y: 0 });
        },
      ),
  }));
  for (const y of [12, 20])
    expect((image.at(67, y) & 255) - (image.at(68, y) & 255)).toBeGreaterThan(50);
  expect(image.at(305, 5)).toBe(0x404040);
});

test.each([768, 844, 1080, 690])('the CRT look has no moiré at a height of %i', async (height) => {
  const image = await picture(() => ({ draw: (g) => engine.crt(g, { vignette: 0 }) }), {
    screen: [1700, height, 1],
    scale: 'fractional',
    background: 0xc0c0c0,
  });
  const light = Array.from({ length: height }, (_, y) => linear(image.at(850, y) & 255));
  // As the eye sees it from afar: blurred over about one game row.
  const sigma = height / 320;
  const weights = Array.from({ length: 25 }, (_, at) => Math.exp(-(((at - 12) / sigma) ** 2) / 2));
  const blurred = light
    .slice(25)
    .map((_, y) => weights.reduce((sum, weight, at) => sum + weight * light[y + at], 0));
  expect(spread(blurred)).toBeLessThan(0.01);
  expect(spread(light)).toBeGreaterThan(0.1);
  expect(image.at(5, 5)).toBe(0);
});

test('all of it survives a lost context and a change of native size', async () => {
  const { page, ...before } = await picture(
    (ctx) => {
      const ground = engine.tileLayer({ tileset: 'tiles', tileWidth: 16, tileHeight: 16 });
      for (let at = 0; at < 400; at++)
        engine.setTile(ground, at % 20, Math.floor(at / 20), 1 + (at % 3));
      const sparks = engine.createParticles({ size: 3 });
      sparks.emit({ x: 150, y: 150 }, 9);
      const view = ctx.view({
        area: { left: -1, bottom: -1, right: 0.5, top: 1 },
        camera: { x: 160.5, y: 160, smooth: true },
      });
      const layer = ctx.pixi(
        ({ texture }) =>
          new pixi.Sprite({
            texture: texture('hero'),
            x: 99,
            y: 99,
            scale: 4,
            filters: [new pixi.BlurFilter()],
          }),
      );
      const stamp = engine.effect({
        name: 'stamp',
        textures: { art: 'sampler2D' },
        inputs: { art: 'hero' },
        fragment: 'void main() { color = .2 * texture(art, viewPosition() / 64.); }',
      });
      const draw = (g) => {
        g.view(view, () => {
          engine.lit(
            g,
            { ambient: 0x404040, lights: [{ x: 160, y: 160, radius: 99, color: 0xffffff }] },
            () => (g.tiles(ground), g.pixi(layer)),
          );
          g.particles(sparks);
        });
        g.effect(stamp, {});
        engine.paletteSwap(g, [0xffffff], [0xff00ff]);
        engine.crt(g);
      };
      return { draw };
    },
    { screen: [1100, 768, 1], scale: 'fractional' },
  );
  expect(colorsOf(before).length).toBeGreaterThan(500);
  await page.evaluate(() => game.viewport.setSize(333, 211));
  expect(differences(await screenshot(page), before.at)).not.toEqual([]);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
    await new Promise((done) =>
      canvas.addEventListener('webglcontextlost', () => setTimeout(done)),
    );
    game.viewport.setSize(480, 320);
    loser.restoreContext();
    await new Promise((done) => canvas.addEventListener('webglcontextrestored', done));
    runFrames();
  });
  expect(differences(await screenshot(page), before.at)).toEqual([]);
  expect(page.problems.filter((text) => !/CONTEXT_LOST/.test(text))).toEqual([]);
});

test('a filtered Pixi layer keeps its order and its view', async () => {
  const image = await picture((ctx) => {
    const view = ctx.view({
      area: { x: 10, y: 0, width: 20, height: 9 },
      camera: { x: 100, y: 0, zoom: 2 },
    });
    const layer = ctx.pixi(() => {
      const negative = new pixi.ColorMatrixFilter();
      negative.negative();
      return new pixi.Graphics({ x: 98, filters: [negative] })
        .rect(0, -99, 999, 999)
        .fill(0xff0000);
    });
    const draw = (g) => {
      g.rect({ x: 0, y: 0, width: 40, height: 1 }, 0x0000ff);
      g.view(view, () => g.pixi(layer));
      g.rect({ x: 20, y: 0, width: 1, height: 1 }, 0xffffff);
    };
    return { draw };
  });
  const wanted = (x, y) =>
    x === 20 && y === 0
      ? 0xffffff
      : x >= 16 && x < 30 && y < 9
        ? 0x00ffff
        : x < 40 && y === 0
          ? 0x0000ff
          : 0;
  expect(differences(image, wanted)).toEqual([]);
});

test('particles play their frames and colours over a life, blend between ticks, and pause', async () => {
  const page = await open({ screen: [96, 16, 1] });
  const [looks, places, paused] = await page.evaluate(async () => {
    const options = { speed: [4, 4], angle: [0, 0], life: [12, 12] };
    const pool = engine.createParticles({
      ...options,
      sprite: 'tiles',
      colors: [0xffffff, 0x808080],
    });
    const draw = (g) => (
      g.particles(pool),
      g.rect({ x: -9 - window.game?.tick || 0, y: 0, width: 1, height: 1 }, 0)
    );
    await play(() => ({ update: () => window.pause || pool.update(), draw }), {
      width: 96,
      height: 16,
    });
    const leftEdge = (at = canvasPixels()) =>
      Array.from({ length: 96 }).findIndex((_, x) => at(x, 8));
    pool.emit({ x: 8, y: 8 }, 1);
    const looks = Array.from(
      { length: 12 },
      (_, tick) => (runFrames(), canvasPixels()(4 * tick + 4, 15)),
    );
    runFrames(40, 240);
    pool.emit({ x: 8, y: 8 }, 1, { life: [99, 99] });
    runFrames(8, 240);
    const places = Array.from({ length: 16 }, () => (runFrames(1, 240), leftEdge()));
    window.pause = true;
    runFrames(8, 240);
    return [
      [...new Set(looks)],
      places,
      new Set(Array.from({ length: 8 }, () => (runFrames(1, 240), leftEdge()))).size,
    ];
  });
  expect(looks).toEqual([0x00ff00, 0x0000ff, 0x000080, 0x808000, 0]);
  expect(places).toEqual(places.map((_, at) => places[0] + at));
  expect(paused).toBe(1);
});

test('a multiply stays right on later frames, beside an add whose shader is the same', async () => {
  const { page } = await picture((ctx) => ({
    draw(g) {
      g.rect({ x: 0, y: 0, width: 9, height: 9 }, 0x808080, { blend: 'add' });
      g.rect({ x: 0, y: 0, width: 9 + ctx.tick, height: 9 }, 0xff0000, { blend: 'multiply' });
      g.rect({ x: 20, y: 20, width: 9, height: 9 }, 0xffffff);
    },
  }));
  expect(await page.evaluate(() => (runFrames(3), canvasPixels()(4, 4)))).toBe(0x800000);
});

test('a thousand sprites of mixed styles take a few draw calls, and look as each does alone', async () => {
  const scene = (isApart) => `(ctx) => ({ draw(g) {
    const palette = { from: [${noiseAt(1, 1)}], to: [0x123456] };
    const styles = [{}, { outline: 0x00ff00 }, { flash: 0xff00ff, alpha: 0.5 }, { palette }, { outline: 0xffff00, flipX: true, palette }];
    for (let at = 0; at < 1000; at++) {
      const [x, y] = [(at * 37) % 470, (at * 11) % 310];
      const draw = () => at % 50 ? g.sprite('noise', { x, y }, { crop: { x: 0, y: 0, width: 6, height: 6 }, ...styles[at % 5] }) : g.rect({ x, y, width: 9, height: 9 }, at);
      if (${isApart}) g.clip(engine.inset(ctx, 0), draw);
      else draw();
    }
  } })`;
  const [together, apart] = [await picture(scene(false)), await picture(scene(true))];
  expect(differences(together, apart.at)).toEqual([]);
  expect(colorsOf(together)).toEqual(expect.arrayContaining([0x00ff00, 0xffff00, 0x123456]));
  // The rest are those of the loading bar.
  expect(await together.page.evaluate('drawCalls')).toBeLessThan(40);
});
