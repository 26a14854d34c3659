import { expect, test } from 'vitest';
import { siteUrl } from '../browser/support/browser.ts';
import { playLinks, reportOf } from '../browser/support/links.ts';
import { openInFirefox } from './firefox.ts';

test('in Firefox, a menu button opens a link and copies a text', async () => {
  const page = await openInFirefox(siteUrl('lab'), 480, 320, { realTime: true });
  await page.evaluate(playLinks);
  const click = async (y) =>
    (await Promise.all([reportOf(page), page.mouse.click(240, y, { delay: 100 })]))[0];
  expect([await click(167), await click(153)]).toEqual(['copy: done', 'link: done']);
});
