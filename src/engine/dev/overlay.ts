/** The debug overlay: figures, time controls, a magnifier and the game's own sliders. */
import { Pane, type FolderApi } from 'tweakpane';
import { download, pickTextFile } from '../browser/files';
import { addElement } from '../browser/stage';
import { messageOf } from '../base/errors';
import { SCALE_MODES } from '../core/fit';
import type { DevRunner } from './dev-runner';
import { createGuides, worldPointer } from './guides';
import { MAX_REPLAY_BYTES, writeReplay } from './replay-file';

export interface Overlay {
  /** Call after each frame. */
  update(): void;
  close(): void;
}

function addFigures(folder: FolderApi, runner: DevRunner): void {
  const { viewport, stats } = runner;
  const figures = {
    get picture() {
      const { width, height, picture, scale } = viewport;
      return `${width}x${height} x${scale.x.toFixed(2)} at ${picture.x},${picture.y}`;
    },
    get pointer() {
      const { pointer } = runner.timeline.simulation.outside;
      const world = worldPointer(runner, pointer);
      return `${pointer.x},${pointer.y} world ${world.x},${world.y}`;
    },
  };
  for (const [key, max] of [
    ['frame', 16],
    ['tick', 4],
  ] as const) {
    folder.addBinding(stats, key, {
      label: `${key} 0-${max} ms`,
      readonly: true,
      view: 'graph',
      min: 0,
      max,
      rows: 1.5,
      interval: 50,
    });
  }
  folder.addBinding(stats, 'drawCalls', { label: 'draw calls', readonly: true, format: String });
  for (const key of ['picture', 'pointer'] as const)
    folder.addBinding(figures, key, { readonly: true });
}

/** Returns what keeps the timeline's slider current. */
function addTimeControls(folder: FolderApi, runner: DevRunner): () => void {
  const paused = folder.addBinding(runner, 'paused');
  folder.addBinding(runner, 'speed', { label: 'slow motion', min: 0.05, max: 1, step: 0.05 });
  const action = (title: string, run: () => unknown): unknown =>
    folder.addButton({ title }).on('click', run);
  action('Step', () => runner.stepOnce());
  action('Play on from here', () => {
    runner.timeline.cut();
    runner.paused = false;
  });
  action('Save replay', () =>
    download(`${runner.timeline.definition.id}.replay`, new Blob([writeReplay(runner.timeline)])),
  );
  action('Load replay', () =>
    pickTextFile(MAX_REPLAY_BYTES)
      .then((text) => runner.play(text))
      .catch((error) => runner.note(messageOf(error))),
  );
  const slider = addElement(folder.element, 'input', 'display:block;width:94%;margin:4px auto');
  folder.element.firstElementChild!.after(slider);
  slider.type = 'range';
  slider.ariaLabel = 'Timeline';
  slider.oninput = () => runner.seek(slider.valueAsNumber);

  return () => {
    const { recording, simulation } = runner.timeline;
    Object.assign(slider, { min: recording.checkpoints[0].tick, max: recording.end });
    if (!slider.matches(':active')) slider.valueAsNumber = simulation.tick;
    folder.title = `Tick ${simulation.tick} of ${recording.end}`;
    paused.refresh();
  };
}

export function openOverlay(runner: DevRunner): Overlay {
  const { viewport, stage } = runner;
  const container = addElement(
    stage.root,
    'div',
    'position:absolute;z-index:2;top:4px;right:4px;width:290px;max-height:98%;overflow:auto;opacity:.9;--tp-blade-value-width:170px;--tp-container-unit-size:16px',
  );
  // The game would take the focus from a field that is being typed in.
  container.onpointerdown = (event) => event.stopPropagation();
  container.onclick = ({ target }) =>
    (target as Element).matches('[type=text], select') || stage.root.focus();
  container.onchange = () => stage.root.focus();
  const pane = new Pane({ container });
  const refreshTime = addTimeControls(pane.addFolder({ title: 'Time' }), runner);
  const tuning = pane.addFolder({ title: 'Tuning' });

  const look = { hitboxes: false, grid: false, zoom: 1, mode: viewport.mode };
  const picture = pane.addFolder({ title: 'Picture' });
  picture.addBinding(look, 'hitboxes');
  picture.addBinding(look, 'grid');
  const options = Object.fromEntries(SCALE_MODES.map((mode) => [mode, mode]));
  picture
    .addBinding(look, 'mode', { options })
    .on('change', ({ value }) => viewport.setMode(value));
  const zoom = picture.addBinding(look, 'zoom', { min: 1, max: 16, step: 1 });
  let about = { x: viewport.width / 2, y: viewport.height / 2 };
  zoom.on('change', ({ value }) => viewport.magnify(value, about));
  function onWheel(event: WheelEvent): void {
    if (!event.altKey) return;
    event.preventDefault();
    if (look.zoom === 1) about = viewport.toNative(event.clientX, event.clientY);
    look.zoom = Math.max(1, Math.min(16, look.zoom - Math.sign(event.deltaY)));
    zoom.refresh();
  }
  stage.canvas.addEventListener('wheel', onWheel, { passive: false });

  addFigures(pane.addFolder({ title: 'Figures' }), runner);
  const sliders = new Map<string, { of: object; dispose(): void }>();
  const drawGuides = createGuides(runner);

  return {
    update() {
      refreshTime();
      drawGuides(look);
      for (const [name, { of, dispose }] of sliders) {
        if (runner.tunables.get(name) !== of && sliders.delete(name)) dispose();
      }
      for (const [name, tunable] of runner.tunables) {
        if (sliders.has(name)) continue;
        const tuned = runner.timeline.world.tuned[name];
        const shown = { value: tuned?.from === tunable.value ? tuned.value : tunable.value };
        const slider = tuning.addBinding(shown, 'value', {
          label: name,
          min: tunable.min,
          max: tunable.max,
        });
        slider.on('change', ({ value }) => runner.tune(name, value));
        sliders.set(name, { of: tunable, dispose: () => slider.dispose() });
      }
    },
    close() {
      stage.canvas.removeEventListener('wheel', onWheel);
      viewport.magnify(1, about);
      runner.paused = false;
      runner.speed = 1;
      pane.dispose();
      container.nextElementSibling?.remove();
      container.remove();
    },
  };
}
