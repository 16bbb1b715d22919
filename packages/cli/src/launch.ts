import { fileURLToPath } from 'node:url';
import type { Launch } from '@securetoolkit/gateway';

const script = fileURLToPath(new URL('../bin/securetoolkit.js', import.meta.url));

/** How to start this very gateway from any folder and with any environment, given absolute paths. */
export function gatewayLaunch(policy: string, state: string): Launch {
  return { command: process.execPath, args: [script, 'proxy', '--policy', policy, '--state', state] };
}
