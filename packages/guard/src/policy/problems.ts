import { distance } from 'fastest-levenshtein';
import { InputError } from '../errors.js';
import { visible } from '../presentation/index.js';
import type { PolicyProblem } from './compiled.js';
import type { PolicySource } from './policy.js';

export type Path = PolicyProblem['path'];

const maxQuoted = 80;
const maxListed = 12;
const maxDescribed = 200;
const maxGathered = 1000;

/** A policy that cannot be used. Its message has a line for each problem. */
export class PolicyError extends InputError {
  override readonly name = 'PolicyError';
  readonly problems: readonly PolicyProblem[];

  constructor(problems: readonly PolicyProblem[]) {
    const lines = problems.slice(0, maxDescribed).map(describeProblem);
    if (problems.length > maxDescribed) lines.push(`And ${problems.length - maxDescribed} more.`);
    super(lines.join('\n'));
    this.problems = problems;
  }
}

/** `file:line:column: message`, or `rules[2].when: message` for a policy that has no file. */
export function describeProblem({ message, path, place }: PolicyProblem): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
  return `${visible(place ? `${place.file}:${place.line}:${place.column}` : `policy${steps}`)}: ${message}`;
}

/** Gathers what is wrong with a policy, so that its author hears it all at once. */
export class Problems {
  #errors = new Map<string, PolicyProblem>();
  #faulty = new Set<string>();
  #warnings = new Map<string, PolicyProblem>();

  constructor(readonly source: PolicySource | undefined) {}

  copy(): Problems {
    const copy = new Problems(this.source);
    copy.#errors = new Map(this.#errors);
    copy.#faulty = new Set(this.#faulty);
    copy.#warnings = new Map(this.#warnings);
    return copy;
  }

  error(path: Path, message: string, part: 'key' | 'value' = 'value'): void {
    if (this.isFull) return;
    this.#faulty.add(path.join());
    this.#errors.set(path.join() + message, { message, path, place: this.source?.locate(path, part) });
  }

  /** Whether further errors are dropped, so that looking for them is wasted. */
  get isFull(): boolean {
    return this.#errors.size >= maxGathered;
  }

  /** Whether this very place has an error already, of which another would only be an echo. */
  isFaulty(path: Path): boolean {
    return this.#faulty.size > 0 && this.#faulty.has(path.join());
  }

  warn(path: Path, message: string): void {
    if (this.#warnings.size >= maxGathered) return;
    this.#warnings.set(path.join() + message, { message, path, place: this.source?.locate(path) });
  }

  get errors(): PolicyProblem[] {
    return inFileOrder(this.#errors);
  }

  get warnings(): PolicyProblem[] {
    return inFileOrder(this.#warnings);
  }
}

function inFileOrder(problems: ReadonlyMap<string, PolicyProblem>): PolicyProblem[] {
  return [...problems.values()].sort(({ place: a }, { place: b }) =>
    a && b ? a.line - b.line || a.column - b.column : 0,
  );
}

export function quote(text: string): string {
  return `"${visible(text.length > maxQuoted ? `${text.slice(0, maxQuoted)}...` : text)}"`;
}

/** The nearest name, if it is near enough to be what was meant. */
export function nearest(
  written: string,
  names: Iterable<string>,
  tolerance = Math.max(2, written.length / 3),
): string | undefined {
  const typed = written.slice(0, 2 * maxQuoted).toLowerCase();
  let best: string | undefined;
  let least = Infinity;
  for (const name of names) {
    const gap = distance(typed, name.toLowerCase());
    if (gap < least) [best, least] = [name, gap];
  }
  return least <= tolerance ? best : undefined;
}

/** A sentence to follow an unknown name: the near miss, or else the choices, or the nearest of too many to list. */
export function suggest(written: string, names: readonly string[]): string {
  const meant = nearest(written, names, names.length > maxListed ? Infinity : undefined);
  if (meant !== undefined) return ` Did you mean ${quote(meant)}?`;
  return names.length === 0 ? '' : ` Choose from ${names.map(quote).join(', ')}.`;
}
