import { drawTile, engineInit, setCanvasFixedSize, tile, vec2 } from 'littlejsengine';

const nothing = () => {};
const render = () => drawTile(vec2(), vec2(0.25), tile(0, 8));

setCanvasFixedSize(vec2(480, 320));
engineInit(nothing, nothing, nothing, render, globalThis.spriteDrawn, ['assets/dot.png']);
