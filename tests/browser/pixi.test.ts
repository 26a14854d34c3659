import { expect, test } from 'vitest';
import { differences, open, picture } from './support/browser.ts';
import { heroAt } from './support/lab-assets.ts';

test('a tiling sprite repeats the whole of a trimmed frame', async () => {
  const image = await picture((ctx) => {
    const layer = ctx.pixi(
      ({ texture }) => new pixi.TilingSprite({ texture: texture('hero'), width: 30, height: 20 }),
    );
    return { draw: (g) => g.pixi(layer) };
  });
  expect(differences(image, (x, y) => (x < 30 && y < 20 && heroAt(x % 8, y % 6)) || 0)).toEqual([]);
});

test('BitmapText in our font has the pixels of g.text', async () => {
  const image = await picture((ctx) => {
    const text = 'Héros, 42 ♥\nжук jig';
    const layer = ctx.pixi(
      ({ font }) => new pixi.BitmapText({ text, style: font(), x: 5, y: 165 }),
    );
    return { draw: (g) => (g.text(text, { x: 5, y: 5 }), g.pixi(layer)) };
  });
  expect(differences(image, () => 0)).not.toEqual([]);
  expect(differences(image, (x, y) => image.at(x, y % 160))).toEqual([]);
});

test.each(['mouse', 'touch'])(
  'the %s reaches the top-most object, under a view and a fractional scale',
  async (device) => {
    const page = await open({ screen: [1100, 900, 1.25], hasTouch: device === 'touch' });
    await page.evaluate(async () => {
      window.heard = [];
      function scene(ctx) {
        const view = ctx.view({
          area: { x: 100, y: 50, width: 200, height: 100 },
          camera: { x: 1000, y: 0, zoom: 2 },
        });
        const box = (name, x, width) =>
          ctx.pixi(({ send }) =>
            new pixi.Graphics({ x, eventMode: 'static' })
              .rect(0, 0, width, 10)
              .fill(0xffffff)
              .on('pointertap', (event) =>
                send([name, Math.floor(event.getLocalPosition(event.target).x)]),
              ),
          );
        const layers = [box('low', 1000, 80), box('high', 1010, 10)];
        return {
          update() {
            heard.push(...ctx.input.sent);
            if (window.covers) ctx.push('top');
          },
          draw: (g) => g.view(view, () => layers.forEach((layer) => g.pixi(layer))),
        };
      }
      const top = (ctx) => ({ update: () => heard.push(...ctx.input.sent), draw() {} });
      await play(null, { scale: 'fractional', scenes: { scene, top } });
      runFrames();
    });
    async function tap(x) {
      const at = await page.evaluate((x) => game.viewport.toClient(x + 0.5, 105), x);
      await (device === 'mouse' ? page.mouse.click(at.x, at.y) : page.touchscreen.tap(at.x, at.y));
      await page.evaluate(() => runFrames(2));
    }
    // Before the first, on each, and where the view cuts the first off.
    for (const x of [198, 207, 225, 310]) await tap(x);
    await page.evaluate(() => ((window.covers = true), runFrames()));
    await tap(207);
    expect(await page.evaluate(() => heard)).toEqual([
      ['low', 3],
      ['high', 2],
    ]);
    expect(page.problems).toEqual([]);
  },
);

test('a slider of @pixi/ui follows a drag', async () => {
  const page = await open({ screen: [960, 640, 1] });
  await page.evaluate(async () => {
    await play((ctx) => {
      const bar = (width, color) => new pixi.Graphics().rect(0, 0, width, 10).fill(color);
      const view = ctx.view({ area: { x: 50, y: 50, width: 200, height: 100 } });
      const layer = ctx.pixi(({ send }) => {
        const slider = new pixi.Slider({
          bg: bar(100, 0xff),
          fill: bar(100, 0xff00),
          slider: bar(4, 0xffffff),
          min: 0,
          max: 100,
          value: 0,
        });
        slider.onChange.connect(send);
        return slider;
      });
      return {
        update: () => void (window.value = ctx.input.sent.at(-1) ?? window.value),
        draw: (g) => g.view(view, () => g.pixi(layer)),
      };
    });
    runFrames();
  });
  await page.mouse.move(140, 110);
  await page.mouse.down();
  await page.mouse.move(250, 200, { steps: 3 });
  await page.mouse.up();
  expect(await page.evaluate(() => (runFrames(), value))).toBe(75);
});
