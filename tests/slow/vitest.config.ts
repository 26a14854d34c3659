// `npm run test:slow`. Its upgrades start from past releases, so it needs the whole history.
import { defineConfig } from 'vitest/config';
import vite from '../../vite.config.ts';

export default defineConfig({
  ...vite,
  test: {
    include: ['tests/{slow,project}/*.test.ts', 'src/**/*.browser.test.ts'],
    globalSetup: 'tests/browser/support/setup.ts',
    testTimeout: 400_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
