import { fail } from '@securetoolkit/foundation';
import { resolvedPath, type CanonicalRequest } from '@securetoolkit/requests';
import { parseEmail } from '../addresses/email.js';
import { contains, parsePath } from '../addresses/path.js';
import { parseOrigin } from '../addresses/url.js';
import type { Condition } from './condition.js';
import { compileGlobs, compilePattern } from './glob.js';
import { compileHosts } from './hosts.js';
import { followingLinks } from './path-test.js';
import { doubt, no, truthOf, type Truth } from './truth.js';

/** Without a request, a path is taken as already resolved. */
export type TextTest = (text: string, request: CanonicalRequest | undefined) => Truth;

/** Joins the tests of a condition that only text can meet, if it has any. */
export function compileTextTest({ glob, matches, within, host, domain, as }: Condition): TextTest | undefined {
  const tests: TextTest[] = [];
  if (glob !== undefined) tests.push(followingLinks(compileGlobs([glob].flat(), as !== undefined), as));
  if (matches !== undefined) tests.push(as ? followingLinks(matching(matches), as) : matching(matches));
  if (within !== undefined) tests.push(inside([within].flat()));
  if (host !== undefined) tests.push(atHost([host].flat()));
  if (domain !== undefined) tests.push(atDomain([domain].flat()));
  if (tests.length === 0) return undefined;
  return tests.reduce((left, right) => (text, request) => left(text, request) & right(text, request));
}

function matching(source: string): (text: string) => Truth {
  const pattern = compilePattern(source);
  return (text) => truthOf(pattern.test(text));
}

function inside(names: readonly string[]): TextTest {
  const folders = names.map((name) => parsePath(name) ?? fail('invalidOperand', 'condition'));
  return (text, request) => {
    // Only the host can see symbolic links, so a path that it did not resolve could lead anywhere.
    const path = parsePath((request ? resolvedPath(request, text) : text) ?? '');
    return path ? folders.reduce((truth, folder) => truth | truthOf(contains(folder, path)), no) : doubt;
  };
}

function atHost(names: readonly string[]): TextTest {
  const isNamed = compileHosts(names, 'withPorts');
  return (text) => {
    const origin = parseOrigin(text);
    return truthOf(origin && isNamed(origin.host, origin.port));
  };
}

function atDomain(names: readonly string[]): TextTest {
  const isNamed = compileHosts(names, 'withoutPorts');
  return (text) => {
    const email = parseEmail(text);
    return truthOf(email && isNamed(email.domain));
  };
}
