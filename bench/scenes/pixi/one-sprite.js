import { Application, Assets, Sprite, UPDATE_PRIORITY } from 'pixi.js';

async function start() {
  const app = new Application();
  await app.init({ width: 480, height: 320 });
  globalThis.document.body.append(app.canvas);
  app.stage.addChild(new Sprite({ texture: await Assets.load('assets/dot.png'), x: 240, y: 160 }));
  app.ticker.addOnce(globalThis.spriteDrawn, undefined, UPDATE_PRIORITY.UTILITY);
}

start();
