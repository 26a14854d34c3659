/** The half of `npm run shot` that runs in a browser: it plays a recording, and draws some of its ticks. */
import 'pixi.js/filters';
import { launch } from '../browser/start';
import type { Runner } from '../browser/runner';
import type { Definition } from '../core/definition';
import { readReplay } from '../replay/file';
import { Timeline } from '../replay/timeline';
import { standIns } from './stand-ins';

/** A picture is scaled by the largest whole number that keeps it within this, or by 1. */
const MAX_SIDE = 1000;

/** As a data URL. */
function pictureOf(runner: Runner): string {
  const { simulation } = runner.driver;
  const { outside } = simulation;
  const scale = Math.max(1, Math.floor(MAX_SIDE / Math.max(outside.width, outside.height)));
  const size = { width: scale * outside.width, height: scale * outside.height };
  runner.redraw();
  runner.renderer!.invalidate();
  simulation.whileDrawing(() =>
    runner.renderer!.show({ ...size, picture: { x: 0, y: 0, ...size } }, 0),
  );
  return runner.stage.canvas.toDataURL();
}

/** Returns a function that goes on to a tick, and gives its picture. */
async function open(
  definition: Definition,
  text: string,
): Promise<(tick: number) => { picture: string; hasDiverged: boolean }> {
  let runner!: Runner;
  let timeline!: Timeline;
  await launch(definition, {}, (given) => {
    runner = given;
    return runner.start(async ({ host, outside }) => {
      for (const group of host.library.groups.keys()) host.load(group);
      await runner.loader.settled();
      // The other half has told of them.
      host.library.standIn = standIns(host.library, runner.renderer!.textures, () => {});
      timeline = Timeline.open(
        { definition, host, world: outside, mode: 'watch' },
        readReplay(text, definition.id),
      );
      return { simulation: timeline.simulation, isLive: false, onFrame() {} };
    });
  });
  return (tick) => {
    // Not skipped, since that leaves out what is painted on surfaces.
    while (timeline.simulation.tick < tick) timeline.step();
    if (timeline.recording.checksums.has(tick)) timeline.check();
    return { picture: pictureOf(runner), hasDiverged: timeline.divergence !== undefined };
  };
}

/** Stands in for the engine's. It never resolves, so the rest of `main.ts` does not run. */
export function startGame(definition: Definition): Promise<never> {
  Object(globalThis).pixelfitShot ??= (text: string) => open(definition, text);
  return new Promise(() => {});
}
