/* global location, window */
const query = new URLSearchParams(location.search);

/** Starts the scene that the address names. The scene resolves once it can draw. */
export async function launch(scenes) {
  await scenes[query.get('scene')](Number(query.get('size')));
  window.ready = true;
}
