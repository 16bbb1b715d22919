import { createInterface } from 'node:readline';
import { InputError } from '@securetoolkit/guard';

const settleMilliseconds = 250;

export function hasTerminal(): boolean {
  return [process.stdin, process.stdout].every((stream) => stream.isTTY);
}

/** What an agent runs is piped, and what a person runs is not. */
export function requireTerminal(task: string): void {
  if (!hasTerminal())
    throw new InputError(`${task} needs a terminal, so that a script or an agent cannot do it for you.`);
}

/** Asks until a choice or its first letter is typed. There is no default, and Ctrl-C or Ctrl-D gives `undefined`. */
export function choose<Choice extends string>(prompt: string, choices: readonly Choice[]): Promise<Choice | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: '', historySize: 0 });
  return new Promise((resolve) => {
    let chosen: Choice | undefined;
    const listen = (): void => {
      lines.write(null, { ctrl: true, name: 'u' });
      lines.setPrompt(`${prompt} `);
      lines.prompt();
      lines.on('line', (line) => {
        const typed = line.trim().toLowerCase();
        chosen ??= choices.find((choice) => typed === choice || typed === choice[0]);
        if (chosen === undefined) lines.prompt();
        else lines.close();
      });
    };
    // Whatever was typed before the question could be read is no answer to it. After a stall, the timer comes before
    // the keys that wait, so they get one more turn of the event loop.
    let listening: NodeJS.Immediate | undefined;
    const settling = setTimeout(() => (listening = setImmediate(listen)), settleMilliseconds);
    lines.once('close', () => {
      clearTimeout(settling);
      clearImmediate(listening);
      if (chosen === undefined) console.log();
      resolve(chosen);
    });
  });
}
