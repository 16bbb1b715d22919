import { expect, it } from 'vitest';
import { inputOf, snapshotOf } from '../../test/deciding.js';
import { explainPolicy, type Condition } from '../index.js';

function resultOf(is: Condition, path: string, resolved?: string) {
  const snapshot = snapshotOf({ effect: 'allow', when: [{ argument: 'path', is }] });
  return explainPolicy(snapshot, inputOf({ path }, { paths: [[path, resolved ?? null]] }))[0]?.clauses[0]?.result;
}

// Each row gives the results without `as`, as a path, and as a path or text.
const readings = (is: Condition) => [is, { ...is, as: 'path' }, { ...is, as: 'pathOrText' }] as Condition[];

it.each(['a.md', 'my docs/a.md', 'http://example.com/a', 'HTTPS://example.com/a', 'a'.repeat(4096)])(
  'reads what the host did not resolve as text, unless it must be a path (%#)',
  (path) => {
    expect(readings({ glob: '**' }).map((is) => resultOf(is, path))).toEqual(['yes', 'doubt', 'yes']);
    expect(readings({ matches: 'z' }).map((is) => resultOf(is, path))).toEqual(['no', 'doubt', 'no']);
  },
);

it.each([
  ...['/a', '~/a', ' a', 'a ', '"a', "a'", 'C:/a', 'a\\b', 'file:///a', 'a'.repeat(4097)],
  ...['https://example.com/a/../b', '/https://example.com'],
])('doubts an unresolved text that a tool may take for a path (%#)', (path) => {
  expect(readings({ matches: 'z' }).map((is) => resultOf(is, path))).toEqual(['no', 'doubt', 'doubt']);
});

it.each([
  ['/srv/*', 'link', '/srv/a', ['yes', 'yes', 'yes']],
  ['/srv/*', '/srv/link', '/etc/a', ['doubt', 'doubt', 'doubt']],
  ['/srv/*', '/etc/a', '/etc/a', ['no', 'no', 'no']],
  ['/srv/*', 'a', '/etc/a', ['no', 'no', 'no']],
  ['docs/*', 'docs/a', '/home/docs/a', ['yes', 'doubt', 'yes']],
  ['docs/*', 'docs/link', '/etc/a', ['doubt', 'doubt', 'doubt']],
  ['docs/*', 'docs/a', '/home/mydocs/a', ['doubt', 'doubt', 'doubt']],
  ['./docs/*', './docs/a', '/home/docs/a', ['yes', 'doubt', 'yes']],
  ['docs./*', 'docs./a', '/home/docsa', ['doubt', 'doubt', 'doubt']],
  ['~/*', '~/a', '/home/~/a', ['doubt', 'doubt', 'doubt']],
  ['.env', 'link', '/app/.env', ['no', 'doubt', 'doubt']],
  ['app/.env', 'link', '/srv/app/.env', ['no', 'no', 'no']],
])('%s, of %s that leads to %s', (glob, path, resolved, results) => {
  expect(readings({ glob }).map((is) => resultOf(is, path, resolved))).toEqual(results);
});
