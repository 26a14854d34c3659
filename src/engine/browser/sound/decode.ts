/** Decodes a sound so that it can loop without a click. */

/** How many of its last samples tell whether a sound dies away, and how faint they must be. */
const TAIL = 128;
const FAINT = 0.001;

function diesAway(buffer: AudioBuffer): boolean {
  return Array.from({ length: buffer.numberOfChannels }, (_, channel) =>
    buffer.getChannelData(channel).subarray(-TAIL),
  ).every((tail) => tail.every((sample) => Math.abs(sample) < FAINT));
}

/**
 * A browser resamples a file to the device's rate as if silence lay beyond both ends, which dents the
 * seam of a loop. So one that sounds to its very end keeps its own `rate`, and is resampled as it plays.
 * The others do not, since that way is the coarser.
 */
export async function decode(
  device: AudioContext,
  file: Blob,
  rate = device.sampleRate,
): Promise<AudioBuffer> {
  const buffer = await device.decodeAudioData(await file.arrayBuffer());
  if (rate === device.sampleRate || diesAway(buffer)) return buffer;
  try {
    return await new OfflineAudioContext(1, 1, rate).decodeAudioData(await file.arrayBuffer());
  } catch {
    // Not every browser takes every rate.
    return buffer;
  }
}
