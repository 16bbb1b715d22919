import { checkPolicy, type Rule, type ToolPolicy } from '@securetoolkit/guard';
import type { ToolDefinition } from '../servers/listing.js';
import { argumentsOf, fieldsOf, guess, takesUrl, type Guess } from './guess.js';
import { fetching } from './presets/fetch.js';
import { filesystem } from './presets/filesystem.js';
import { github } from './presets/github.js';
import { memory } from './presets/memory.js';
import { playwright } from './presets/playwright.js';
import { destructive, words, type NotedRule, type Preset, type Setting } from './presets/preset.js';

export interface ClassifiedTool {
  readonly name: string;
  readonly policy: ToolPolicy;
  /** Why it was guessed to be so. A preset's tools have none. */
  readonly why?: string;
}

export interface Classification {
  readonly preset: Preset | undefined;
  readonly tools: readonly ClassifiedTool[];
  /** The preset's rules, each for those of its tools that the server has. */
  readonly rules: readonly NotedRule[];
  /** Why each of the remaining tools cannot be used. */
  readonly unusable: readonly string[];
}

const presets = [filesystem, github, playwright, memory, fetching];
/** One familiar name, such as `read_file`, says little about a server. */
const leastFamiliar = 3;

/** Says what each of a server's tools is. The result passes `checkPolicy` against those tools. */
export function classify(tools: readonly ToolDefinition[], setting: Setting, prefix: string): Classification {
  const { preset, known } = presets
    .map((presetFor) => presetFor(setting))
    .map((candidate) => ({ preset: candidate, known: fittingTools(candidate, tools) }))
    .find((match) => match.known.size >= Math.min(leastFamiliar, match.preset.tools.size)) ?? {
    known: new Map<string, ToolPolicy>(),
  };

  const classified: ClassifiedTool[] = [];
  const unusable: string[] = [];
  for (const tool of tools) {
    const { name } = tool;
    const problem = problemOf({ ...tool, name: prefix + name }, destructive);
    const policy = known.get(name);
    if (problem !== undefined) unusable.push(problem);
    else classified.push({ name, ...(policy ? { policy } : workableGuess(tool)) });
  }
  return {
    preset,
    tools: classified,
    rules: rulesFor(
      preset,
      tools.filter(({ name }) => known.has(name)),
    ),
    unusable,
  };
}

/** A guessed target may turn out to be no text. Without targets, the tool asks every time. */
function workableGuess(tool: ToolDefinition): Guess {
  const { policy, why } = guess(tool);
  return { policy: problemOf(tool, policy) ? narrowed(policy, {}) : policy, why };
}

function fittingTools(preset: Preset, tools: readonly ToolDefinition[]): Map<string, ToolPolicy> {
  const fitting = new Map<string, ToolPolicy>();
  for (const tool of tools) {
    const known = preset.tools.get(tool.name);
    if (known === undefined || !fits(tool, known.signature, known.policy)) continue;
    const policy = narrowed(known.policy, argumentsOf(tool));
    const rules = rulesFor(preset, [tool]).map(({ rule }) => rule);
    if (!problemOf(tool, policy, rules)) fitting.set(tool.name, policy);
  }
  return fitting;
}

function fits(tool: ToolDefinition, signature: string, { effect }: ToolPolicy): boolean {
  const declared = Object.keys(argumentsOf(tool));
  const expected = words(signature);
  if (effect === 'read' && (takesUrl(tool) || fieldsOf(tool.annotations).readOnlyHint === false)) return false;
  return (
    expected.every((name) => /[?.]$/.test(name) || declared.includes(name)) &&
    (expected.includes('...') || declared.every((name) => expected.includes(name) || expected.includes(`${name}?`)))
  );
}

/** Versions of one server differ in their optional arguments. */
function narrowed({ targets = {}, content = [], ask, ...rest }: ToolPolicy, declared: object): ToolPolicy {
  const ownTargets = Object.entries(targets).filter(([name]) => Object.hasOwn(declared, name));
  const ownContent = content.filter((name) => Object.hasOwn(declared, name));
  return {
    ...rest,
    ...(ownTargets.length > 0 && { targets: Object.fromEntries(ownTargets) }),
    ...(ownContent.length > 0 && { content: ownContent }),
    ...(ask && { ask }),
  };
}

function rulesFor(preset: Preset | undefined, tools: readonly ToolDefinition[]): NotedRule[] {
  return (preset?.rules ?? []).flatMap(({ note, rule }) => {
    const verb = rule.deny === undefined ? 'confirm' : 'deny';
    const tested = Object.keys({ ...rule.when, ...rule.unless });
    const names = tools
      .filter(
        (tool) =>
          [rule[verb]].flat().includes(tool.name) && tested.every((name) => Object.hasOwn(argumentsOf(tool), name)),
      )
      .map(({ name }) => name);
    return names.length === 0 ? [] : [{ note, rule: { ...rule, [verb]: names } }];
  });
}

function problemOf(tool: ToolDefinition, policy: ToolPolicy, rules: readonly Rule[] = []): string | undefined {
  return checkPolicy({ version: 1, tools: { [tool.name]: policy }, rules }, [tool]).errors[0]?.message;
}
