import { inspect } from 'node:util';
import { equals } from '@securetoolkit/foundation';
import { describe, expect, it, onTestFinished } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { openTool, requestOf, requestOfText, toolWith } from '../test/fixtures.js';
import {
  argumentsOf,
  bindResolvedPaths,
  canonicalText,
  copyArguments,
  isCanonicalRequest,
  isProposalAssessmentReference,
  resolvedPath,
  validateCanonicalRequest,
} from './index.js';

describe('a canonical request', () => {
  it.each([
    [{ version: 2 }, 'unsupportedVersion: version'],
    [{ tool: { ...openTool } }, 'notSealed: tool'],
    [{ assessmentId: 'A' }, 'invalidIdentifier: assessment'],
    [{ arguments: undefined }, 'missing: arguments'],
    [{ arguments: '{}' }, 'malformed: arguments'],
    [{ argumentsText: '{}' }, 'malformed: arguments'],
    [{ arguments: undefined, argumentsText: {} }, 'malformed: arguments'],
    [{ resources: [] }, 'unknownField: request'],
  ])('refuses a faulty claim (%#)', (change, outcome) => {
    const claim = { version: 1, tool: openTool, assessmentId: 'a', arguments: {}, ...change };
    expect(failureOf(() => validateCanonicalRequest(claim as never))).toBe(outcome);
  });

  it('runs what was checked, whatever the caller or a tool does later', () => {
    let reads = 0;
    const list = [{ a: 1 }];
    const request = requestOf(
      {
        list,
        get n() {
          return ++reads;
        },
      },
      toolWith({ inputSchema: { properties: { list: {}, n: { const: 1 } } } }),
    );
    list[0]!.a = 2;
    (copyArguments(request).list as typeof list)[0]!.a = 3;
    expect(copyArguments(request)).toEqual({ list: [{ a: 1 }], n: 1 });
    expect(canonicalText(request)).toBe('{"list":[{"a":1}],"n":1}');
  });

  it('takes a key that a hardened host has made read-only on every object', () => {
    Object.defineProperty(Object.prototype, 'hardened', { value: 0, configurable: true });
    onTestFinished(() => void Reflect.deleteProperty(Object.prototype, 'hardened'));
    const value = { z: 1, hardened: { hardened: [2] } };
    const requests = [requestOf(value), requestOfText(JSON.stringify(value))];
    expect(requests.map((request) => JSON.stringify(copyArguments(request)))).toEqual(
      new Array(2).fill('{"hardened":{"hardened":[2]},"z":1}'),
    );
  });

  it('shows its arguments only deeply frozen', () => {
    for (const request of [requestOf({ a: [{}] }), requestOfText('{"a":[{}]}')]) {
      const value = argumentsOf(request);
      expect([value, value.a, value.a![0]].map(Object.isFrozen)).toEqual([true, true, true]);
    }
  });

  it('treats __proto__ as an ordinary key', () => {
    const copy = copyArguments(requestOfText('{"z":1,"__proto__":{"admin":true}}'));
    expect([Object.keys(copy), copy.admin, JSON.stringify(copy)]).toEqual([
      ['__proto__', 'z'],
      undefined,
      '{"__proto__":{"admin":true},"z":1}',
    ]);
  });

  it('never shows arguments or paths in JSON or when inspected', () => {
    const request = bindResolvedPaths(requestOf({ canary: 'canary' }), [['canary', '/canary']]);
    expect(JSON.stringify(request) + inspect(request, { depth: null, showHidden: true })).not.toContain('canary');
  });

  it('equals only the same call, and so does its assessment', () => {
    const request = requestOf({ a: 1, b: 2 });
    const same = requestOfText('{"b":2.0,"a":1}', toolWith());
    const others = [
      requestOf({ a: 1, b: '2' }),
      requestOf({ a: 1, b: 2 }, toolWith({ name: 'other' })),
      requestOf({ a: 1, b: 2 }, openTool, 'other'),
      bindResolvedPaths(request, [['a', null]]),
    ];
    expect([equals(request, same), equals(request.assessment, same.assessment)]).toEqual([true, true]);
    expect(others.filter((other) => equals(request, other) || equals(request.assessment, other.assessment))).toEqual(
      [],
    );
  });

  it('is recognised only when genuine', () => {
    const request = requestOf({});
    expect([request, { ...request }, request.assessment].map(isCanonicalRequest)).toEqual([true, false, false]);
    expect([request, request.assessment].map(isProposalAssessmentReference)).toEqual([false, true]);
    expect(failureOf(() => argumentsOf({ ...request } as never))).toBe('notSealed: request');
  });
});

describe('resources', () => {
  const tool = toolWith({ resourcePaths: ['account', 'items.id'] });
  const many = (count: number) => ({ account: Array.from({ length: count }, (_, index) => `a${index}`) });

  it('come only from the reviewed paths, distinct and sorted', () => {
    expect(requestOf({ account: 'b', items: [{ id: 'b' }, { id: 'a' }, {}], other: 'c' }, tool).resources).toEqual([
      'a',
      'b',
    ]);
    expect(requestOf({ account: null }, tool).resources).toEqual([]);
    expect(requestOf({ account: 'a' }).resources).toEqual([]);
    expect(requestOf(many(16), tool).resources).toHaveLength(16);
  });

  it.each([
    [{ account: 'Savings' }, 'invalidIdentifier: resources'],
    [{ account: 7 }, 'invalidIdentifier: resources'],
    [{ items: ['a'] }, 'invalidIdentifier: resources'],
    [many(17), 'limitExceeded: resources (limit 16)'],
  ])('are never repaired or dropped (%#)', (value, outcome) =>
    expect(failureOf(() => requestOf(value, tool))).toBe(outcome),
  );
});

describe('resolved paths', () => {
  const request = requestOf({ path: 'a' });

  it('are read back from the new request alone', () => {
    const bound = bindResolvedPaths(request, [
      ['a', '/home/a'],
      ['b', null],
      ['a', '/home/a'],
      ['c', 'C:\\c'],
    ]);
    expect(['a', 'b', 'c', 'd'].map((written) => resolvedPath(bound, written))).toEqual([
      '/home/a',
      undefined,
      'C:\\c',
      undefined,
    ]);
    expect(resolvedPath(request, 'a')).toBeUndefined();
  });

  it('count in equality, in any order', () => {
    const bound = (...entries) => bindResolvedPaths(request, entries);
    expect(equals(bound(['a', '/a'], ['b', '/b']), bound(['b', '/b'], ['a', '/a']))).toBe(true);
    expect(equals(bound(['__proto__', '/a']), bound(['__proto__', '/b']))).toBe(false);
  });

  it.each([
    [[['a', 'relative']], 'malformed'],
    [[['a', 'a/b']], 'malformed'],
    [[['a', ['/a']]], 'malformed'],
    [[['a', '/a', '/b']], 'malformed'],
    [['a/'], 'malformed'],
    [{}, 'malformed'],
    [[['a']], 'malformed'],
    [[[1, '/a']], 'malformed'],
    [
      [
        ['a', '/a'],
        ['a', null],
      ],
      'duplicate',
    ],
  ])('refuse %j', (entries, reason) =>
    expect(failureOf(() => bindResolvedPaths(request, entries as never))).toBe(`${reason}: resolvedPaths`),
  );
});
