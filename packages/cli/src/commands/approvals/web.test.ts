import { expect, test, vi } from 'vitest';
import { web } from './web.js';

vi.mock('./prompt.js', () => ({ hasTerminal: () => false }));
vi.mock('@securetoolkit/approvals', () => ({
  serveLocally: () => ({ link: (options) => ({ ...options }), close: vi.fn() }),
}));
// The failure ends the command, and shows which link the browser was given.
vi.mock('../../page.js', () => ({
  hasDesktop: () => true,
  openInBrowser: (link) => Promise.reject(new Error('Opened', { cause: link })),
}));

test('without a terminal, even the link that is opened approves only with a passkey', async () => {
  await expect(web({ options: {} })).rejects.toMatchObject({ cause: { passkeyOnly: true } });
});
