import { expect, test } from 'vitest';
import { headless } from '../../engine/testing';
import { game } from '../game';

test('a hero who stands still scores, and is overrun in the end', async () => {
  const run = await headless(game);
  run.press('uiConfirm');
  run.step();
  const { state } = run;
  while (run.scene === 'play' && run.tick < 20_000) run.step();
  expect(run.scene).toBe('gameOver');
  expect(state.score).toBeGreaterThan(5);
});
