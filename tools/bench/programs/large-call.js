// Makes one call, and prints its outcome and how many bytes the process grew by at its peak, the call's text included.
// Usage: node large-call.js SETTINGS.json ARGUMENTS.json
import { readFileSync } from 'node:fs';
import { argv, memoryUsage, resourceUsage, stdout } from 'node:process';
import { createGuard, memoryStore } from '@securetoolkit/guard';

const { policy, tools, firstCall } = JSON.parse(readFileSync(argv[2], 'utf8'));
const guard = await createGuard({ policy, tools, store: memoryStore() });
const session = await guard.session({ id: 'chat', user: 'ada' });
await session.call(firstCall, () => null);

const before = memoryUsage.rss();
const { status } = await session.call({ tool: firstCall.tool, args: readFileSync(argv[3], 'utf8') }, () => null);
stdout.write(JSON.stringify({ status, bytes: resourceUsage().maxRSS * 1024 - before }));
