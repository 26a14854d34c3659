/** A slider for each `ctx.tune`. It shows the value that the game has, so it follows a replay too. */
import type { FolderApi } from 'tweakpane';
import type { DevSession, Tunable } from './session';

interface Slider {
  tunable: Tunable;
  update(): void;
  dispose(): void;
}

function addSlider(folder: FolderApi, session: DevSession, name: string, tunable: Tunable): Slider {
  function inGame(): number {
    const tuned = session.simulation.outside.tuned[name];
    return tuned?.from === tunable.value ? tuned.value : tunable.value;
  }
  let followed = inGame();
  let isFollowing = false;
  const shown = { value: followed };
  const { min, max } = tunable;
  const binding = folder.addBinding(shown, 'value', { label: name, min, max });
  binding.on('change', ({ value }) => {
    if (!isFollowing) session.tune(name, value);
  });
  return {
    tunable,
    dispose: () => binding.dispose(),
    update() {
      // Only on a change, so that a move made while paused stays in view.
      if (inGame() === followed) return;
      followed = inGame();
      shown.value = followed;
      isFollowing = true;
      binding.refresh();
      isFollowing = false;
    },
  };
}

/** Returns what keeps them current. */
export function addSliders(folder: FolderApi, session: DevSession): () => void {
  const sliders = new Map<string, Slider>();
  return () => {
    for (const [name, slider] of sliders) {
      if (session.tunables.get(name) === slider.tunable) continue;
      sliders.delete(name);
      slider.dispose();
    }
    for (const [name, tunable] of session.tunables) {
      if (!sliders.has(name)) sliders.set(name, addSlider(folder, session, name, tunable));
      sliders.get(name)!.update();
    }
  };
}
