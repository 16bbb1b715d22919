import type { Readable } from 'node:stream';

const framesPerSecond = 2000;
const restMilliseconds = 10;

/** Counts what a server sends that nobody asked for. */
export class FloodMeter {
  #since = 0;
  #count = 0;

  /** False once this second's share is used up. */
  admit(): boolean {
    const now = performance.now();
    if (now - this.#since > 1000) [this.#since, this.#count] = [now, 0];
    return ++this.#count <= framesPerSecond;
  }

  get flooding(): boolean {
    return this.#count > framesPerSecond && performance.now() - this.#since <= 1000;
  }
}

/** Rests after each chunk while `flooding` holds. The full pipe then slows the sender. */
export function pace(stream: Readable, flooding: () => boolean): void {
  stream.on('data', () => {
    if (!flooding()) return;
    stream.pause();
    setTimeout(() => stream.resume(), restMilliseconds);
  });
}
