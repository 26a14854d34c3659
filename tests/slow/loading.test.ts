// Whatever the line does, and whenever, the player gets the cause and a way on.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { colorsOf, screenshot } from '../browser/support/browser.ts';
import { build } from '../browser/support/hosted-game.ts';
import { alertsOf, createLine, passUntil, passUntilTold } from '../browser/support/line.ts';
import { started, until, visit } from '../browser/support/line.ts';

const PAGE = /\.html$/;
const BOOT = /boot-.*\.js$/;
const SCRIPT = /index-.*\.js$/;
const LIST = /assets-.*\.json$/;
const FILES = [
  ['script', SCRIPT],
  ['list of assets', LIST],
];

const dist = async (...options) => join(await build(...options), 'dist');

/** One build serves most tests. Its own folder would go with the first. */
let shared;
function plainGame() {
  const folder = join(inject('sites'), 'line');
  shared ??= dist().then((built) => (cpSync(built, folder, { recursive: true }), folder));
  return shared;
}

const FAULTS = {
  refused: [(to) => to.writeHead(503).end(), /answered 503/],
  cut: [
    (to, bytes) =>
      to
        .writeHead(200, { 'Content-Length': bytes.length })
        .write(bytes.subarray(0, 20), () => to.socket.end()),
    /was cut/,
  ],
  'a login page': [
    (to) => to.setHeader('Content-Type', 'text/html').end('<!doctype html>'),
    /a web page/,
  ],
};
const casesOf = (kinds) =>
  FILES.flatMap(([name, file]) => kinds.map((kind) => ({ name, file, kind })));

function failing(file, answer, times = Infinity) {
  return (path, response, bytes) =>
    file.test(path) && times-- > 0 && (answer(response, bytes), true);
}
const stalling = (file, bytes) => (path, size) => (file.test(path) ? bytes : size);
const mend = (line) => Object.assign(line, { allow: (_, size) => size, fault: () => false });

const told = (page) => page.locator('[role=alert]').innerText({ timeout: 90_000 });
const retryLink = (page) => page.locator('svg a');
/** The watching script has run once it has hidden the page's link. */
const watching = (page) =>
  retryLink(page)
    .waitFor({ state: 'attached' })
    .then(() => until(() => retryLink(page).isVisible()).toBe(false));
/** The game has asked for its first files once it shows its progress bar. */
const loading = (page) => until(() => page.evaluate(() => window.drawCalls > 0)).toBe(true);

async function tryAgain(page, line, role = 'button') {
  mend(line);
  await page.clock.resume();
  await page.getByRole(role, { name: 'Try again' }).click();
  await started(page);
  expect(await page.locator('[role=alert], svg').count()).toBe(0);
}

test.each(casesOf(Object.keys(FAULTS)))(
  'a $name that is always $kind gives its cause, and a button that works',
  async ({ name, file, kind }) => {
    const [answer, cause] = FAULTS[kind];
    const line = await createLine(await plainGame(), { fault: failing(file, answer) });
    const page = await visit(line);
    const text = await told(page);
    expect([text, text]).toEqual([expect.stringMatching(cause), expect.stringContaining(name)]);
    await tryAgain(page, line);
  },
);

test.each(casesOf(Object.keys(FAULTS)))(
  'a $name that is $kind once needs nothing of the player',
  async ({ file, kind }) => {
    const line = await createLine(await plainGame(), { fault: failing(file, FAULTS[kind][0], 1) });
    await started(await visit(line));
    expect(line.requests.filter((path) => file.test(path)).length).toBeGreaterThan(1);
  },
);

test.each(casesOf([0, 20]))(
  'a $name that alone stalls, after $kind bytes, gives its cause within 30 seconds',
  async ({ name, file, kind }) => {
    const line = await createLine(await plainGame(), { allow: stalling(file, kind) });
    const page = await visit(line, { isPaused: true });
    await (file === LIST ? loading(page) : watching(page));
    expect(await passUntilTold(page, line)).toMatch(RegExp(`${name}.*stalled`));
    await tryAgain(page, line);
  },
);

test.each(FILES)('a %s that stalls once needs nothing of the player', async (_, file) => {
  const line = await createLine(await plainGame(), { allow: stalling(file, 20) });
  const page = await visit(line, { isPaused: true });
  await until(() => Object.keys(line.sent).filter((path) => file.test(path))).toHaveLength(1);
  await (file === LIST ? loading(page) : watching(page));
  mend(line);
  await passUntil(page, line, () => line.requests.filter((path) => file.test(path)).length > 1);
  await page.clock.resume();
  await started(page);
});

test.each([
  ['as the watching script has come', /$^/, 0, /script.*stalled/],
  ['half-way through the scripts', /$^/, 0.5, /script.*stalled/],
  ['with one script to go', /pixi-/, 0.9, /script.*stalled/],
  ['as the scripts have come', /\.js$/, 0, /list of assets.*stalled/],
  ['half-way through the lists', /\.js$/, 0.5, /list of assets.*stalled/],
  ['half-way through the images', /\.js(on)?$/, 0.5, /(images|font).*stalled/],
  ['in play, before a lazy folder', /^(?!.*later)/, 0, /list of assets.*stalled/],
])('the line goes silent %s', async (_, whole, share, cause) => {
  const isWhole = (path) => [PAGE, BOOT, whole].some((files) => files.test(path));
  const allow = (path, size) => (isWhole(path) ? size : Math.floor(share * size));
  const line = await createLine(await plainGame(), { allow });
  const page = await visit(line, { isPaused: true });
  if (!isWhole('index-.js')) await watching(page);
  else if (!isWhole('assets-.webp')) await loading(page);
  else await started(page);
  // Once the page has what is on its way.
  await passUntil(page, line, () => true);
  line.allow = () => 0;
  await page.evaluate(() => (window.wantLazy = true));
  expect(await passUntilTold(page, line)).toMatch(cause);
  await tryAgain(page, line);
});

