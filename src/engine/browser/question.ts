/** A question over the whole game, which any device can answer. */
import { createInputQueue } from '../input/queue';
import { DOWN_FROM } from '../input/controls';
import { Gamepads } from './devices/gamepads';
import { addButton, addMessage, takeDown, type Stage } from './stage';

/** Calls `act` as each pad control is let go, so that the game never sees the press that answers. */
function followPads(act: (control: string) => void, signal: AbortSignal): void {
  const queue = createInputQueue();
  const gamepads = new Gamepads(queue);
  let down: string[] | undefined;
  const pressed = new Set<string>();

  function onFrame(): void {
    if (signal.aborted) return;
    requestAnimationFrame(onFrame);
    gamepads.poll(document.hasFocus() || window === top);
    const held = queue.take()?.held;
    const values = Object.values(held ?? {}).flatMap(Object.entries);
    const now = held
      ? values.filter(([, value]) => value >= DOWN_FROM).map(([name]) => name)
      : (down ?? []);
    // What is held on the first frame is the press that asked.
    for (const control of now) if (down && !down.includes(control)) pressed.add(control);
    for (const control of pressed) {
      if (!now.includes(control) && pressed.delete(control)) act(control);
    }
    down = now;
  }
  onFrame();
}

/** Calls `onAnswer` unless `lifetime` withdraws the question. Resolves once it is gone. */
function show(
  stage: Stage,
  question: string,
  answers: string[],
  lifetime: AbortSignal,
  onAnswer: (index: number) => void,
): Promise<void> {
  return new Promise((onClose) => {
    if (lifetime.aborted) return onClose();
    const answered = new AbortController();
    lifetime.addEventListener('abort', close, { signal: answered.signal });
    const [text, ...labels] = [question, ...answers].map((one) => stage.translate(one));
    const message = addMessage(stage.root, text);
    const buttons = labels.map((label, index) => addButton(message, label, () => answer(index)));

    function close(): void {
      answered.abort();
      takeDown(stage.root, message);
      onClose();
    }

    function answer(index: number): void {
      close();
      onAnswer(index);
    }

    function steer(control: string): void {
      const at = buttons.findIndex((button) => button === document.activeElement);
      if (/(Down|Right)$/.test(control)) buttons[(at + 1) % buttons.length].focus();
      if (/(Up|Left)$/.test(control)) buttons.at(Math.max(0, at) - 1)!.focus();
      if (control === 'PadA') answer(Math.max(0, at));
      if (control === 'PadB' || control === 'Escape') answer(0);
    }

    function onKeyDown(event: KeyboardEvent): void {
      event.stopPropagation();
      // The Enter that asked may still be down, and repeating.
      if ((event.repeat && event.key !== 'Escape') || event.key.startsWith('Arrow')) {
        event.preventDefault();
      }
      if (!event.repeat) steer(event.key);
    }
    stage.root.addEventListener('keydown', onKeyDown, { signal: answered.signal, capture: true });
    followPads(steer, answered.signal);
    // Not if the player is typing somewhere else.
    const hasFocus = stage.root.contains(document.activeElement);
    if (hasFocus && (window === top || document.hasFocus())) buttons[0].focus();
  });
}

/** Each game's last question. The next waits for it, or the game would wait for ever for one that is hidden. */
const turns = new WeakMap<Stage, Promise<void>>();

/** Resolves to the index of the answer. The first has the focus, and Escape gives it too. `lifetime` withdraws it. */
export function ask(
  stage: Stage,
  question: string,
  answers: string[],
  lifetime: AbortSignal,
): Promise<number> {
  return new Promise((resolve) => {
    const turn = turns.get(stage) ?? Promise.resolve();
    turns.set(
      stage,
      turn.then(() => show(stage, question, answers, lifetime, resolve)),
    );
  });
}
