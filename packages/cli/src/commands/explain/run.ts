import { resolve } from 'node:path';
import { createGuard, describeProblem, InputError, memoryStore, messageOf, visible } from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';
import { defaultStateFolder } from '@securetoolkit/store-sqlite';
import { offeredTools } from '../../offered-tools.js';
import { localPerson } from '../../opening.js';
import type { PolicyOptions, ToolSourceOptions } from '../../options.js';
import { warn } from '../../terminal.js';
import { jsonLine } from '../audit/table.js';
import { explanationLines } from './report.js';

export interface ExplainOptions extends PolicyOptions, ToolSourceOptions {
  readonly private?: boolean;
  readonly said?: string;
  readonly user?: string;
  readonly tenant?: string;
  readonly state?: string;
  readonly json?: boolean;
}

export async function explain(
  tool: string,
  args: string,
  command: readonly string[],
  options: ExplainOptions,
): Promise<void> {
  const { state = defaultStateFolder(), user = localPerson().user, tenant, said } = options;
  requireJson(args);
  const policy = await loadPolicy(options.policy);
  const { tools, unknown, gaps, failures } = await offeredTools(policy, command, options);
  if (failures.length > 0) throw new InputError(failures.join('\n'));
  if (unknown.includes(tool)) warn(visible(`${gaps.join(' ')} So the tool is taken to accept any arguments.`));

  // A store in memory that claims the state folder as its own, so that the guard protects the folder and never opens it.
  const store = memoryStore({ paths: [resolve(state)] });
  const guard = await createGuard({ policy, tools, store, toolsMayChange: true });
  try {
    for (const problem of guard.warnings) if (problem.path[1] === tool) warn(describeProblem(problem));
    const session = await guard.session({ id: 'explain', user, tenant });
    if (said !== undefined) await session.userSaid(said);
    if (options.private) await session.modelRead('private', { private: true });
    // As text, so that the guard sees a repeated key as it would on the wire.
    const explanation = await session.explain({ tool, args });
    console.log(
      options.json ? jsonLine({ tool, ...explanation }) : explanationLines(policy, tool, explanation).join('\n'),
    );
  } finally {
    await guard.close();
  }
}

function requireJson(args: string): void {
  try {
    JSON.parse(args);
  } catch (error) {
    throw new InputError(
      `The arguments are not JSON: ${messageOf(error)}\nIn a shell, put them in single quotes: '{"path": "notes.md"}'`,
    );
  }
}
