// `npm run test:webkit`. It needs WebKitGTK's driver, xdotool and a display; .ci/run installs them.
import { defineConfig } from 'vitest/config';
import firefox from '../firefox/vitest.config.ts';

export default defineConfig({
  ...firefox,
  // Real key presses go to whichever window has the display's focus.
  test: { ...firefox.test, include: ['**/*.webkit.test.ts'], maxWorkers: 1 },
});
