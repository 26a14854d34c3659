// WebKitGTK has Safari's DOM and JavaScript engine. No library drives it, so this speaks WebDriver.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, vi } from 'vitest';
import { imageOf } from '../browser/support/browser.ts';
import { tempFolder } from '../support/temp.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function openInWebKit(url) {
  const [port, home] = [await freePort(), tempFolder({})];
  const driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    env: { ...process.env, HOME: home },
    cwd: home,
    stdio: 'ignore',
  });
  await once(driver, 'spawn');
  let session = '';
  async function send(path, body, method = body ? 'POST' : 'GET') {
    const address = `http://127.0.0.1:${port}/session${session}${path}`;
    const response = await fetch(address, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  onTestFinished(() => send('', undefined, 'DELETE').finally(() => driver.kill()));
  const capabilities = { alwaysMatch: { timeouts: { script: 300_000 } } };
  session = `/${(await vi.waitFor(() => send('', { capabilities }), 20_000)).sessionId}`;
  await send('/window/rect', { x: 0, y: 0, width: 1100, height: 800 });
  await send('/url', { url });

  const evaluate = (work, argument = null) =>
    send('/execute/sync', { script: `return (${work})(arguments[0]);`, args: [argument] });
  const xdotool = (...words) => execFileSync('xdotool', words.map(String));
  return {
    home,
    evaluate,
    xdotool,
    until: (work) => expect.poll(() => evaluate(work), { timeout: 60_000 }),
    enterFrame: () => send('/frame', { id: 0 }),
    screenshot: async () => imageOf(Buffer.from(await send('/screenshot'), 'base64')),
    /** A real click, at a place in the top page. */
    async click(x, y) {
      const press = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [{ type: 'pointerMove', x, y }, ...press];
      await send('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
  };
}
