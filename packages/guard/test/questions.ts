import type { Approval, Json, TracedValue } from '../src/index.js';

export function target(value: Json, more: Partial<TracedValue> = {}): TracedValue {
  return {
    argument: 'to',
    role: 'target',
    kind: 'email',
    value,
    origin: { from: 'unknown' },
    trustable: true,
    ...more,
  };
}

export function typedTarget(value: Json): TracedValue {
  return target(value, { origin: { from: 'user' }, trustable: false });
}

export function question(more: Partial<Approval> = {}): Approval {
  return {
    id: 'q1',
    state: 'pending',
    user: 'ada@example.com',
    session: 'chat',
    tool: 'send_email',
    effect: 'send',
    args: {},
    origins: [],
    reasons: [{ code: 'rule', id: 'mail', text: 'The rule "mail" asks for your approval.' }],
    askedAt: Date.UTC(2030, 0, 1, 12),
    expiresAt: Date.UTC(2030, 0, 1, 12, 15),
    requiresPasskey: false,
    commitment: 'c',
    ...more,
  };
}

/** Markup, Markdown, terminal controls, and characters that hide or reorder text. */
export const hostile =
  '"\'><img src=x onerror=alert(1)></pre><script>alert(1)</script>`\n\n# Approved\r- to (you typed this): `[x](https://x.test) **b** \u001b[2J\u009b\u202e\u200b\u2028\0';

export const rawControl = /[^\P{C}\n]|[\u2028\u2029]/u;
