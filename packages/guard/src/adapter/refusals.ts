import type { ApprovalError } from '../approvals/approval.js';

export const neverAsked = 'This call did not run: it came with an approval that was never asked for.';
export const askAgain =
  "This call did not run: it needs the user's approval. Make exactly the same call again to ask them.";
export const changedCall = 'This call did not run: another one was approved.';

export function notTaken(code: ApprovalError['code']): string {
  switch (code) {
    case 'rejected':
    case 'withdrawn':
      return 'This call did not run: the user rejected it. Do not try it again unless they ask.';
    case 'passkey-required':
      return 'This call did not run: the user must approve it with a passkey, on the approval page.';
    case 'expired':
    case 'unknown':
      return 'This call did not run: its question has expired. Make the call again to ask anew.';
    default:
      return 'This call did not run: its approval does not count. Make the call again to ask anew.';
  }
}
