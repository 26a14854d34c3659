/** The engines by the name of their folder in scenes/. A peer is installed by bench/package.json. */
export const ENGINES = {
  pixelfit: { title: 'Pixelfit', manifest: 'package.json' },
  pixi: { title: 'PixiJS', manifest: 'node_modules/pixi.js/package.json' },
  phaser: peer('Phaser', 'phaser'),
  excalibur: peer('Excalibur', 'excalibur'),
  kaplay: peer('KAPLAY', 'kaplay'),
  littlejs: peer('LittleJS', 'littlejsengine'),
};

function peer(title, name) {
  return { title, manifest: `bench/node_modules/${name}/package.json`, peer: true };
}

export const labelOf = ({ engine, path }) => ENGINES[engine].title + (path ? `: ${path}` : '');
