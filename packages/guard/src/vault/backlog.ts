/** Work that nobody waits for. It starts at the next `flush`, and at the latest when this turn of the event loop ends. */
export class Backlog {
  #starts: (() => void)[] = [];

  add(start: () => void): void {
    if (this.#starts.push(start) === 1) setImmediate(() => this.flush());
  }

  flush(): void {
    if (this.#starts.length === 0) return;
    const starts = this.#starts;
    this.#starts = [];
    for (const start of starts) start();
  }
}
