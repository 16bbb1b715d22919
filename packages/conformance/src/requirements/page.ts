import { join } from 'node:path';
import { failureReasons } from '@securetoolkit/foundation';
import type { Group, Requirement, Section } from '../vectors/files.js';
import { groupsCovering } from './coverage.js';

export const pagePath = join(import.meta.dirname, '../../../../docs/protocol/requirements.md');

const conformance = '../../packages/conformance';

/** The manual's page that maps each requirement to its vectors. */
export function renderPage(groups: readonly Group[], sections: readonly Section[]): string {
  const vectors = groups.flatMap((group) => group.vectors);
  const negative = vectors.filter(({ fails }) => fails).length;
  return `${[
    '# Requirements and their vectors',
    `There are ${vectors.length} vectors, of which ${negative} must fail with an exact reason and field. Each link names a group of vectors,
followed by its size. A test file is named where a requirement also concerns the host or this language.`,
    `\`npm run conformance -- --update\` writes this page from [the vectors](${conformance}/README.md). The tests fail if it is stale, or if
a row has no vector.`,
    ...sections.flatMap(({ title, requirements }) => [
      `## ${title}`,
      table(
        ['Requirement', 'What must hold', 'Vectors'],
        requirements.map((requirement) => rowOf(requirement, groups)),
      ),
    ]),
    '## Failure reasons',
    table(
      ['Reason', 'Vectors', 'Fields'],
      failureReasons.map((reason) => {
        const fields = vectors.flatMap(({ fails }) => (fails?.[0] === reason ? [fails[1]] : []));
        return [code(reason), String(fields.length), [...new Set(fields)].sort().map(code).join(', ')];
      }),
    ),
  ].join('\n\n')}\n`;
}

function rowOf(requirement: Requirement, groups: readonly Group[]): string[] {
  const { id, text, limit, tests = [] } = requirement;
  const links = [
    ...groupsCovering(requirement, groups).map(
      (group) => `[${group.id}](${conformance}/vectors/cases/${group.file}) ${group.vectors.length}`,
    ),
    ...tests.map((file) => `[${file}](${conformance}/src/${file})`),
  ];
  return [code(id), limit === undefined ? text : `${text}: at most ${limit.toLocaleString('en')}`, links.join(', ')];
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return ['<!-- prettier-ignore -->', ...lines].join('\n');
}

function code(text: string): string {
  return `\`${text}\``;
}
