import { configDefaults, defineConfig } from 'vitest/config';
import vite from './vite.config.ts';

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
            '**/*.{browser,firefox,webkit}.test.ts',
            '{bench,starters,tools/create}/**',
            'tests/{browser,project,slow}/**',
          ],
          setupFiles: 'tools/test-setup.js',
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.ts'],
          globalSetup: 'tests/browser/support/setup.ts',
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
