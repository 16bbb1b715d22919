import { visible } from '@securetoolkit/guard';

/** Where diagnostics go. Every line has been made safe to show at a terminal. */
export interface Report {
  warn(message: string): void;
  /** A line that a server wrote to its standard error. */
  log(line: string): void;
}

const quietMilliseconds = 60_000;
const maxRemembered = 1000;

/** Escapes each line, and gives the same warning at most once a minute. */
export function safeReport(report: Report): Report {
  const given = new Map<string, number>();
  return {
    log: (line) => report.log(visible(line.replaceAll('\t', '  '))),
    warn(message) {
      const now = performance.now();
      if (now - (given.get(message) ?? -Infinity) < quietMilliseconds) return;
      if (given.size >= maxRemembered) given.clear();
      given.set(message, now);
      report.warn(visible(message));
    },
  };
}
