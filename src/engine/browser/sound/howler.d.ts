/** Howler without its plugin for 3D sound. */
declare module 'howler/dist/howler.core.min.js' {
  export { Howler } from 'howler';
}
