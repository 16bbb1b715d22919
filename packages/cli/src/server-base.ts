import { dirname, resolve } from 'node:path';
import type { Policy, Tool } from '@securetoolkit/guard';

/**
 * Gives tools from a file the `base` that the gateway would. A file does not say whose each tool is, so it goes to the
 * servers with the longest prefix that fits, and has a base only if they agree.
 */
export function withServerBase(tools: readonly Tool[], { servers = {}, source }: Policy): Tool[] {
  return tools.map((tool) => {
    const fitting = Object.values(servers).filter(({ prefix = '' }) => tool.name.startsWith(prefix));
    const longest = Math.max(...fitting.map(({ prefix = '' }) => prefix.length));
    const bases = new Set(fitting.filter(({ prefix = '' }) => prefix.length === longest).map(({ base }) => base));
    const [base] = bases;
    return bases.size === 1 && base !== undefined && source
      ? { ...tool, base: resolve(dirname(source.file), base) }
      : tool;
  });
}
