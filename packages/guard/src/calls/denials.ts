import type { Denied, Reason, ReasonCode } from './call.js';

const tellUser = 'Do not try to get around this. Carry on without it, or tell the user what you could not do.';
const askAgain = 'If it is still needed, make the call again and the user will be asked.';

/** The denials that no rule words: what the operator reads, and what the model could do instead. */
const wording = {
  'unknown-tool': [
    'The policy does not list this tool, or it is not available',
    'Use one of the tools that you were offered.',
  ],
  'invalid-arguments': ['The arguments do not fit the tool', 'Correct them and call the tool again.'],
  'outside-intent': ['This session was not opened for this tool, effect or resource', tellUser],
  'protected-path': ["An argument names the guard's own files, or a folder that holds them", tellUser],
  cancelled: ['The call was cancelled before it ran', 'Nothing was done.'],
  'too-many-questions': [
    'This call needs approval, and the user has too many open questions to be asked another',
    'It has not run. Stop making such calls, and tell the user to answer those that are open.',
  ],
  'unknown-approval': ['This session has no such approval', askAgain],
  rejected: ['The user rejected this call', 'Do not repeat it. Ask the user what they want instead.'],
  withdrawn: ['The user withdrew this call', 'Do not repeat it. Ask the user what they want instead.'],
  expired: ['The approval has expired', askAgain],
  voided: ['The approval is void', askAgain],
  spent: ['The approval has been used', 'The call has already run once. Do not repeat it.'],
} as const satisfies Partial<Record<ReasonCode, readonly [string, string]>>;

export type FixedDenial = keyof typeof wording;

export function sentenceOf(code: FixedDenial, detail?: string): string {
  return wording[code][0] + (detail === undefined ? '.' : `: ${detail}.`);
}

/** `detail` reaches the model too, so it holds no value of the policy's. */
export function denial(code: FixedDenial, detail?: string): Denied {
  const text = sentenceOf(code, detail);
  return { status: 'denied', reasons: [{ code, id: code, text }], message: `${text} ${wording[code][1]}` };
}

export function denialBy(reasons: readonly Reason[], advice: string): Denied {
  return { status: 'denied', reasons, message: `${advice} ${tellUser}` };
}
