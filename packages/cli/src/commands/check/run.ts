import {
  checkPolicy,
  describeProblem,
  InputError,
  PolicyError,
  visible,
  type Policy,
  type PolicyProblem,
  type PolicyReport,
} from '@securetoolkit/guard';
import { loadUncheckedPolicy } from '@securetoolkit/policy-file';
import { printError } from '../../messages.js';
import { offeredTools } from '../../offered-tools.js';
import type { PolicyOptions, ToolSourceOptions } from '../../options.js';
import { colours, warn } from '../../terminal.js';
import { jsonLine } from '../audit/table.js';
import { counted } from '../replay/report.js';

export interface CheckOptions extends PolicyOptions, ToolSourceOptions {
  readonly json?: boolean;
}

interface Findings extends PolicyReport {
  /** What kept the check from being complete. */
  readonly unchecked: readonly string[];
  readonly failures: readonly string[];
  /** Tools that are offered, but denied and hidden since the policy does not list them. */
  readonly unlisted: readonly string[];
  readonly summary: string;
}

const nothing = { errors: [], warnings: [], unchecked: [], failures: [], unlisted: [], summary: '' };
const mostNames = 10;

export async function check(command: readonly string[], options: CheckOptions): Promise<void> {
  // Otherwise "check other.yaml" would try to run that file.
  if (/\.ya?ml$/i.test(command[0] ?? '')) throw new InputError('Name a policy file with --policy.');
  const findings = await examine(command, options).catch((error: unknown): Findings => {
    if (error instanceof PolicyError) return { ...nothing, errors: error.problems };
    throw error;
  });
  const { errors, warnings, unchecked, failures, unlisted } = findings;
  if (errors.length + failures.length > 0) process.exitCode = errors.length > 0 ? 1 : 2;
  failures.forEach(printError);
  if (options.json) {
    const ok = errors.length + failures.length === 0;
    console.log(
      jsonLine({
        ok,
        errors: errors.map(plain),
        warnings: warnings.map(plain),
        unchecked: [...failures, ...unchecked],
        unlisted,
      }),
    );
  } else {
    print(visible(options.policy), findings);
  }
}

async function examine(command: readonly string[], options: CheckOptions): Promise<Findings> {
  const loaded = await loadUncheckedPolicy(options.policy);
  const alone = checkPolicy(loaded);
  const isSound = (key: string): boolean => !alone.errors.some(({ path }) => path[0] === key);
  const { servers, base, source, tools, rules } = loaded as Policy;
  const listed = Object(tools) as Policy['tools'];
  const canStart = isSound('servers') && isSound('base');
  if (!canStart && options.tools === undefined) {
    return { ...nothing, ...alone, unchecked: ['No server was started, so nothing was checked against the tools.'] };
  }

  const usable = { version: 1, tools: listed, rules: [], source, ...(canStart && { servers, base }) } as Policy;
  const { tools: offered, unknown, gaps, failures } = await offeredTools(usable, command, options);
  const report = checkPolicy(loaded, offered);
  return {
    ...report,
    unchecked:
      unknown.length === 0
        ? gaps
        : [...gaps, `The names and arguments of ${counted(unknown.length, 'tool')} were not checked.`],
    failures,
    unlisted: offered.map(({ name }) => name).filter((name) => !Object.hasOwn(listed, name)),
    summary:
      report.errors.length > 0
        ? ''
        : `${counted(Object.keys(listed).length, 'tool')} and ${counted(rules.length, 'rule')}`,
  };
}

function print(file: string, { errors, warnings, unchecked, failures, unlisted, summary }: Findings): void {
  for (const problem of errors) console.error(describeProblem(problem));
  for (const problem of warnings) warn(describeProblem(problem));
  for (const gap of unchecked) warn(visible(gap));
  if (errors.length > 0) {
    console.log(colours.red(`${file} has ${counted(errors.length, 'error')}.`));
    return;
  }
  if (unlisted.length > 0) {
    const names = unlisted.slice(0, mostNames).map((name) => visible(name.slice(0, 128)));
    const more = unlisted.length > mostNames ? ` and ${unlisted.length - mostNames} more` : '';
    console.log(`Not listed, so denied and hidden: ${names.join(', ')}${more}.`);
  }
  const partly = unchecked.length + failures.length > 0;
  console.log(
    partly
      ? `${file} has no errors, as far as it could be checked: ${summary}.`
      : `${colours.green(`${file} has no errors:`)} ${summary}.`,
  );
}

function plain({ place, path, message }: PolicyProblem): object {
  return { ...place, path, message };
}
