import type { Reason } from '../calls/call.js';
import type { Origins, TracedValue } from './origin.js';
import type { FlowRuleId } from './rules.js';

interface Wording {
  readonly role?: TracedValue['role'];
  readonly text: (names: string, count: number) => string;
}

const maxNames = 8;
const nobody = 'you did not name it, and no trusted tool or policy entry speaks for it';

const wordings: Readonly<Record<FlowRuleId, Wording>> = {
  'flow-target': {
    role: 'target',
    text(names, count) {
      if (count === 0) return 'The call names no target that could show that you meant it.';
      if (count === 1) return `The target in ${names} may come from untrusted content: ${nobody}.`;
      return `${count} targets in ${names} may come from untrusted content: for each, ${nobody}.`;
    },
  },
  'flow-argument': {
    role: 'unlisted',
    text: (names) => `Untrusted content may have set ${names}, which the policy lists as neither target nor content.`,
  },
  'flow-link': {
    role: 'link',
    text: (names, count) =>
      count === 1
        ? `A link in ${names} may come from untrusted content: ${nobody}.`
        : `${count} links in ${names} may come from untrusted content: for each, ${nobody}.`,
  },
  'flow-private': {
    text: () => 'The agent has read private data, and untrusted content may have told it to send that out.',
  },
  'flow-destructive': { text: () => 'This cannot be undone, and untrusted content may have asked for it.' },
};

/** Words one of the rules of `flowRules`. It names the arguments in doubt, and never their values. */
export function flowReason(id: string, origins: Origins): Reason {
  const { role, text } = wordings[id as FlowRuleId];
  const doubted = origins.values.filter((value) => value.role === role && value.origin.from === 'unknown');
  // The model may have invented an unlisted argument's name, and a reason must not become its mouthpiece.
  const names = [...new Set(doubted.map(({ argument }) => argument))]
    .filter((name) => role !== 'unlisted' || /^[\w.-]{1,64}$/.test(name))
    .slice(0, maxNames);
  const listed = names.map((name) => `"${name}"`).join(', ') || 'an argument';
  return { code: 'flow', id, text: text(listed, doubted.length), ...(names.length > 0 && { arguments: names }) };
}
