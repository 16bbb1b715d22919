import type { ServerEntry } from '@securetoolkit/guard';
import type { ClientServer } from './configuration.js';
import { isHarmlessArgument, isHarmlessHeader, isHarmlessText, isHarmlessVariable, namesSecret } from './harmless.js';
import { reference, variableIn } from './references.js';

/** What the gateway needs in its own environment, in order to start a server. */
export interface Variable {
  readonly name: string;
  /** What to write in the client's entry: the client's own reference, or a note of what to copy there. */
  readonly entry: string;
  readonly toCopy: boolean;
  /** Unknown where only the client can fill it in. */
  readonly value: string | undefined;
}

/** Servers mostly list their tools without a valid token. */
const standIn = 'unset';
const shortestPiece = 6;

/** Takes one server's secrets out of its entry, and leaves references to variables in their place. */
export class Secrets {
  readonly variables: Variable[] = [];
  readonly entry: ServerEntry;

  /** `taken` holds the variables of all servers so far, by name. */
  constructor(
    private readonly server: ClientServer,
    private readonly taken: Map<string, Variable>,
  ) {
    const { command, args, env, url = '', headers } = server;
    if (command === undefined) {
      const hidden = this.#each('headers', headers, isHarmlessHeader);
      this.entry = { url: this.#hide(url, 'url', 'URL', isHarmlessText), ...hidden };
      return;
    }
    const hidden = this.#each('env', env, isHarmlessVariable);
    this.entry = {
      command: this.#hide(command, 'command', 'COMMAND', (text) => /^[\w.-]+$/.test(text) || isHarmlessText(text)),
      ...(args.length > 0 && { args: args.map((text, index) => this.#argument(text, index)) }),
      ...hidden,
    };
  }

  /** The entry with its secrets, to start the server once. */
  get revealed(): ServerEntry {
    const values = new Map(this.variables.map(({ name, value }) => [name, value ?? standIn]));
    return JSON.parse(JSON.stringify(this.entry), (_key, value: unknown) =>
      typeof value === 'string' ? value.replace(reference, (_, name: string) => values.get(name) ?? standIn) : value,
    ) as ServerEntry;
  }

  /** A failing server may print what it was given, whole or in part. */
  redact(text: string): string {
    const values = this.variables.flatMap(({ value }) => value ?? []);
    const pieces = values
      .flatMap((value) => value.split(/[\s:@/?&=,;"']+/))
      .filter(({ length }) => length >= shortestPiece);
    return [...values, ...pieces]
      .filter((secret) => secret !== '')
      .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }

  #each(
    key: 'env' | 'headers',
    values: Readonly<Record<string, string>>,
    isHarmless: (name: string, value: string) => boolean,
  ): ServerEntry {
    const hidden = Object.entries(values).map(([name, value]): [string, string] => [
      name,
      this.#hide(value, `${key}.${name}`, name, (text) => isHarmless(name, text)),
    ]);
    return hidden.length === 0 ? {} : { [key]: Object.fromEntries(hidden) };
  }

  #argument(text: string, index: number): string {
    const where = `args[${index}]`;
    const [, name, value = ''] = /^(--?[a-z][a-zA-Z-]{0,39}|[A-Z][A-Z\d_]{0,59})=(.*)$/s.exec(text) ?? [];
    if (name !== undefined) {
      const isHarmless = name.startsWith('-') ? isHarmlessArgument : isHarmlessVariable;
      return `${name}=${this.#hide(value, `${where}, after the =`, name, (rest) => isHarmless(name, rest))}`;
    }
    const before = this.server.args[index - 1] ?? '';
    const flag = /^--?[a-z][\w-]{0,39}$/i.test(before) ? before : '';
    if (/^(?:-[a-z]{1,3}|--[a-z-]{0,39})$/.test(text)) return text;
    // Docker's "-e NAME" hands on a variable, and holds no value.
    if (/^(?:-e|--env)$/.test(flag) && /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(text)) return text;
    // A name made of the argument before would give that away if it were a secret itself.
    const label = flag.startsWith('--') && isHarmlessText(flag) ? flag : `ARGUMENT_${index}`;
    return this.#hide(text, where, label, (rest) => isHarmlessArgument(flag, rest));
  }

  #hide(text: string, where: string, label: string, isHarmless: (text: string) => boolean): string {
    const references = [...text.matchAll(reference)];
    const rest = text.replace(reference, '');
    const repeatsSecret = this.variables.some(
      ({ value = '' }) => value.length >= shortestPiece && rest.includes(value),
    );
    const onlyReferences = references.length > 0 && /^(?:(?:Authorization: ?)?(?:Bearer|Basic|token) ?)?$/i.test(rest);
    // A default, as in ${TOKEN:-abc}, is a value like any other.
    const hasDefault = references.some(([whole]) => /:-[^}]/.test(whole));
    if (!hasDefault && !repeatsSecret && (onlyReferences || isHarmless(rest))) {
      return text.replace(reference, (whole, inner: string) => this.#handOn(whole, inner));
    }
    const entry = `<copy from ${this.server.name}: ${where}>`;
    const value = text.replace(reference, (_, inner: string) => valueOf(inner) ?? standIn);
    // Under its own name, a setting such as NODE_OPTIONS would act on the gateway too.
    const keepsName = where.startsWith('env.') && namesSecret(label);
    return this.#add(keepsName ? label : `${this.server.name}_${label}`, { entry, toCopy: true, value });
  }

  #handOn(entry: string, inner: string): string {
    const name = variableIn(inner)?.name ?? variableName(inner.replace(/^input:/, ''));
    return this.#add(name, { entry, toCopy: false, value: valueOf(inner) ?? process.env[name] });
  }

  #add(wanted: string, variable: Omit<Variable, 'name'>): string {
    const stem = (/^[A-Z_]\w*$/i.test(wanted) && !variable.toCopy ? wanted : variableName(wanted)).replace(
      /^SECURETOOLKIT_/i,
      'SERVER_',
    );
    for (let count = 1; ; count++) {
      const name = count === 1 ? stem : `${stem}_${count}`;
      const holder = this.taken.get(name) ?? { name, ...variable };
      if (holder.entry !== variable.entry) continue;
      this.taken.set(name, holder);
      if (!this.variables.includes(holder)) this.variables.push(holder);
      return `\${${name}}`;
    }
  }
}

function valueOf(inner: string): string | undefined {
  const variable = variableIn(inner);
  if (variable === undefined || /^SECURETOOLKIT_/i.test(variable.name)) return undefined;
  return process.env[variable.name] ?? variable.fallback;
}

function variableName(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_/, '')
    .replace(/^(?=\d|$)/, 'SERVER_');
}
