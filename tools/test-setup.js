// Pixi reads `navigator` as it is imported, and Node 20 has none.
globalThis.navigator ??= /** @type {Navigator} */ ({ userAgent: 'node' });
