// The site, built for a subfolder as GitHub Pages has it.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, inject, test } from 'vitest';
import * as engine from '../../src/engine';
import { open, siteUrl } from '../browser/support/browser.ts';
import { PROJECT } from '../browser/support/hosted-game.ts';

const BASE = '/html/host-site/';
const DIST = join(PROJECT, 'site/dist');
const read = (path) => readFileSync(join(DIST, path), 'utf8');

beforeAll(async () => {
  const env = { ...process.env, NODE_ENV: 'production', SITE_BASE: BASE };
  await promisify(execFile)(process.execPath, ['site/build.js'], { cwd: PROJECT, env });
  cpSync(DIST, join(inject('sites'), 'host-site'), { recursive: true });
}, 400_000);

async function visit(path, screen = [1366, 768, 1]) {
  const page = await open({ url: null, realTime: true, screen });
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => (page.problems.push(route.request().url()), route.abort()),
  );
  await page.goto(new URL(path, siteUrl('host-site')).href);
  return page;
}

async function gameIn(page) {
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame.waitForFunction('window.game?.tick > 30', null, { polling: 50 });
  const edit = (old, text) =>
    frame.evaluate(
      ([old, insert]) => {
        const from = editor.state.doc.toString().indexOf(old);
        editor.dispatch({ changes: { from, to: from + old.length, insert } });
      },
      [old, text],
    );
  const says = (pattern) =>
    expect.poll(() => frame.textContent('output'), { timeout: 20_000 }).toMatch(pattern);
  return { frame, edit, says };
}

test('no link is dead, every page of the guide is listed, and every export is in the reference', () => {
  const pages = readdirSync(DIST, { recursive: true }).filter((path) => path.endsWith('.html'));
  const texts = new Map(pages.map((path) => [path.replaceAll('\\', '/'), read(path)]));
  const dead = [...texts].flatMap(([path, html]) =>
    [...html.matchAll(/<(?:a|link|img|iframe|script)\b[^>]*\s(?:href|src)="([^"]+)"/g)].flatMap(
      ([, link]) => {
        const { host, pathname, hash } = new URL(link, `http://site${BASE}${path}`);
        const file = decodeURI(pathname)
          .slice(BASE.length)
          .replace(/(^|\/)$/, '$1index.html');
        const hasAnchor =
          !hash || texts.get(file)?.includes(`id="${decodeURIComponent(hash.slice(1))}"`);
        const isGood = pathname.startsWith(BASE) && existsSync(join(DIST, file)) && hasAnchor;
        return host !== 'site' || isGood ? [] : `${path}: ${link}`;
      },
    ),
  );
  expect([pages.length > 100, [...new Set(dead)]]).toEqual([true, []]);
  const [sidebar] = /<aside class="VPSidebar.*?<\/aside>/s.exec(read('docs/tutorial.html'));
  expect(
    [...texts.keys()].filter((path) => path.startsWith('docs/') && !sidebar.includes(path)),
  ).toEqual([]);
  const reference = texts.get('api/engine.html');
  expect(
    Object.keys(engine).filter((name) => !RegExp(`<h3[^>]*>${name}\\b`).test(reference)),
  ).toEqual([]);
});

test('search finds "coyote"', async () => {
  const page = await visit('docs/tutorial.html');
  await expect
    .poll(
      async () => (await page.keyboard.press('/'), page.locator('#localsearch-input').count()),
      { timeout: 20_000 },
    )
    .toBe(1);
  await page.fill('#localsearch-input', 'coyote');
  await page.locator('.results a').first().click();
  await expect.poll(() => page.textContent('main'), { timeout: 20_000 }).toMatch(/coyote/i);
  expect(page.problems).toEqual([]);
});

test('search opens from within a game, and puts the answer to a question first', async () => {
  const page = await visit('index.html');
  await (await gameIn(page)).frame.click('canvas');
  await page.keyboard.press('Control+k');
  for (const [question, answer] of [
    ['how do I aim at an enemy', 'recipes.html#aim'],
    ['game is slow', 'performance.html#if'],
    ['lag', 'performance.html#if'],
    ['frame rate drops', 'performance.html#if'],
    ['rebind keys', 'ui.html#rebind'],
    ['field of view', 'grids.html#line'],
    ['vision cone', 'recipes.html#a-guard'],
    ['swipe', 'recipes.html#tap'],
    ['quieter with distance', 'recipes.html#sound'],
    ['endless background', 'recipes.html#an-endless'],
    ['waypoints', 'recipes.html#chase'],
    ['how do I save my game', 'docs/saves.html'],
  ]) {
    await page.fill('#localsearch-input', question);
    await expect
      .poll(() => page.locator('.results a').first().getAttribute('href'), { timeout: 20_000 })
      .toContain(answer);
  }
});

test('on the first page, a changed speed shows with the hero where it stood, and errors keep the place', async () => {
  const page = await visit('index.html');
  const { frame, edit, says } = await gameIn(page);
  const x = () => frame.evaluate('game.state.hero.x');
  async function runTill(speed) {
    await frame.click('canvas');
    await page.keyboard.down('ArrowRight');
    await frame.waitForFunction(`game.state.hero.vx === ${speed}`);
    await page.keyboard.up('ArrowRight');
    await frame.waitForFunction('game.state.hero.vx === 0');
  }
  const start = await x();
  await runTill(2);
  const stood = await x();
  await edit('SPEED = 2', 'SPEED = 1');
  await frame.waitForSelector('[role=status]:has-text("Reloaded")');
  expect([stood > start, await x(), page.problems]).toEqual([true, stood, []]);
  await runTill(1);

  const place = await x();
  const line = await frame.evaluate(
    `editor.state.doc.toString().split('const run =')[0].split('\\n').length`,
  );
  for (const [fault, message] of [
    ['const = ;', 'Unexpected'],
    ['hero.no.such;', 'undefined'],
    ['while (true);', 'endless'],
  ]) {
    await edit('const run =', `${fault} const run =`);
    await says(RegExp(`^Line ${line}: .*${message}`));
    if (message === 'endless') break;
    await edit(`${fault} `, '');
    await says(/play goes on/);
    await frame.waitForFunction(`game.tick > ${(await frame.evaluate('game.tick')) + 5}`);
    expect(await x()).toBe(place);
  }
  await page.reload();
  const again = await gameIn(page);
  await again.frame.click('#restore');
  await again.says(/endless/);
});

test.each(['starters/last-lantern', 'starters/wind-post', 'index'])(
  '%s plays on a phone, within its width',
  async (path) => {
    const page = await visit(`${path}.html`, [360, 640, 1]);
    await gameIn(page);
    expect([await page.evaluate('document.documentElement.scrollWidth'), page.problems]).toEqual([
      360,
      [],
    ]);
  },
);
