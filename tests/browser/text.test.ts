import { expect, test } from 'vitest';
import { colorsOf, differences, NATIVE, open, picture, screenshot } from './support/browser.ts';
import { siteUrl } from './support/browser.ts';

/** The rows of ink within a band, without their left margin. */
function ink(image, top, height = 14) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: image.width }, (_, x) => (image.at(x, top + y) ? '#' : ' ')).join(''),
  );
  const left = Math.min(...rows.map((row) => row.indexOf('#')).filter((at) => at >= 0));
  return { left, rows: rows.map((row) => row.slice(left).trimEnd()) };
}

test('centred, wrapped text in three scripts holds exactly two colours', async () => {
  const text =
    'Zażółć gęślą jaźń, ștafetă. Ξεσκεπάζω την ψυχοφθόρα βδελυγμία. Съешь же ещё этих булок, ґанок, їжак.';
  const image = await picture(
    `() => ({ draw: (g) => g.text('${text}', { x: 240.5, y: 20.3 }, { align: 'center', width: 201 }) })`,
    { screen: [960, 640, 1] },
  );
  expect(colorsOf(image)).toEqual([0, 0xffffff]);
  expect(differences(image, (x) => (Math.abs(x - 482) > 203 ? 0 : undefined))).toEqual([]);
  expect(ink(image, 90, 20).rows.join('')).toContain('#');
});

test('glyphs keep their shape at odd and even widths, even if the font comes late', async () => {
  const page = await open({ screen: NATIVE, url: null });
  const held = new Promise((hold) => page.route(/\/font-\w+\.webp$/, hold));
  await page.goto(siteUrl('lab'));
  const measured = page.evaluate(async () => {
    const lines = ['Hm', 'Hm   i', 'Hm   l', 'Hm   o', 'Hm   m'];
    await play((ctx) => ({
      state: ctx,
      draw: (g) =>
        lines.forEach((line, at) => g.text(line, { x: 240, y: 20 * at }, { align: 'center' })),
    }));
    return lines.map((line) => engine.layoutText(game.state.assets.font(), line).width);
  });
  // The progress bar shows that the other images have come.
  const font = await held;
  await expect
    .poll(async () => (await screenshot(page)).at(200, 160), { timeout: 30_000 })
    .toBe(0xffffff);
  expect(await page.evaluate(() => window.game)).toBeUndefined();
  await font.continue();
  const widths = await measured;
  expect(new Set(widths.map((width) => width % 2)).size).toBe(2);
  const image = await screenshot(page);
  expect(colorsOf(image)).toEqual([0, 0xffffff]);
  widths.forEach((width, at) => {
    const { left, rows } = ink(image, 20 * at);
    expect(rows.map((row) => row.slice(0, widths[0]).trimEnd())).toEqual(ink(image, 0).rows);
    expect(left).toBe(240 - Math.floor(width / 2));
  });
});

test('spans, outline, typewriter and the box for a missing glyph; never markup', async () => {
  const image = await picture(() => ({
    draw(g) {
      g.text('[red]<b>{x}', { x: 9, y: 0 });
      g.text('Hello world', { x: 9, y: 20 }, { reveal: 4 });
      g.text('Hell', { x: 9, y: 40 });
      g.text('猫', { x: 9, y: 60 });
      g.text(['a', { text: 'b', color: 0xff0000 }], { x: 9, y: 80 }, { outline: 0x0000ff });
    },
  }));
  expect(colorsOf(image)).toEqual([0, 0x0000ff, 0xff0000, 0xffffff]);
  expect(Math.max(...ink(image, 0).rows.map((row) => row.length))).toBeGreaterThan(45);
  expect(ink(image, 20)).toEqual(ink(image, 40));
  expect(ink(image, 60).rows.filter(Boolean).join('/')).toMatch(/^#{3,}(\/# +#)+\/#{3,}$/);
  const bare = (x, y) =>
    y > 78 &&
    [0xff0000, 0xffffff].includes(image.at(x, y)) &&
    [-1, 1].some((by) => !image.at(x + by, y) || !image.at(x, y + by));
  expect(differences(image, (x, y) => (y < 100 && bare(x, y) ? -1 : undefined))).toEqual([]);
});

test('a nine-slice panel keeps its corners, and its anchor follows the native size', async () => {
  const { page } = await picture(
    (ctx) => ({
      draw: (g) =>
        engine.panel(ctx, g, engine.anchor(ctx, { width: 31, height: 17 }, 'bottom-right', 3), {
          panel: 'frame',
        }),
    }),
    { screen: [601, 401, 1] },
  );
  await page.evaluate(() => game.viewport.setMode('adaptive'));
  const third = (at, size) => (at < 0 || at >= size ? NaN : at < 2 ? 0 : at < size - 2 ? 1 : 2);
  const wanted = (x, y) => third(x - 567, 31) * 0x400000 + third(y - 381, 17) * 0x4000 + 0x40 || 0;
  expect(differences(await screenshot(page), wanted)).toEqual([]);
});
