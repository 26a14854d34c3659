// A grid of 10,000 things, which scrolls by keys, pad, wheel and drag. Choose one to type a name for it.
import { createList, createTextField, panel, UI_ACTIONS } from '../src/engine';
import type { Context, Scene } from '../src/engine';

const AREA = { x: 36, y: 40, width: 408, height: 240 };

function stable(ctx: Context): Scene {
  const names: Record<number, string> = {};
  const nameOf = (number: number): string => names[number] ?? `No. ${number + 1}`;
  const list = createList(ctx, {
    items: [...Array(10_000).keys()],
    area: AREA,
    cell: { width: 80, height: 44 },
    textOf: nameOf,
    onChoose: (number) => ctx.push('naming', names[number]),
    drawCell(g, number, { x, y }, isFocused) {
      const frame = isFocused ? ctx.tick / 10 : 0;
      g.sprite('slime', { x: x + 32, y: y + 6 }, { frame, flipX: number % 3 === 0 });
      g.text(nameOf(number), { x: x + 40, y: y + 26 }, { align: 'center' });
    },
  });
  return {
    state: { names, list: list.state },
    update: list.update,
    resume(name?: string) {
      if (name) names[list.state.focus] = name;
    },
    draw(g) {
      panel(ctx, g, { x: 32, y: 36, width: 416, height: 248 });
      list.draw(g);
    },
  };
}

function naming(ctx: Context, text?: string): Scene {
  return createTextField(ctx, {
    label: 'Its name',
    text,
    maxLength: 12,
    onDone: ctx.pop,
    onCancel: ctx.pop,
  });
}

export default { scenes: { stable, naming }, actions: UI_ACTIONS };
