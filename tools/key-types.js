// Brings src/assets.d.ts up to date, so that `npm run check` knows of a file that was just added.
import { createServer } from 'vite';

const server = await createServer({
  mode: 'check',
  logLevel: 'error',
  server: { middlewareMode: true, watch: null, ws: false },
  optimizeDeps: { noDiscovery: true },
  cacheDir: 'node_modules/.vite-check',
});
try {
  await server.environments.client.transformRequest('virtual:assets');
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await server.close();
}
