import assert from 'node:assert/strict';
import { evaluatePolicy, validatePolicySnapshot, type Rule } from '@securetoolkit/policy';
import {
  referenceTool,
  validateCanonicalRequest,
  validateRegistrySnapshot,
  validateToolDefinition,
} from '@securetoolkit/requests';
import { buildInput } from '../../../packages/evaluation-input/test/inputs.js';
import { casl, cedar } from '../peers/engines.js';
import type { Result } from '../result.js';
import { interleave, pick } from '../rounds.js';
import { callsOf, rulesPerTool, toolsOf, type Arguments, type PlainTool } from '../workload.js';

export async function* measure(): AsyncGenerator<Result> {
  for (const ruleCount of [10, 100, 1000, 10_000]) {
    const tools = toolsOf(ruleCount / rulesPerTool);
    const snapshot = validatePolicySnapshot({ version: 1, id: 'policy', rules: tools.flatMap(protocolRules) });
    const registry = validateRegistrySnapshot({
      id: 'tools',
      tools: tools.map(({ name, inputSchema }) =>
        validateToolDefinition({ name, inputSchema, capabilities: ['send'] }),
      ),
    });
    const written = callsOf(tools, 4096);
    // Each engine gets its request ready made.
    const calls = written.map(({ tool, args }) => ({ tool, args: JSON.parse(args) as Arguments }));
    const inputs = written.map(({ tool, args: argumentsText }) => {
      const claim = { version: 1, tool: referenceTool(registry, tool), assessmentId: 'call', argumentsText } as const;
      return buildInput({ request: validateCanonicalRequest(claim) });
    });

    const [cedarAllows, caslAllows] = [cedar(tools), casl(tools)];
    const engines = {
      ours: (index: number) => evaluatePolicy(snapshot, pick(inputs, index)).outcome === 'allow',
      cedar: (index: number) => cedarAllows(pick(calls, index).tool, pick(calls, index).args),
      casl: (index: number) => caslAllows(pick(calls, index).tool, pick(calls, index).args),
    };
    const [decisions, ...others] = Object.values(engines).map((engine) => calls.map((_, index) => engine(index)));
    for (const other of others) assert.deepEqual(other, decisions, 'A peer decided otherwise.');

    const cost = await interleave(engines);
    const work = `Policy decision, ${ruleCount.toLocaleString('en')} rules`;
    const row = { kind: 'comparison', work, unit: 'µs', ours: cost.ours } as const;
    yield { ...row, peer: 'Cedar', theirs: cost.cedar, required: 30 };
    yield { ...row, peer: 'CASL', theirs: cost.casl, required: 1 / 1.5, goal: 1 };
  }
}

function protocolRules({ name, rules }: PlainTool): Rule[] {
  return rules.map(({ id, effect, when }) => ({
    id: id.replace('_', '-'),
    effect,
    tools: [name],
    when: Object.entries(when).map(([argument, is]) => ({ argument, is })),
  }));
}
