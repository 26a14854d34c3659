/** The files of public/assets, as the Vite plugin packs them. Pass it as `assets`. */
declare module 'virtual:assets' {
  const assets: import('./assets/pack').AssetManifest;
  export default assets;
}

/** The bundled font, which the engine loads by itself. */
declare module 'virtual:font' {
  const assets: import('./assets/pack').AssetManifest;
  export default assets;
}

/** In a portal's build, its adapter. */
declare module 'virtual:portal' {
  export const platform: object | undefined;
}
