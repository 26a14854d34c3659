// Compiles only if each marked line is an error, and no other is.
import type { Bindings, Context, Definition, MapObject, Scene } from '../../src/engine';

declare const ctx: Context;
const things: MapObject[] = ctx.assets.map('levels/garden').objects('Things');
const glow = things.find((thing) => thing.type === 'Glow');
export const radii: (number | undefined)[] = [
  glow!.properties.radius * 2,
  things[0].properties.radius,
];
export const scene: Scene = { update: () => ctx.input.down('fire') && { at: 1 }, draw() {} };
ctx.go('play', { level: 0, players: 1 });
ctx.push('pause');

// @ts-expect-error a misspelt scene
ctx.go('paly');
// @ts-expect-error no parameters
ctx.go('play');
// @ts-expect-error wrong parameters
ctx.push('play', { level: 'one', players: 1 });
// @ts-expect-error parameters for a scene that takes none
ctx.push('pause', 1);
// @ts-expect-error a misspelt action
ctx.input.axis('left', 'rihgt');
// @ts-expect-error a misspelt action
ctx.input.from('pad1').pressed('fier');
// @ts-expect-error a misspelt key
export const keys = { jump: ['Spcae'] } satisfies Bindings;
// @ts-expect-error a misspelt action
export const touch: Definition['touch'] = [{ button: 'dsah' }];
// @ts-expect-error an async update
export const slow: Scene = { async update() {}, draw() {} };
// @ts-expect-error a misspelt class
things.filter((thing) => thing.type === 'Slmie');
// @ts-expect-error a misspelt property
export const raduis = glow!.properties.raduis;
// @ts-expect-error a property's type
export const color: string = glow!.properties.color;
