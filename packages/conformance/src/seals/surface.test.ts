import { describe, expect, test } from 'vitest';
import { readReports } from './api-report.js';
import { Surface } from './surface.js';
import { breachesOf } from './validators.js';

const reports = readReports();

function adding(name: string, code: string): Surface {
  return new Surface({ ...reports, [name]: reports[name].replace('```ts\n', `\`\`\`ts\n${code}\n`) });
}

test('in every published package, only the listed validators yield a sealed type', () => {
  expect(breachesOf(new Surface(reports))).toEqual([]);
});

describe('the check fails on', () => {
  test.each([
    ['a function', 'export function leak(claim: unknown): Authorization;'],
    ['an overload', 'export function leak(): void; export function leak(skip: true): Authorization;'],
    ['a constant', 'export const leak: Authorization;'],
    ['a constant that is a function', 'export const leak: (claim: unknown) => Authorization | undefined;'],
    ['a promise of a list', 'export function leak(): Promise<readonly Authorization[]>;'],
    ['an alias', 'type Pass = Authorization; export function leak(): Pass;'],
    ['a subtype', 'interface Pass extends Authorization {} export function leak(): Pass;'],
    ['a field of a result', 'interface Box { held: Authorization; next: Box } export function leak(): Box;'],
    ['a method', 'export class leak { static make(): Authorization; }'],
    ['a callback', 'export function leak(use: (value: Authorization) => void): void;'],
    ['the type of a validator', 'export const leak: typeof issueAuthorization;'],
    ['a renamed export', 'function leak_2(): Authorization; export { leak_2 as leak }'],
  ])('%s', (_, code) => {
    expect(breachesOf(adding('authorization', code))).toEqual(['authorization.leak yields Authorization']);
  });

  test("a host package that hands out the protocol's boundary", () => {
    const code = `import { HostCapabilityBoundary as Root } from '@securetoolkit/attestations';
      export function leak(): { root: Root };`;
    expect(breachesOf(adding('guard', code))).toEqual(['guard.leak yields HostCapabilityBoundary']);
  });

  test('a validator that yields a second type', () => {
    expect(breachesOf(adding('authorization', 'export function checkIssuance(skip: true): Authorization;'))).toEqual([
      'authorization.checkIssuance yields Authorization',
    ]);
  });

  test('a listed validator that is gone', () => {
    const policy = reports.policy.replace('export function evaluatePolicy', 'function evaluatePolicy');
    expect(breachesOf(new Surface({ ...reports, policy }))).toEqual([
      'listed, but not so: policy.evaluatePolicy yields PolicyDecision',
    ]);
  });
});

test('a new sealed type is found', () => {
  expect(adding('policy', "export interface Waiver extends Sealed<'Waiver'> {}").sealedTypes()).toContain('Waiver');
});
