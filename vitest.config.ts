import { configDefaults, defineConfig } from 'vitest/config';
import vite from './vite.config.ts';

const BROWSER = '{tests/browser/**/*,**/*.browser}.test.ts';
const OTHER_BROWSERS = '**/*.{firefox,webkit}.test.ts';

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        ...vite,
        test: {
          name: 'node',
          exclude: [
            ...configDefaults.exclude,
            BROWSER,
            OTHER_BROWSERS,
            'bench',
            'starters',
            'tools/create',
          ],
          setupFiles: 'tools/test-setup.js',
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'browser',
          include: [BROWSER],
          globalSetup: 'tests/browser/support/setup.ts',
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
