/** The keys, notes and file drops of a game on the dev server. */
import { messageOf } from '../base/errors';
import { addElement } from '../browser/stage';
import { MAX_REPLAY_BYTES } from '../replay/envelope';
import { saveGif, savePng } from './capture';
import { openOverlay, type Overlay } from './overlay';
import { DevSession } from './session';

/** A note stays for this long, or for as long as it takes to read. */
const NOTE_MILLISECONDS = 5000;
const MILLISECONDS_PER_CHARACTER = 70;

export function attachShortcuts(session: DevSession): void {
  const { root, fillsWindow } = session.runner.stage;
  const { signal } = session.runner.lifetime;
  const note = addElement(
    root,
    'div',
    'position:absolute;z-index:2;left:0;bottom:0;padding:4px 8px;background:#000c;color:#fff;font:13px monospace;white-space:pre-line;pointer-events:none',
  );
  let noteTimer: number | undefined;
  let overlay: Overlay | undefined;
  note.role = 'status';
  note.hidden = true;
  function show(passing: string): void {
    const text = `${passing}\n${session.refusal}`.trim();
    if (text) note.textContent = text;
    note.hidden = !text;
  }
  session.note = (text) => {
    show(text);
    clearTimeout(noteTimer);
    const delay = Math.max(NOTE_MILLISECONDS, text.length * MILLISECONDS_PER_CHARACTER);
    noteTimer = window.setTimeout(() => show(''), delay);
  };
  session.onFrameEnd = () => overlay?.update();

  const keys: Record<string, () => unknown> = {
    F2() {
      overlay?.close();
      overlay = overlay ? undefined : openOverlay(session);
      overlay?.update();
    },
    F4: () => session.restartScene(),
    F8: () => session.exclusively(() => savePng(session)),
    F9: () => session.exclusively(() => saveGif(session)),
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
      if (text !== undefined) await session.play(text);
    } catch (error) {
      session.note(messageOf(error));
    }
  }
  (fillsWindow ? window : root).addEventListener('keydown', onKeyDown, { signal });
  root.addEventListener('dragover', (event) => event.preventDefault(), { signal });
  root.addEventListener('drop', onDrop, { signal });
  signal.addEventListener('abort', () => overlay?.close());
}
