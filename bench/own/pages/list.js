// A list whose focus moves down a row on each tick, with as many rows as the address says.
import { createList, UI_ACTIONS } from '../../../src/engine';
import { startGame } from '../../../src/engine/browser';

const length = Number(globalThis.location.search.slice(1));
const items = Array.from({ length }, (_, at) => `Row ${at}`);

function scene(ctx) {
  const list = createList(ctx, {
    items,
    area: { x: 140, y: 40, width: 200, height: 240 },
    cell: { height: 20 },
    drawCell: (g, item, rect) => g.text(item, rect),
  });
  function update() {
    list.state.focus = ctx.tick % length;
    list.update();
  }
  return { ...list, update };
}

await startGame({ id: 'list', scenes: { scene }, actions: UI_ACTIONS });
globalThis.ready = true;
