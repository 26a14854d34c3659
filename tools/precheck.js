// The first step of `npm run check`: brings src/assets.d.ts up to date, so that tsc knows of a file that was just added,
// and lists the engine's texts that the game's translations lack.
import { askDefinition } from './definition/ask.js';
import { quietServer } from './definition/load.js';

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

async function writeKeyTypes() {
  const server = await quietServer('check');
  try {
    await server.environments.client.transformRequest('virtual:assets');
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  } finally {
    await server.close();
  }
}

/** A text that is missing stays English, so this never fails. */
async function listUntranslated() {
  try {
    const { untranslated } = await askDefinition('.', { mode: 'development' });
    for (const [code, texts] of Object.entries(untranslated)) {
      if (texts.length === 0) continue;
      console.log(`The language "${code}" lacks these of the engine's texts, which stay English:`);
      console.log(texts.map((text) => `  ${text}`).join('\n'));
    }
  } catch (error) {
    console.log(
      `Translations are not checked, as the definition does not load. ${messageOf(error)}`,
    );
  }
}

await Promise.all([writeKeyTypes(), listUntranslated()]);
