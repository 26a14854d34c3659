import { expect, test } from 'vitest';
import { overlaps } from '../../src/engine';
import { fitOptions, fitPicture } from '../../src/engine/core/fit';
import { layoutTouch } from '../../src/engine/input/touch-layout';

const stick = (side) => ({ stick: ['l', 'r', 'u', 'd'], side });
const buttons = (count, side) => Array.from({ length: count }, () => ({ button: 'b', side }));
const range = (from, to) => Array.from({ length: (to - from) / 10 + 1 }, (_, at) => from + 10 * at);
const PHONES = range(320, 430).flatMap((short) =>
  [...range(480, 930), 932].flatMap((long) => [
    [short, long],
    [long, short],
  ]),
);

function layOut(controls, width, height, notch = 0) {
  const safe = { x: notch, y: 0, width: width - 2 * notch, height };
  const { picture } = fitPicture(safe, fitOptions({}));
  picture.x += notch;
  return { safe, picture, boxes: layoutTouch(controls, safe, picture) };
}

test.each([
  ['two sticks and four buttons', [stick(), stick(), ...buttons(4)]],
  ['all on the left', [stick(), stick('left'), ...buttons(4, 'left')]],
  ['all on the right', [...buttons(4), stick('right'), stick()]],
  ['two buttons a side', [stick(), ...buttons(2, 'left'), stick(), ...buttons(2)]],
  ['one stick and four buttons', [stick(), ...buttons(4)]],
])('%s never overlap or leave a phone', (_, controls) => {
  const faults = PHONES.filter(([width, height]) => {
    const { safe, boxes } = layOut(controls, width, height, width > height ? 44 : 0);
    return boxes.some(
      (box, at) =>
        box.width < 56 ||
        box.x < safe.x ||
        box.y < 0 ||
        box.x + box.width > safe.x + safe.width ||
        box.y + box.height > height ||
        boxes.slice(at + 1).some((other) => overlaps(box, other)),
    );
  });
  expect(faults).toEqual([]);
});

test.each([
  [360, 640],
  [375, 629],
  [390, 844],
  [844, 390],
])('at %ix%i, controls keep to their thumbs and off the picture', (width, height) => {
  const { picture, boxes } = layOut(
    [stick(), ...buttons(1, 'left'), stick(), ...buttons(1)],
    width,
    height,
  );
  expect(boxes.filter((box) => overlaps(box, picture))).toEqual([]);
  expect(boxes.map((box) => box.x + box.width / 2 < width / 2)).toEqual([true, true, false, false]);
  expect(Math.min(...boxes.map(({ y }) => y))).toBeGreaterThan(height / 3);
});
