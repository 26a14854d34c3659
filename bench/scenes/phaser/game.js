import Phaser from 'phaser';
import { ACTOR, actors, CELLS, frameAt, hudAt, SIZE, SPARKS } from '../common/game.js';
import { HEIGHT, scrollAt, TILE, WIDTH } from '../common/world.js';

class Play extends Phaser.Scene {
  tick = 0;

  preload() {
    this.load.image('tiles', 'assets/tiles.16x16.png');
    this.load.image('spark', 'assets/spark.png');
    this.load.spritesheet('actor', 'assets/actor.12x12.png', { frameWidth: ACTOR });
  }

  create() {
    const layers = [0, 1, 2].map((layer) => {
      const data = CELLS.map((row) => CELLS.map((column) => frameAt(layer, column, row)));
      const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
      return map.createLayer(0, map.addTilesetImage('tiles'), 0, 0);
    });
    this.anims.create({ key: 'walk', frames: 'actor', frameRate: 7.5, repeat: -1 });
    const group = this.physics.add.group({ bounceX: 1, bounceY: 1 });
    this.crowd = actors().map(({ x, y, vx, vy }) =>
      group
        .create(x + ACTOR / 2, y + ACTOR / 2, 'actor')
        .setVelocity(60 * vx, 60 * vy)
        .play('walk'),
    );
    this.physics.add.collider(group, layers[2].setCollision([4, 5]));
    const options = {
      speed: 60 * SPARKS.speed,
      lifespan: (1000 * SPARKS.life) / 60,
      emitting: false,
    };
    this.sparks = this.add.particles(0, 0, 'spark', options).setDepth(1e4);
    this.hud = this.add.text(4, 4, '', { fontSize: 12 }).setScrollFactor(0).setDepth(2e4);
  }

  update() {
    const { x, y } = scrollAt(this.tick++, SIZE);
    this.cameras.main.setScroll(x, y);
    for (const actor of this.crowd) actor.setDepth(actor.y);
    this.sparks.emitParticleAt(x + WIDTH / 2, y + HEIGHT / 2, SPARKS.rate);
    this.hud.setText(hudAt(this.tick));
    globalThis.ready = true;
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  pixelArt: true,
  banner: false,
  physics: { default: 'arcade', arcade: { fixedStep: false } },
  scene: Play,
});
