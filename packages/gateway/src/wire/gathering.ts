import type { Readable } from 'node:stream';
import { decodeFrame, edgeLength, maxFrameBytes, oversized, type Frame } from './frame.js';

/** The bytes of one frame as they arrive. Past the limit it keeps only their two ends. */
class Gathering {
  #chunks: Buffer[] = [];
  #size = 0;
  #head: string | undefined;

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size <= maxFrameBytes) return;
    this.#head ??= Buffer.concat(this.#chunks, edgeLength).toString();
    this.#chunks = this.#chunks.slice(-2);
  }

  /** Ends the frame, and makes room for the next. A blank one is no frame. */
  take(): Frame | undefined {
    const head = this.#head;
    const bytes = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
    this.#chunks = [];
    this.#size = 0;
    this.#head = undefined;
    if (head !== undefined) return oversized(head, bytes.subarray(-edgeLength).toString());
    return bytes.every((byte) => byte <= 0x20) ? undefined : decodeFrame(bytes);
  }
}

/** Reads a frame from each line of a stream. */
export function readLines(stream: Readable, receive: (frame: Frame) => void, blank?: () => void): void {
  const line = new Gathering();
  const finish = (): void => {
    const frame = line.take();
    if (frame === undefined) blank?.();
    else receive(frame);
  };
  stream.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end !== -1; end = chunk.indexOf(0x0a, start)) {
      line.add(chunk.subarray(start, end));
      start = end + 1;
      finish();
    }
    if (start < chunk.length) line.add(chunk.subarray(start));
  });
  stream.on('end', finish);
}

/** Reads a whole stream, such as the body of an HTTP message, as one frame. */
export async function readBody(stream: Readable): Promise<Frame> {
  const body = new Gathering();
  for await (const chunk of stream) body.add(chunk as Buffer);
  return body.take() ?? decodeFrame(Buffer.alloc(0));
}
