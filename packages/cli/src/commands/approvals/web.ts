import { createInterface } from 'node:readline';
import type { LocalServer } from '@securetoolkit/approvals';
import { hasDesktop, openInBrowser } from '../../page.js';
import { warn } from '../../terminal.js';
import type { Desk } from './desk.js';
import { hasTerminal, requireTerminal } from './prompt.js';

async function serveUntilStopped(
  { ledger, person, options }: Desk,
  announce: (server: LocalServer) => Promise<void> | void,
): Promise<void> {
  const { serveLocally } = await import('@securetoolkit/approvals');
  const server = await serveLocally({ ledger, person, port: options.port });
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const keys = hasTerminal() ? createInterface({ input: process.stdin, terminal: false }) : undefined;
  keys?.on('line', () => console.log(server.link()));
  try {
    await announce(server);
    console.error(
      `The link works once, within ten minutes. ${keys ? 'Enter prints a new sign-in link. ' : ''}Ctrl-C stops the page.`,
    );
    await stopped;
  } finally {
    keys?.close();
    await server.close();
  }
}

export function web(desk: Desk): Promise<void> {
  return serveUntilStopped(desk, async (server) => {
    // With no terminal, an agent may be reading the output, or have chosen the program that stands in for a browser.
    const passkeyOnly = !hasTerminal();
    const link = server.link({ passkeyOnly });
    console.log(desk.options.json ? JSON.stringify({ link, passkeyOnly }) : link);
    if (passkeyOnly)
      warn('There is no terminal, so this link can show and reject questions, but approves only with a passkey.');
    if (hasDesktop()) await openInBrowser(server.link({ passkeyOnly }));
  });
}

/** The link is printed and not opened, since the default browser may be one that an agent drives. */
export function enrol(desk: Desk): Promise<void> {
  requireTerminal('Enrolling a passkey');
  return serveUntilStopped(desk, (server) => {
    console.log(`Open this yourself, in a browser that no agent controls:\n${server.link({ mayEnrol: true })}`);
  });
}
