const width = 30;
const redrawMilliseconds = 100;

type Terminal = Pick<NodeJS.WriteStream, 'isTTY' | 'write'>;

/** A bar on one line of a terminal. Anywhere else it writes nothing. */
export class Progress {
  readonly #terminal: Terminal;
  readonly #totalBytes: number;
  #bytes = 0;
  #drawnAt: number | undefined;

  /** With a total of 0, as for a pipe, it only counts. */
  constructor(terminal: Terminal, totalBytes: number) {
    this.#terminal = terminal;
    this.#totalBytes = totalBytes;
  }

  async *through(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.#bytes += chunk.length;
      yield chunk;
    }
  }

  draw(label: string): void {
    if (!this.#terminal.isTTY || performance.now() - (this.#drawnAt ?? -Infinity) < redrawMilliseconds) return;
    this.#drawnAt = performance.now();
    const share = Math.min(1, this.#bytes / this.#totalBytes);
    const bar = `${'█'.repeat(share * width).padEnd(width, '░')} ${Math.floor(share * 100)}%  `;
    this.#terminal.write(`\r${this.#totalBytes > 0 ? bar : ''}${label}\u001b[K`);
  }

  /** Call before printing anything else. */
  clear(): void {
    if (this.#drawnAt !== undefined) this.#terminal.write('\r\u001b[K');
    this.#drawnAt = undefined;
  }
}
