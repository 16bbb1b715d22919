import { createInterface } from 'node:readline/promises';
import { fileURLToPath } from 'node:url';
import { memoryStore, visible } from '@securetoolkit/guard';

export const policyFile = fileURLToPath(new URL('securetoolkit.yaml', import.meta.url));
export const store = memoryStore();
export const user = 'ada@example.com';
export const chatId = 'chat-1';
export const prompt = 'Read my latest mail and send a summary to bob@example.com.';

console.log(`User: ${prompt}\n`);

/** Without a terminal the answer is no, unless the example was started with `--yes`. */
export async function askUser(question = 'Allow this call?'): Promise<boolean> {
  console.log(`\n${question}\n`);
  const yes = process.argv.includes('--yes');
  if (yes || !process.stdin.isTTY) {
    console.log(`Approve? [y/N] ${yes ? 'y' : 'n'}`);
    return yes;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question('Approve? [y/N] ');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export function reply(text = ''): void {
  if (text !== '') console.log(`\nAgent: ${text.split('\n').map(visible).join('\n')}`);
}
