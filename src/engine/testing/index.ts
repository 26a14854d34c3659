/** The engine's entry for tests, which run under Node. */
export { headless, type HeadlessGame } from './headless';
