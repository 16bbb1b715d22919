import { expect, it } from 'vitest';
import { readResult } from './results.js';

const block = { type: 'text', text: '{"id":1}' };

it.each([
  [{ content: [block], structuredContent: { id: 2 } }, false, { id: 2 }],
  [{ content: [block, { type: 'image', data: '' }], _meta: {} }, false, block.text],
  [{ content: [block], isError: true }, true, block.text],
  [{ content: [block, block] }, false, undefined],
  [[block], false, block.text],
  [block, false, block.text],
])('sees into %j', (result, failed, data) => expect(readResult(result)).toEqual({ failed, data }));

it.each([
  [null],
  ['text'],
  [[]],
  [{ content: [{ id: 1 }] }],
  [{ content: [block], author: 'ada' }],
  [[{ ...block, sender: 'ada' }]],
  [[{ type: 'image', id: 1 }]],
])("leaves an application's own %j as it is", (data) => expect(readResult(data)).toEqual({ failed: false, data }));
