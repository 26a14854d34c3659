import Phaser from 'phaser';

new Phaser.Game({
  width: 480,
  height: 320,
  pixelArt: true,
  scene: {
    preload() {
      this.load.image('dot', 'assets/dot.png');
    },
    create() {
      this.add.image(240, 160, 'dot');
      this.game.events.once('postrender', globalThis.spriteDrawn);
    },
  },
});
