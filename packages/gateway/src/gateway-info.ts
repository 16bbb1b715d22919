import { createRequire } from 'node:module';
import type { Implementation } from '@modelcontextprotocol/server';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

export const gatewayInfo: Implementation = { name: 'securetoolkit', title: 'SecureToolKit', version };
