/** Runs the example that the address names, with its source beside it. */
import assets from 'virtual:assets';
import type { Definition, SceneFunction } from '../../src/engine';
import { startGame, type Game } from '../../src/engine/browser';

/** An example is a game's definition, and perhaps some HTML controls under it. */
interface Example {
  default: Omit<Definition, 'id'>;
  addControls?(game: Game, panel: HTMLElement): void;
}

const examples = import.meta.glob<Example>(['../*.ts', '!../*.d.ts']);
const sources = import.meta.glob<string>(['../*.ts', '!../*.d.ts'], {
  query: '?raw',
  import: 'default',
});
const names = Object.keys(examples).map((path) => path.slice('../'.length, -'.ts'.length));
const current = names.find((name) => location.search === `?${name}`) ?? 'scaling';

for (const name of names) {
  const link = document.querySelector('nav')!.appendChild(document.createElement('a'));
  link.href = `?${name}`;
  link.textContent = name;
  if (name === current) link.ariaCurrent = 'page';
}
document.querySelector('pre')!.textContent = await sources[`../${current}.ts`]();

const example = await examples[`../${current}.ts`]();
/** Each scene also leaves its `ctx` and `state` on `window`, for the console. */
const scenes = Object.entries(example.default.scenes).map(([name, start]) => {
  const watched: SceneFunction = (ctx, params) => {
    const scene = start(ctx, params);
    Object.assign(window, { ctx, state: scene.state });
    return scene;
  };
  return [name, watched];
});
const defaults = { id: `pixelfit-example-${current}`, assets, seed: 1, background: 0x1f1b3a };
const game = await startGame(
  { ...defaults, ...example.default, scenes: Object.fromEntries(scenes) },
  { parent: document.getElementById('game')! },
);
example.addControls?.(game, document.getElementById('controls')!);
// For the browser's console.
Object.assign(window, { game });
