import Phaser from 'phaser';
import { launch } from '../common/page.js';
import * as world from '../common/world.js';

const { HEIGHT, TILE, WIDTH, bounce } = world;

/** `create(scene, size)` may return the scene's update. */
const game = (create, config) => (size) =>
  new Promise((created) => {
    let update;
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      pixelArt: true,
      banner: false,
      ...config,
      scene: {
        preload() {
          for (const key of ['dot', 'box', 'disc', 'lines'])
            this.load.image(key, `assets/${key}.png`);
          this.load.image('tiles', 'assets/tiles.16x16.png');
        },
        create() {
          update = create(this, size);
          created();
        },
        update: () => update?.(),
      },
    });
  });

const bouncing = (things) => () => {
  for (const thing of things) bounce(thing);
};

/** An Image is the lighter Sprite that the docs advise for what has no animation. */
function images(scene, count) {
  const make = (mover) => Object.assign(scene.add.image(0, 0, 'dot').setOrigin(0), mover);
  return bouncing(world.movers(count).map(make));
}

function blitter(scene, count) {
  const bobs = scene.add.blitter(0, 0, 'dot');
  return bouncing(world.movers(count).map((mover) => Object.assign(bobs.create(0, 0), mover)));
}

/** Meant for sprites that the GPU animates, but `patchMember` can move them from here. */
function gpuLayer(scene, count) {
  const things = world.movers(count);
  const layer = scene.add.spriteGPULayer('dot', count);
  for (const { x, y } of things) layer.addMember({ x, y, originX: 0, originY: 0 });
  // A member starts with four words for x, and then y.
  const floats = new Float32Array(5);
  const words = new Uint32Array(floats.buffer);
  return () => {
    for (let at = 0; at < count; at++) {
      bounce(things[at]);
      floats[0] = things[at].x;
      floats[4] = things[at].y;
      layer.patchMember(at, words);
    }
  };
}

const map = (gpu) => (scene, size) => {
  const cells = Array.from({ length: size }, (_, at) => at);
  for (const layer of [0, 1, 2]) {
    const data = cells.map((row) => cells.map((column) => world.tileOf(layer, column, row)));
    const tiles = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE, insertNull: !gpu });
    tiles.createLayer(0, tiles.addTilesetImage('tiles'), 0, 0, gpu);
  }
  let tick = 0;
  return () => {
    const { x, y } = world.scrollAt(tick++, size);
    scene.cameras.main.setScroll(x, y);
  };
};

function boxes(scene, count, isRound) {
  const { width, height, boxes } = world.boxField(count);
  scene.physics.world.setBounds(0, 0, width, height);
  const group = scene.physics.add.group({
    classType: Phaser.Physics.Arcade.Image,
    bounceX: 1,
    bounceY: 1,
    collideWorldBounds: true,
  });
  for (const { x, y, vx, vy } of boxes) {
    const body = group.create(x + world.BOX / 2, y + world.BOX / 2, isRound ? 'disc' : 'box');
    body.setVelocity(60 * vx, 60 * vy);
    if (isRound) body.setCircle(world.BOX / 2);
  }
  scene.physics.add.collider(group);
}

function menu(scene) {
  world.MENU.forEach((text, index) => {
    const { x, y, width, height } = world.buttonAt(index);
    scene.add.rectangle(x, y, width, height, world.COLORS.button).setOrigin(0).setInteractive();
    scene.add.text(x + 8, y + 4, text);
  });
}

/** Its most even: a canvas four times the size, which the browser then shrinks. */
const lines = (scene) => void scene.add.image(0, 0, 'lines').setOrigin(0).setScale(4);

// With no fixed step there is exactly one step in each frame.
const ARCADE = { physics: { default: 'arcade', arcade: { fixedStep: false } } };

launch({
  sprites: game(images),
  blitter: game(blitter),
  gpuLayer: game(gpuLayer),
  map: game(map(false)),
  gpuMap: game(map(true)),
  boxes: game(boxes, ARCADE),
  circles: game((scene, count) => boxes(scene, count, true), ARCADE),
  menu: game(menu),
  lines: game(lines, {
    width: 4 * WIDTH,
    height: 4 * HEIGHT,
    pixelArt: false,
    smoothPixelArt: true,
    scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  }),
});
