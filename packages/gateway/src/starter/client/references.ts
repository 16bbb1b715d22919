import type { ServerEntry } from '@securetoolkit/guard';

/** `${...}`, as clients and the policy write what is filled in at the start. */
export const reference = /\$\{([^{}]+)\}/g;

/** The environment variable that a reference names, unless only a client can fill it in, as with `input:token`. */
export function variableIn(inner: string): { name: string; fallback: string | undefined } | undefined {
  const [, name, fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/.exec(inner) ?? [];
  return name === undefined ? undefined : { name, fallback };
}

/** The variables without which a server of the policy cannot start, and which this process lacks. */
export function unsetVariables({ command, args = [], url, env = {}, headers = {} }: ServerEntry): string[] {
  const names = [command, url, ...args, ...Object.values(env), ...Object.values(headers)]
    .flatMap((text = '') => [...text.matchAll(reference)])
    .flatMap(([, inner = '']) => variableIn(inner) ?? [])
    .filter(({ name, fallback }) => fallback === undefined && process.env[name] === undefined)
    .map(({ name }) => name);
  return [...new Set(names)];
}
