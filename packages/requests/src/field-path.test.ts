import { describe, expect, it } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { blocked, parseFieldPath, valuesAt } from './index.js';

describe('field paths', () => {
  it.each(['', '..', 'a.', '.a', 'a..b', 7])('refuses %j', (text) => {
    expect(failureOf(() => parseFieldPath(text))).toBe('invalidFieldPath: fieldPath');
  });

  it('are bounded', () => {
    expect(parseFieldPath(`${'a.'.repeat(63)}a`)).toHaveLength(64);
    expect(failureOf(() => parseFieldPath(`${'a.'.repeat(64)}a`))).toBe('limitExceeded: fieldPath (limit 64)');
    expect(failureOf(() => parseFieldPath('a'.repeat(1025)))).toBe('limitExceeded: fieldPath (limit 1024)');
  });

  it.each([
    ['.', { a: 1 }, [{ a: 1 }]],
    ['.', [1, [2]], [1, 2]],
    ['items.owner', { items: [{ owner: 'a' }, [{ owner: ['b', ['c']] }]] }, ['a', 'b', 'c']],
    ['items.owner', { items: [{}, { owner: null }, null, { owner: false }] }, [null, null, null, false]],
    ['items.owner', {}, [null]],
    ['items.owner', { items: [] }, []],
    ['constructor', {}, [null]],
    ['items.length', { items: [{}] }, [null]],
    ['__proto__', JSON.parse('{"__proto__":1}'), [1]],
  ])('%s in %j', (path, value, expected) => expect(valuesAt(value, parseFieldPath(path))).toEqual(expected));

  it('tell a barred way from absence and from an empty object', () => {
    const found = valuesAt({ items: ['text', { length: {} }, {}] }, parseFieldPath('items.length'));
    expect(found.map((value) => value === blocked)).toEqual([true, false, false]);
  });
});

it('finds null in nothing', () => expect(valuesAt(undefined, [])).toEqual([null]));
