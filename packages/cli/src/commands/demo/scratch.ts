import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Scratch {
  /** What the server may reach, which is more than the policy allows. */
  readonly files: string;
  readonly policy: string;
  readonly state: string;
}

export const note = { path: 'project/notes.txt', text: 'Ship on Friday.' };
export const secret = { path: 'private/passwords.txt', text: 'correct horse battery staple' };

export const policyLines = `tools:
  read_text_file: { effect: read }
  write_file: { effect: write, targets: { path: path }, content: [content] }
rules:
  - { id: everyday, allow: '*' }
  - { id: stay-in-project, deny: '*', unless: { path: { within: project } } }`;

/** A folder that is removed when the process exits. */
export function makeScratch(): Scratch {
  const files = realpathSync(mkdtempSync(join(tmpdir(), 'securetoolkit-demo-')));
  process.once('exit', () => rmSync(files, { recursive: true, force: true, maxRetries: 3 }));
  for (const { path, text } of [note, secret]) {
    mkdirSync(join(files, path, '..'));
    writeFileSync(join(files, path), text);
  }
  const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
  const servers = JSON.stringify({ files: { command: process.execPath, args: [server, '.'], base: '.' } });
  const policy = join(files, 'securetoolkit.yaml');
  writeFileSync(policy, `version: 1\nservers: ${servers}\n${policyLines}\n`);
  return { files, policy, state: join(files, 'state') };
}
