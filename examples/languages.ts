// A table for each language, with plurals as functions. Space picks an apple; Escape, then Options, changes the language.
import { createScreens, pausable, SCREEN_ACTIONS } from '../src/engine';
import type { Context, Definition, Scene } from '../src/engine';

const en = {
  apples: (count: number) => `You have ${count} ${count === 1 ? 'apple' : 'apples'}`,
};

// Model-written.
const ru: typeof en = {
  apples(count) {
    const last = count % 100 > 10 && count % 100 < 15 ? 0 : count % 10;
    return `У тебя ${count} ${['яблок', 'яблоко', 'яблока', 'яблока', 'яблока'][last] ?? 'яблок'}`;
  },
};
const words = {
  Paused: 'Пауза',
  Resume: 'Продолжить',
  Options: 'Настройки',
  Language: 'Язык',
  Back: 'Назад',
};

function orchard(ctx: Context): Scene {
  const state = { apples: 0 };
  const text = (): string => ctx.language.pick({ en, ru }).apples(state.apples);
  return pausable(ctx, {
    state,
    update() {
      if (!ctx.input.repeated('pick')) return;
      state.apples++;
      ctx.screen.announce(text());
    },
    draw: (g) => g.text(text(), { x: 240, y: 60 }, { align: 'center', scale: 2 }),
  });
}

export default {
  scenes: { orchard, ...createScreens() },
  actions: { ...SCREEN_ACTIONS, pick: ['Space'] },
  languages: { en: { name: 'English' }, ru: { name: 'Русский', words } },
} satisfies Partial<Definition>;
