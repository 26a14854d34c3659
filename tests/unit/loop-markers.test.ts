// The headers are as ffmpeg and opusenc write them. No file here has any sound to decode.
import { expect, test } from 'vitest';
import { loopMarkerOf } from '../../tools/assets/sounds/markers.ts';
import { sampleRateOf } from '../../tools/assets/sounds/sample-rate.ts';
import { importFolder } from '../support/assets.ts';
import { wav, withLoop } from '../support/files.ts';

const SECONDS = 90;
const join = (...parts) => Buffer.concat(parts.flat().map((part) => Buffer.from(part, 'latin1')));
const word = (number) => Buffer.from(new Uint32Array([number]).buffer);
const sized = (text) => [word(text.length), text];
const tags = (comments, vendor = '') =>
  join(sized(vendor), word(comments.length), ...comments.map(sized));
const page = (body, samples = 0) =>
  join('OggS\0\0', word(samples), Buffer.alloc(16), Buffer.of(1, body.length), body);

const vorbis = (comments, rate = 44100) =>
  join(
    page(join('\x01vorbis', Buffer.alloc(5), word(rate))),
    page(join('\x03vorbis', tags(comments))),
    page('sound', SECONDS * rate),
  );
const opus = (comments, firstRate, vendor = 'libopus') =>
  join(
    page(join('OpusHead\x01\x01\0\0', word(firstRate))),
    page(join('OpusTags', tags(comments, vendor))),
    page('sound', SECONDS * 48000),
  );
function flac(comments, rate = 44100) {
  const info = Buffer.alloc(34);
  info.writeUIntBE(rate << 4, 10, 3);
  info.writeUInt32BE(SECONDS * rate, 14);
  const block = tags(comments);
  return join('fLaC\0\0\0\x22', info, Buffer.of(0x84, 0, 0, block.length), block, 'sound');
}
const mp3 = (tag = '', header = '\xff\xfb\x90\0') =>
  join('ID3\x04\0\0\0\0\0', Buffer.of(tag.length), tag, header);
const m4a = (rate) =>
  join('\0\0\0\x1cftypM4A stsd........mp4a', Buffer.alloc(24), word(rate << 16).reverse());
const marked = (first, last, count = 1, type = 0) => {
  const bytes = withLoop(
    wav(1, () => 0, 8000),
    first,
    last,
  );
  bytes.writeUInt32LE(count, bytes.length - 32);
  bytes.writeUInt32LE(type, bytes.length - 20);
  return bytes;
};
const COUNTS = ['LOOPSTART=44100', 'LOOPLENGTH=88200'];

async function imported(files) {
  const { pack, warnings } = await importFolder(files);
  return [pack.markers.a, warnings.filter((text) => !text.startsWith('Safari'))];
}

test.each([
  ['a smpl chunk with no loops', 'wav', marked(0, 0, 0), undefined],
  ['the same, with an old loop left in it', 'wav', marked(10, 500, 0), undefined],
  ['a loop of one sample', 'wav', marked(700, 700), undefined],
  ['a loop with no end', 'wav', marked(4000, 0), { loopFrom: 0.5 }],
  ['FLAC', 'flac', flac(COUNTS), { loopFrom: 1, loopTo: 3 }],
  ['FLAC at 96 kHz', 'flac', flac(['loop_start=48000'], 96000), { loopFrom: 0.5 }],
  ['FLAC behind an ID3 tag', 'flac', mp3('', flac(COUNTS)), { loopFrom: 1, loopTo: 3 }],
  ['a time', 'ogg', vorbis(['LOOPSTART=0:01.000']), { loopFrom: 1 }],
  ['times', 'ogg', vorbis(['LOOPSTART=2.5', 'LOOPEND=0:01:02']), { loopFrom: 2.5, loopTo: 62 }],
  ['LOOPEND alone', 'ogg', vorbis(['LOOPEND=88200']), { loopFrom: 0, loopTo: 2 }],
  ['LOOPLENGTH alone', 'flac', flac(['LOOPLENGTH=88200']), { loopFrom: 0, loopTo: 2 }],
  [
    'Opus from 44.1 kHz',
    'opus',
    opus([...COUNTS, 'encoder=Lavf59'], 44100),
    { loopFrom: 1, loopTo: 3 },
  ],
  ['Opus from 48 kHz', 'opus', opus(['LOOPSTART=24000'], 48000), { loopFrom: 0.5 }],
  ["a time in ffmpeg's Opus", 'opus', opus(['LOOPSTART=0:01'], 48000, 'Lavf59'), { loopFrom: 1 }],
])('%s is read', async (_, format, bytes, marker) => {
  expect(await imported({ [`a.${format}`]: bytes })).toEqual([marker, []]);
});

test.each([
  ['a value that is no time', 'ogg', vorbis(['LOOPSTART=soon']), /LOOPSTART is "soon"/],
  ['an end before the start', 'ogg', vorbis(['LOOPSTART=9', 'LOOPEND=5']), /ends before/],
  ['a start past the end of an Ogg', 'ogg', vorbis(['LOOPSTART=1:31']), /after its end/],
  ['a start past the end of a FLAC', 'flac', flac(['LOOPSTART=1:31']), /after its end/],
  ['a start past the end of a WAV', 'wav', marked(8001, 9000), /after its end/],
  ['a tag in an MP3', 'mp3', mp3('TXXX\0LOOPSTART\x001'), /only in Ogg and FLAC/],
  ['the same in UTF-16', 'mp3', mp3(Buffer.from('LOOPSTART', 'utf16le')), /only in Ogg and FLAC/],
])('%s is no marker, and gets a warning', async (_, format, bytes, warning) => {
  expect(await imported({ [`a.${format}`]: bytes })).toEqual([
    undefined,
    [expect.stringMatching(RegExp(`a.${format}: .*${warning.source}`))],
  ]);
});

test.each([
  ["samples in ffmpeg's Opus", 'opus', opus(COUNTS, 48000, 'Lavf59'), /as times/],
  ['samples in an Opus that states no rate', 'opus', opus(COUNTS, 0), /as times/],
  ['a loop that goes to and fro', 'wav', marked(10, 500, 1, 1), /backwards/],
])('%s may play otherwise than meant, and gets a warning', async (_, format, bytes, warning) => {
  expect((await imported({ [`a.${format}`]: bytes }))[1]).toEqual([expect.stringMatching(warning)]);
});

test("an MP3's tag needs no warning if its twin has the marker", async () => {
  expect(await imported({ 'a.mp3': mp3('LOOPSTART'), 'a.ogg': vorbis(COUNTS) })).toEqual([
    { loopFrom: 1, loopTo: 3 },
    [],
  ]);
});

test('each format tells its sample rate, and no file that is cut short throws', () => {
  const files = [
    [marked(1, 2).subarray(0, 60), 8000],
    [vorbis(COUNTS, 22050), 22050],
    [opus(COUNTS, 44100), 48000],
    [flac(COUNTS, 96000), 96000],
    [mp3('a tag'), 44100],
    [mp3('', '\xff\xf3\x90\0'), 22050],
    [m4a(44100), 44100],
    [m4a(22050), undefined],
    [join('not a sound'), undefined],
  ];
  expect(files.map(([bytes]) => sampleRateOf(bytes))).toEqual(files.map(([, rate]) => rate));
  for (const [bytes] of files) {
    for (let length = 0; length < bytes.length; length++) {
      expect(() => loopMarkerOf(bytes.subarray(0, length))).not.toThrow();
    }
  }
});
