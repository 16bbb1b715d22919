const longestDelay = 5;

/** Work that nobody waits for. It starts at the next `flush`, which a timer brings about within a few milliseconds. */
export class Backlog {
  #starts: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  add(start: () => void): void {
    this.#starts.push(start);
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.flush();
    }, longestDelay);
  }

  flush(): void {
    if (this.#starts.length === 0) return;
    const starts = this.#starts;
    this.#starts = [];
    for (const start of starts) start();
  }
}
