import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalize, canonicalText } from '@securetoolkit/requests';
import { describe, expect, it } from 'vitest';
import { needsSharedData, sharedData } from '../../../../tools/workspace/needs.js';
import { requestOf, requestOfText } from '../../../requests/test/fixtures.js';

const folder = join(sharedData, 'rfc8785');
const present = needsSharedData();
const names = present ? readdirSync(join(folder, 'input')) : [];

describe.runIf(present)('RFC 8785 vectors', () => {
  it('finds all six', () => expect(names).toHaveLength(6));

  it.each(names)('%s gives the expected bytes, as a value and as arguments', (name) => {
    const input = readFileSync(join(folder, 'input', name), 'utf8');
    const output = readFileSync(join(folder, 'output', name));
    expect(Buffer.from(canonicalize(JSON.parse(input)))).toEqual(output);
    expect(canonicalText(requestOfText(`{"v": ${input}}`))).toBe(`{"v":${output}}`);
    expect(canonicalText(requestOf({ v: JSON.parse(input) }))).toBe(`{"v":${output}}`);
  });
});
