/** The keys, notes and file drops of a game on the dev server. */
import { addElement } from '../browser/stage';
import { messageOf } from '../base/errors';
import { saveGif, savePng } from './capture';
import type { DevRunner } from './dev-runner';
import { openOverlay, type Overlay } from './overlay';
import { MAX_REPLAY_BYTES } from './replay-file';

const NOTE_MILLISECONDS = 5000;

export function attachShortcuts(runner: DevRunner): void {
  const { root, fillsWindow } = runner.stage;
  const { signal } = runner.lifetime;
  const note = addElement(
    root,
    'div',
    'position:absolute;z-index:2;left:0;bottom:0;padding:4px 8px;background:#000c;color:#fff;font:13px monospace;pointer-events:none',
  );
  let noteTimer: number | undefined;
  let overlay: Overlay | undefined;
  note.role = 'status';
  note.hidden = true;
  runner.note = (text) => {
    Object.assign(note, { textContent: text, hidden: false });
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => (note.hidden = true), NOTE_MILLISECONDS);
  };
  runner.onFrameEnd = () => overlay?.update();

  const keys: Record<string, () => unknown> = {
    F2: () => (overlay = overlay ? void overlay.close() : openOverlay(runner))?.update(),
    F4: () => runner.restartScene(),
    F8: () => runner.exclusively(() => savePng(runner)),
    F9: () => runner.exclusively(() => saveGif(runner)),
  };
  function onKeyDown(event: Event): void {
    const { code, repeat, altKey, ctrlKey } = event as KeyboardEvent;
    if (!keys[code] || repeat || altKey || ctrlKey) return;
    event.preventDefault();
    keys[code]();
  }
  async function onDrop(event: DragEvent): Promise<void> {
    event.preventDefault();
    try {
      // One byte more than the limit is enough for it to be refused.
      const text = await event.dataTransfer?.files[0]?.slice(0, MAX_REPLAY_BYTES + 1).text();
      if (text !== undefined) await runner.play(text);
    } catch (error) {
      runner.note(messageOf(error));
    }
  }
  (fillsWindow ? window : root).addEventListener('keydown', onKeyDown, { signal });
  root.addEventListener('dragover', (event) => event.preventDefault(), { signal });
  root.addEventListener('drop', onDrop, { signal });
  signal.addEventListener('abort', () => overlay?.close());
}