test('the line goes silent just after the page, which has a link of its own', async () => {
  const allow = (path, size) => (PAGE.test(path) ? size : 0);
  const line = await createLine(await plainGame(), { allow });
  const page = await visit(line);
  await until(() => retryLink(page).isVisible()).toBe(true);
  expect(await page.locator('svg').first().textContent()).toContain('Loading');
  expect(colorsOf(await screenshot(page))).toContain(0xffffff);
  expect(page.problems).toEqual([]);
  await tryAgain(page, line, 'link');
});

test('a line that goes silent is told of even if the server forbids caching', async () => {
  const allow = (path, size) => (PAGE.test(path) || BOOT.test(path) ? size : 20);
  const line = await createLine(await plainGame(), { allow, caching: 'no-store' });
  const page = await visit(line, { isPaused: true });
  await watching(page);
  await until(() => Object.keys(line.sent).filter((path) => /\.js$/.test(path))).toHaveLength(3);
  expect(await passUntilTold(page, line)).toMatch(/script.*stalled, or is very slow/);
  // It was only slow, and the game starts by itself.
  mend(line).flush();
  await page.clock.resume();
  await started(page);
  expect(await alertsOf(page)).toEqual([]);
});

test.each([
  ['no-cache', 60],
  ['no-store', 20],
])(
  'on a slow line with %s, the scripts come once, and are left alone',
  async (caching, seconds) => {
    let share = 0.01;
    const isSlow = (path) => /(index|pixi)-/.test(path);
    const allow = (path, size) => (isSlow(path) ? Math.floor(share * size) : size);
    const line = await createLine(await plainGame(), { allow, caching });
    const page = await visit(line, { isPaused: true });
    await watching(page);
    await until(() => Object.keys(line.sent).filter(isSlow)).toHaveLength(2);
    async function trickle(time) {
      expect(await alertsOf(page)).toEqual([]);
      share = Math.max(share, time / 1000 / seconds);
      line.flush();
      return share >= 1;
    }
    await passUntil(page, line, trickle, seconds);
    await started(page);
    const repeats = line.requests.filter((path, at) => line.requests.indexOf(path) < at);
    // The page has two tags for the small boot script, and with no cache each may fetch it.
    expect(repeats.join()).toMatch(
      caching === 'no-store' ? /^(\/assets\/boot-[\w-]+\.js)?$/ : /^$/,
    );
  },
);

test('a damaged script is not reloaded for ever', async () => {
  const fault = failing(SCRIPT, (response) => response.end('function ('));
  const page = await visit(await createLine(await plainGame(), { fault }));
  expect(await told(page)).toMatch(/script.*SyntaxError/);
});

test("a style sheet or a script of the game's own that stalls leaves a way on", async () => {
  const folder = await dist({}, 0, {
    'src/game/main.ts': "import './look.css'; await import('./rest');",
    'src/game/look.css': 'body { background: #123456 }',
    'src/game/rest.ts': 'window.game = {};',
  });
  const line = await createLine(folder, { allow: stalling(/\.css$|rest-/, 0) });
  const page = await visit(line, { isPaused: true });
  await watching(page);
  await passUntil(page, line, () => retryLink(page).isVisible());
  expect(colorsOf(await screenshot(page))).toContain(0xffffff);
});

test('a page with no loading text of its own is watched too', async () => {
  const folder = await dist();
  const html = readFileSync(join(folder, 'index.html'), 'utf8');
  writeFileSync(join(folder, 'index.html'), html.replace(/<svg[^]*<\/svg>/, ''));
  const line = await createLine(folder, { fault: failing(SCRIPT, FAULTS.refused[0]) });
  const page = await visit(line);
  expect(await told(page)).toMatch(/script.*503/);
  await tryAgain(page, line);
});

test('after a redeploy, Try again fetches the new build, and a pad can press it', async () => {
  const fault = failing(/later.*\.webp$/, FAULTS.refused[0]);
  const line = await createLine(await dist({}, 1), { fault });
  const page = await visit(line);
  await started(page);
  await page.evaluate(() => (plugPad(0), (window.wantLazy = true)));
  expect(await told(page)).toMatch(/503/);
  mend(line).folder = await dist({}, 0x00ff00);
  await page.evaluate(async () => {
    pads[0].hold(0, 1);
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => pads[0].hold(0, 0))]);
  await until(async () => (await screenshot(page)).at(1, 0)).toBe(0x00ff00);

  await started(page);
  line.folder = await dist({}, 0x0000ff);
  await page.evaluate(() => (window.wantLazy = true));
  expect(await told(page)).toMatch(/has been updated/);
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  await until(async () => (await screenshot(page)).at(1, 0)).toBe(0x0000ff);
});
