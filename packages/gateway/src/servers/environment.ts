import { InputError } from '@securetoolkit/guard';

/** Enough for a program to find its runtime, its home and a place for scratch files. */
const inherited =
  process.platform === 'win32'
    ? [
        'APPDATA',
        'COMSPEC',
        'HOMEDRIVE',
        'HOMEPATH',
        'LOCALAPPDATA',
        'PATH',
        'PATHEXT',
        'PROCESSOR_ARCHITECTURE',
      ].concat([
        'PROGRAMDATA',
        'PROGRAMFILES',
        'SYSTEMDRIVE',
        'SYSTEMROOT',
        'TEMP',
        'USERNAME',
        'USERPROFILE',
        'WINDIR',
      ])
    : ['HOME', 'LANG', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'TMPDIR', 'USER'];

/** With any of these a server could approve its own calls. */
const ownSecret = /^SECURETOOLKIT_(?:KEY|STORE|TOKEN)$/i;

export function childEnvironment(own: Readonly<Record<string, string>>): Record<string, string> {
  const entries = [...inherited.map((name) => [name, process.env[name]] as const), ...Object.entries(own)];
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => entry[1] !== undefined && !ownSecret.test(entry[0])),
  );
}

/** Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}`. `where` begins the message of any error. */
export function expand(text: string, where: string): string {
  return text.replace(/\$\{(?:env:)?([^{}]*?)(?::-([^{}]*))?\}/g, (_match, name: string, fallback?: string) => {
    if (ownSecret.test(name)) throw new InputError(`${where} names ${name}, which is never given to a server.`);
    const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    if (fallback !== undefined) return value === undefined || value === '' ? fallback : value;
    if (value === undefined) throw new InputError(`${where} needs the environment variable ${name}, which is not set.`);
    return value;
  });
}
