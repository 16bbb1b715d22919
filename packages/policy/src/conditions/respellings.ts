import { parseEmail } from '../addresses/email.js';
import { parseUrl } from '../addresses/url.js';

/**
 * Tests whether a text may be another spelling of an email address or a URL among `members`, so that `Boss@example.com`
 * does not get past a rule against `boss@example.com`. There is no test if they hold neither.
 */
export function compileRespellings(members: readonly unknown[]): ((text: string) => boolean) | undefined {
  const emails = new Set<string | undefined>();
  const urls = new Set<string | undefined>();
  for (const member of members) {
    if (typeof member !== 'string') continue;
    const email = parseEmail(member);
    const url = member.includes('://') ? parseUrl(member) : undefined;
    if (email) emails.add(email.address);
    if (url) urls.add(url.href);
  }
  if (emails.size + urls.size === 0) return undefined;
  return (text) => {
    const email = emails.size > 0 ? parseEmail(text) : undefined;
    if (email) return emails.has(email.address);
    const url = urls.size > 0 ? parseUrl(text) : undefined;
    if (url) return urls.has(url.href);
    return (emails.size > 0 && text.includes('@')) || (urls.size > 0 && /[./]/.test(text));
  };
}
