/** The debug overlay: figures, time controls, an inspector, a magnifier and the game's own sliders. */
import { Pane, type FolderApi } from 'tweakpane';
import { messageOf } from '../base/errors';
import type { Point } from '../base/geometry';
import { download, pickTextFile } from '../browser/files';
import { addElement } from '../browser/stage';
import { SCALE_MODES } from '../core/fit';
import { MAX_REPLAY_BYTES } from '../replay/envelope';
import { writeReplay } from '../replay/file';
import { createGuides, worldPointer } from './guides';
import { createInspector } from './inspector';
import type { DevSession } from './session';
import { addSliders } from './sliders';

export interface Overlay {
  /** Call after each frame. */
  update(): void;
  close(): void;
}

function addFigures(folder: FolderApi, session: DevSession, signal: AbortSignal): void {
  const { stats, runner } = session;
  const { scaler } = runner;
  // No tick runs while paused, so the game does not hear of the mouse.
  let mouse: Point | undefined;
  const onMove = ({ clientX, clientY }: PointerEvent): void => {
    const { x, y } = scaler.toNative(clientX, clientY);
    mouse = { x: Math.floor(x), y: Math.floor(y) };
  };
  runner.stage.root.addEventListener('pointermove', onMove, { signal });
  const figures = {
    get frame() {
      return stats.frame;
    },
    get tick() {
      return session.timeline.recording.times.get(session.simulation.tick - 1) ?? 0;
    },
    get picture() {
      const { width, height, picture, scale } = scaler;
      return `${width}x${height} x${scale.x.toFixed(2)} at ${picture.x},${picture.y}`;
    },
    get pointer() {
      const pointer = (session.paused && mouse) || session.simulation.outside.pointer;
      const world = worldPointer(runner, pointer);
      return `${pointer.x},${pointer.y} world ${world.x},${world.y}`;
    },
  };
  for (const [key, max] of [
    ['frame', 16],
    ['tick', 4],
  ] as const) {
    folder.addBinding(figures, key, { readonly: true, format: (time) => `${time.toFixed(1)} ms` });
    folder.addBinding(figures, key, {
      label: `0-${max} ms`,
      readonly: true,
      view: 'graph',
      min: 0,
      max,
      rows: 1.5,
      interval: 50,
    });
  }
  folder.addBinding(stats, 'drawCalls', { label: 'draw calls', readonly: true, format: String });
  for (const key of ['picture', 'pointer'] as const) {
    folder.addBinding(figures, key, { readonly: true });
  }
}

/** Returns what keeps the timeline's slider current. */
function addTimeControls(folder: FolderApi, session: DevSession): () => void {
  const paused = folder.addBinding(session, 'paused');
  folder.addBinding(session, 'speed', { label: 'slow motion', min: 0.05, max: 1, step: 0.05 });
  const action = (title: string, run: () => unknown): unknown =>
    folder.addButton({ title }).on('click', run);
  action('Step', () => session.stepOnce());
  action('Play on from here', () => session.playOn());
  action('Go to the slowest tick', () => {
    const times = [...session.timeline.recording.times];
    if (times.length === 0) return;
    const [tick, time] = times.reduce((a, b) => (b[1] > a[1] ? b : a));
    session.note(`The slowest was tick ${tick + 1}, at ${time.toFixed(1)} ms.`);
    session.seek(tick + 1);
  });
  action('Save replay', () =>
    download(`${session.runner.definition.id}.replay`, new Blob([writeReplay(session.timeline)])),
  );
  action('Load replay', () =>
    pickTextFile(folder.element, MAX_REPLAY_BYTES)
      .then((text) => session.play(text))
      .catch((error) => session.note(messageOf(error))),
  );
  const slider = addElement(folder.element, 'input', 'display:block;width:94%;margin:4px auto');
  folder.element.firstElementChild!.after(slider);
  slider.type = 'range';
  slider.ariaLabel = 'Timeline';
  slider.oninput = () => session.seek(slider.valueAsNumber);

  return () => {
    const { recording, simulation } = session.timeline;
    Object.assign(slider, { min: recording.checkpoints[0].tick, max: recording.end });
    if (!slider.matches(':active')) slider.valueAsNumber = session.seekGoal ?? simulation.tick;
    folder.title = `Tick ${simulation.tick} of ${recording.end}`;
    paused.refresh();
  };
}

export function openOverlay(session: DevSession): Overlay {
  const { scaler, stage } = session.runner;
  const container = addElement(
    stage.root,
    'div',
    'position:absolute;z-index:2;top:4px;right:4px;width:290px;max-height:98%;overflow:auto;opacity:.9;--tp-blade-value-width:170px;--tp-container-unit-size:16px',
  );
  // The game would take the focus from a field that is being typed in.
  container.onpointerdown = (event) => event.stopPropagation();
  container.onclick = ({ target }) => {
    if (!(target as Element).matches('[type=text], [type=range], select')) stage.root.focus();
  };
  // The timeline keeps it, for its arrow keys.
  container.onchange = ({ target }) => {
    if (!(target as Element).matches('[type=range]')) stage.root.focus();
  };
  // The message of a game that has stopped keeps clear of it.
  const style = addElement(container, 'style', '');
  style.textContent = '[role=application] > [role=alert] { padding-right: 310px !important }';
  const closing = new AbortController();
  const { signal } = closing;
  const pane = new Pane({ container });
  const refreshTime = addTimeControls(pane.addFolder({ title: 'Time' }), session);
  const inspector = createInspector(pane.addFolder({ title: 'State' }), session, signal);
  const refreshSliders = addSliders(pane.addFolder({ title: 'Tuning' }), session);

  const shown = { hitboxes: false, grid: false, zoom: 1, mode: scaler.mode };
  const picture = pane.addFolder({ title: 'Picture' });
  picture.addBinding(shown, 'hitboxes');
  picture.addBinding(shown, 'grid');
  const options = Object.fromEntries(SCALE_MODES.map((mode) => [mode, mode]));
  picture.addBinding(shown, 'mode', { options }).on('change', ({ value }) => scaler.setMode(value));
  const zoom = picture.addBinding(shown, 'zoom', { min: 1, max: 16, step: 1 });
  let about = { x: scaler.width / 2, y: scaler.height / 2 };
  zoom.on('change', ({ value }) => scaler.magnify(value, about));
  function onWheel(event: WheelEvent): void {
    if (!event.altKey) return;
    event.preventDefault();
    if (shown.zoom === 1) about = scaler.toNative(event.clientX, event.clientY);
    shown.zoom = Math.max(1, Math.min(16, shown.zoom - Math.sign(event.deltaY)));
    zoom.refresh();
  }
  stage.canvas.addEventListener('wheel', onWheel, { passive: false, signal });

  addFigures(pane.addFolder({ title: 'Figures' }), session, signal);
  const guides = createGuides(session.runner);

  return {
    update() {
      refreshTime();
      inspector.update();
      guides.draw({ ...shown, found: inspector.found() });
      refreshSliders();
    },
    close() {
      closing.abort();
      scaler.magnify(1, about);
      session.paused = false;
      session.speed = 1;
      pane.dispose();
      guides.remove();
      container.remove();
    },
  };
}
