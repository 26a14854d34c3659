// `npm run test:firefox`. It needs Firefox, and on Linux a display: `xvfb-run -a` gives one.
import { defineConfig } from 'vitest/config';
import vite from '../../vite.config.ts';

export default defineConfig({
  ...vite,
  test: {
    include: ['**/*.firefox.test.ts'],
    globalSetup: 'tests/browser/support/setup.ts',
    testTimeout: 400_000,
    maxWorkers: 2,
  },
});
