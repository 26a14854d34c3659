// Compiles only if each marked line is an error, and no other is.
import type { Context, Scene } from '../../src/engine';

interface Scenes {
  title(ctx: Context): Scene;
  shop(ctx: Context, wares?: string[]): Scene;
  level(ctx: Context, params?: { number: number }): Scene;
  boss(ctx: Context, name: string): Scene;
}
declare global {
  interface PixelfitGame {
    scenes: Scenes;
  }
}
declare const ctx: Context;

(['title', 'shop', 'level'] as const).map((name) => ctx.go(name));
ctx.push('level', { number: 2 });
// @ts-expect-error one of them needs its parameters
(['title', 'boss'] as const).map((name) => ctx.go(name));
// @ts-expect-error wrong parameters
ctx.go('level', 2);
