/** Runs in the lab: a menu whose buttons open a link and copy a text. */
export function playLinks() {
  function scene(ctx) {
    const state = {};
    // Straight to the console, since asking the page anything would count as a press.
    const ask = (name, work) => () => (state[name] = ctx.request(work));
    const open = () => {
      if (!navigator.userActivation.isActive || !window.open('about:blank'))
        throw new Error('Blocked');
    };
    const widgets = [
      engine.button('Link', ask('link', open)),
      engine.button(
        'Copy',
        ask('copy', () => navigator.clipboard.writeText('seed 42')),
      ),
    ];
    const menu = engine.createMenu(ctx, widgets);
    const update = () => {
      menu.update();
      for (const [name, { done, error }] of Object.entries(state)) {
        if (!done) continue;
        console.info(`${name}: ${error ?? 'done'}`);
        delete state[name];
      }
    };
    return { state, update, draw: menu.draw };
  }
  return play(scene, { actions: engine.UI_ACTIONS });
}

/** Resolves to what the menu reports next. */
export const reportOf = (page) =>
  new Promise((resolve) =>
    page.on(
      'console',
      (message) => /^(link|copy): /.test(message.text()) && resolve(message.text()),
    ),
  );
