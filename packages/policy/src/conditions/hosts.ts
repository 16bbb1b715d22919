import { fail } from '@securetoolkit/foundation';
import { parseHost } from '../addresses/host.js';

/** Tests a host against names such as `example.com`, `*.example.com` (below it, at any depth) and `localhost:3000`. */
export function compileHosts(
  names: readonly string[],
  ports: 'withPorts' | 'withoutPorts',
): (host: string, port?: number) => boolean {
  const known = new Set<string>();
  for (const name of names) {
    const [, wildcard = '', written = '', port] = /^(\*\.)?(.*?)(?::(\d{1,5}))?$/s.exec(name) ?? [];
    const host = parseHost(written);
    if (host === undefined || (port !== undefined && ports === 'withoutPorts')) fail('invalidOperand', 'condition');
    known.add(wildcard.slice(1) + host + (port === undefined ? '' : `:${Number(port)}`));
  }
  const has = (name: string, port?: number): boolean =>
    known.has(name) || (port !== undefined && known.has(`${name}:${port}`));
  return (host, port) => {
    if (has(host, port)) return true;
    for (let dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1))
      if (has(host.slice(dot), port)) return true;
    return false;
  };
}
