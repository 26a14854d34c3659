/** Starts one of the WebAssembly builds of the reference JPEG and WebP libraries. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);
const compiled = new Map<string, WebAssembly.Module>();

/** A fresh one for each image leaves no memory behind. `complaints` gets what it would print. */
export function startCodec<Codec>(
  start: (options: object) => unknown,
  wasm: string,
  complaints: string[] = [],
): Codec {
  if (!compiled.has(wasm)) compiled.set(wasm, new WebAssembly.Module(readFileSync(resolve(wasm))));
  // Given its instance at once, it fills this in at once.
  const codec = {
    printErr: (text: string) => complaints.push(text),
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(compiled.get(wasm)!, imports);
      use(instance);
      return instance.exports;
    },
  };
  start(codec);
  return codec as Codec;
}
