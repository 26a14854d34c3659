import kaplay from 'kaplay';

const k = kaplay({ width: 480, height: 320, crisp: true, global: false, loadingScreen: false });
k.loadSprite('dot', 'assets/dot.png');
k.onLoad(() => k.add([k.sprite('dot'), k.pos(240, 160), { draw: globalThis.spriteDrawn }]));
