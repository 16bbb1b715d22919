import { fail } from '@securetoolkit/foundation';
import { resolvedPath, type CanonicalRequest } from '@securetoolkit/requests';
import { parseEmail } from '../addresses/email.js';
import { contains, parsePath } from '../addresses/path.js';
import { parseOrigin } from '../addresses/url.js';
import type { Condition, Scalar } from './condition.js';
import { compileGlob, compilePattern } from './glob.js';
import { compileHosts } from './hosts.js';
import { compileRespellings } from './respellings.js';
import { doubt, no, truthOf, yes, type Truth } from './truth.js';

/** Tests a value that is present and is no list. Without a request, a path is taken as already resolved. */
export type ValueTest = (value: unknown, request: CanonicalRequest | undefined) => Truth;

type TextTest = (text: string, request: CanonicalRequest | undefined) => Truth;

export function compileValueTest(condition: Condition): ValueTest {
  const { equals, in: members, above, below, atLeast, atMost, glob, matches, within, host, domain } = condition;
  const tests: ValueTest[] = [];
  if (equals !== undefined) tests.push(oneOf([equals]));
  if (members !== undefined) tests.push(oneOf(members));
  if ((above ?? below ?? atLeast ?? atMost) !== undefined) tests.push(inRange(condition));
  if (glob !== undefined) tests.push(ofText(fitting([glob].flat())));
  if (matches !== undefined) tests.push(ofText(matching(matches)));
  if (within !== undefined) tests.push(ofText(inside([within].flat())));
  if (host !== undefined) tests.push(ofText(atHost([host].flat())));
  if (domain !== undefined) tests.push(ofText(atDomain([domain].flat())));
  return tests.reduce((left, right) => (value, request) => left(value, request) & right(value, request));
}

function oneOf(members: readonly Scalar[]): ValueTest {
  const [only] = members;
  const known = members.length === 1 ? undefined : new Set<unknown>(members);
  const types = [...new Set(members.map((member) => typeof member))];
  const isRespelling = compileRespellings(members);
  return (value) => {
    if (value === only || known?.has(value)) return yes;
    if (!types.includes(typeof value)) return doubt;
    return isRespelling && typeof value === 'string' && isRespelling(value) ? doubt : no;
  };
}

function inRange({
  above = -Infinity,
  below = Infinity,
  atLeast = -Infinity,
  atMost = Infinity,
}: Condition): ValueTest {
  return (value) => {
    if (typeof value !== 'number' || !Number.isFinite(value)) return doubt;
    return value > above && value < below && value >= atLeast && value <= atMost ? yes : no;
  };
}

function ofText(test: TextTest): ValueTest {
  return (value, request) => (typeof value === 'string' ? test(value, request) : doubt);
}

function fitting(globs: readonly string[]): TextTest {
  const tests = globs.map(compileGlob);
  return (text, request) => {
    const resolved = request && resolvedPath(request, text);
    return tests.reduce((truth, test) => (truth === yes ? yes : truth | test(text, resolved)), no);
  };
}

function matching(source: string): TextTest {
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
