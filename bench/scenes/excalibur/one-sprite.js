import { Actor, Engine, ImageSource } from 'excalibur';

// Without a Loader, whose screen lingers on purpose.
async function start() {
  const game = new Engine({ width: 480, height: 320, antialiasing: false });
  const image = new ImageSource('assets/dot.png');
  await image.load();
  const actor = new Actor({ x: 240, y: 160 });
  actor.graphics.use(image.toSprite());
  actor.graphics.onPostDraw = globalThis.spriteDrawn;
  game.add(actor);
  await game.start();
}

start();
