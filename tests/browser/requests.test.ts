import { expect, test } from 'vitest';
import { NATIVE, open } from './support/browser.ts';
import { playLinks, reportOf } from './support/links.ts';

test('a menu button opens a link and copies a text, and a refusal is an error', async () => {
  const page = await open({
    screen: NATIVE,
    realTime: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.evaluate(playLinks);
  const after = async (act) => (await Promise.all([reportOf(page), act()]))[0];
  const copy = () => page.mouse.click(240, 167, { delay: 50 });
  expect(await after(copy)).toBe('copy: done');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('seed 42');
  await page.context().clearPermissions();
  await page.context().grantPermissions([]);
  expect(await after(copy)).toMatch(/^copy: .*denied/);
  const popup = page.waitForEvent('popup');
  expect(await after(() => page.mouse.click(240, 153, { delay: 50 }))).toBe('link: done');
  expect((await popup).url()).toBe('about:blank');
});
