/** A big game's assets: the memory and time of its build beside those of half of it, and a second start of the dev server. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { writeBigFolder } from './big-folder.js';
import { copyProject } from './project.js';

const VITE = 'node_modules/vite/bin/vite.js';
const PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;
/** On Linux a process's peak starts from its parent's size, so a small one stands between. */
const RELAY = `child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })`;

function build({ folder }) {
  const start = performance.now();
  const said = execFileSync(
    process.execPath,
    ['-e', RELAY, '--', '--import', PEAK, VITE, 'build', '--logLevel', 'error'],
    { cwd: folder },
  );
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(/(\d+)\s*$/.exec(said)[1]) / 1000,
  };
}

/** From the command to the game's first frame, in a browser with an empty cache. */
async function secondsToStart({ open }, { folder }) {
  const page = await open();
  const start = performance.now();
  const env = { ...process.env, NODE_ENV: 'development', NO_COLOR: '1' };
  const server = spawn(process.execPath, [VITE, '--host', '127.0.0.1'], { cwd: folder, env });
  try {
    const url = await new Promise((found) =>
      server.stdout.on('data', (text) => /http:\S+/.test(text) && found(/http:\S+/.exec(text)[0])),
    );
    await page.goto(url, { waitUntil: 'commit' });
    await page.waitForFunction('window.game', null, { polling: 50, timeout: 300_000 });
    return (performance.now() - start) / 1000;
  } finally {
    await page.context().close();
    server.kill();
    await once(server, 'exit');
  }
}

export default {
  name: 'big-assets',
  async run(tools) {
    const [halfProject, project] = [0.5, 1].map((share) => {
      const copy = copyProject(tools, `big-${share}`);
      writeBigFolder(
        (path, content) => copy.write(join('public/assets/big', path), content),
        share,
      );
      return copy;
    });
    const [half, whole] = [halfProject, project].map(build);
    const [first, second] = [
      await secondsToStart(tools, project),
      await secondsToStart(tools, project),
    ];
    const row = (measure, value, most, detail) => ({
      measure,
      value: `${value.toFixed(2)} (${detail})`,
      target: `at most ${most}`,
      met: value <= most,
    });
    return [
      row(
        "The build's peak memory, in GB",
        whole.megabytes / 1000,
        0.7,
        `half of it: ${Math.round(half.megabytes)} MB`,
      ),
      row(
        "The build's time, against half of it",
        whole.seconds / half.seconds,
        2,
        `${Math.round(whole.seconds)} s`,
      ),
      row(
        'A second start, against the first',
        second / first,
        0.2,
        `${second.toFixed(1)} s against ${first.toFixed(1)}`,
      ),
    ];
  },
};
