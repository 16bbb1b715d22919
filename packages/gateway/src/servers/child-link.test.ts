import { expect, onTestFinished, test, vi } from 'vitest';

// Away from Windows, cross-spawn hands straight on to Node, so this shows that it is loaded and called rightly.
test('on Windows, a server is started through cross-spawn', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const { childLink } = await import('./child-link.js').finally(() => platform.mockRestore());
  const program = { command: process.execPath, args: ['-e', 'console.error("up")'], env: {}, folder: process.cwd() };
  const { promise: line, resolve: logged } = Promise.withResolvers();
  const link = childLink(program, { logged, flooding: () => false, closed() {} });
  onTestFinished(() => link.close());
  expect(await line).toBe('up');
});

test('what cannot be passed on there is named, without the value', async () => {
  const { connectorFor } = await import('./connect.js');
  const connect = await connectorFor({ address: { command: 'npx', args: ['secret\0'], env: {} } });
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const problem = new Promise((closed) => connect({ closed }));
  platform.mockRestore();
  expect(await problem).toMatch(/NUL.*line break/);
  expect(await problem).not.toContain('secret');
});
