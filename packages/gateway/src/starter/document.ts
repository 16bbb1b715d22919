import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { visible, type Rule, type ServerEntry } from '@securetoolkit/guard';
import { Document, Pair, Scalar, visit, YAMLMap, YAMLSeq, type Node } from 'yaml';
import type { Classification } from './classify.js';

export interface DraftedServer extends Classification {
  readonly name: string;
  readonly entry: ServerEntry;
}

const notes = {
  top: `What an agent may do through SecureToolKit. After a change, run "securetoolkit check" and restart the client.`,
  servers: `The gateway starts these in this file's folder. \${NAME} is read from the env of its entry in the client.`,
  tools: `What each tool is. One that is not here is denied and hidden.
  read         never asks
  write        asks, unless its targets are trusted and the other arguments are listed as content
  send         as write, and asks every time once a private result has been read
  destructive  always asks
"ask: never" takes a tool out of this. The rules still apply.`,
  trusted: 'Targets that need no question. Dot-files and dot-folders in a trusted folder still ask. For example:',
  rules: 'What may happen. Deny beats confirm, and confirm beats allow, in any order.',
};

const trustExamples = new Map([
  ['path', '{ within: [./notes] }'],
  ['url', '{ host: [docs.example.com] }'],
  ['github-owner', '{ in: [your-name] }'],
  ['github-repo', '{ in: [your-project] }'],
]);

/** The text of the policy file. No description is copied into it, and a name only as quoted or visible text. */
export function policyText(servers: readonly DraftedServer[], schema: string): string {
  const document = new Document(null, { aliasDuplicateObjects: false });
  const inline = (value: unknown): Node => document.createNode(value, { flow: true, aliasDuplicateObjects: false });
  const block = (value: object): Node =>
    mapOf(
      Object.entries(value).map(([key, inner]) =>
        pair(key, key === 'env' || key === 'headers' ? document.createNode(inner) : inline(inner)),
      ),
    );

  const tools = servers.flatMap((server) =>
    server.tools.map(({ name, policy, why }, index) => {
      const value = Object.assign(inline(policy), { comment: why && comment(why) });
      return pair((server.entry.prefix ?? '') + name, value, index === 0 ? headingOf(server) : undefined);
    }),
  );
  const rules = new YAMLSeq();
  rules.add(inline({ id: 'listed-tools', allow: '*' }));
  for (const server of servers) {
    for (const { note, rule } of server.rules) {
      rules.add(
        Object.assign(block(ruleOf(server, rule)), note && { commentBefore: comment(note), spaceBefore: true }),
      );
    }
  }
  const folders = trustedFolders(servers);
  const trusted = mapOf([pair('path', inline({ within: folders }))]);
  trusted.commentBefore = comment('These are in Git, which can undo a change to a committed file.');
  const trustNote = trustNoteOf(servers);

  document.commentBefore = comment(`yaml-language-server: $schema=${schema}\n${notes.top}`);
  document.contents = mapOf([
    pair('version', inline(1)),
    pair('servers', mapOf(servers.map(({ name, entry }) => pair(name, block(entry)))), notes.servers),
    pair('tools', mapOf(tools), notes.tools),
    ...(folders.length > 0
      ? [pair('trusted', trusted, trustNote), pair('rules', rules, notes.rules)]
      : [pair('rules', rules, [trustNote, notes.rules].filter(Boolean).join('\n\n'))]),
  ]);
  visit(document, {
    Scalar(_key, node) {
      // Left plain, these would be a number to some editors, a merge, or folded over lines.
      if (typeof node.value === 'string' && /^\d|^<<$|\n/.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true }).replace(/(?<=:\n) +\n/g, '');
}

/** Only where a bad write can be undone, and never a whole home folder. */
export function trustedFolders(servers: readonly DraftedServer[]): string[] {
  const holdsHome = (folder: string): boolean => join(homedir(), sep).startsWith(join(folder, sep));
  const inGit = (folder: string): boolean =>
    !holdsHome(folder) && dirname(folder) !== folder && (existsSync(join(folder, '.git')) || inGit(dirname(folder)));
  const writing = servers.filter(({ tools }) =>
    tools.some(({ policy }) => Object.values(policy.targets ?? {}).includes('path')),
  );
  return [...new Set(writing.flatMap(({ preset }) => preset?.folders ?? []))].filter(inGit);
}

function trustNoteOf(servers: readonly DraftedServer[]): string | undefined {
  const kinds = new Set(
    servers.flatMap(({ tools }) => tools.flatMap(({ policy }) => Object.values(policy.targets ?? {}))),
  );
  const examples = [...trustExamples].filter(([kind]) => kinds.has(kind)).map(([kind, test]) => `  ${kind}: ${test}`);
  return examples.length === 0 ? undefined : [notes.trusted, 'trusted:', ...examples].join('\n');
}

function headingOf({ name, preset }: DraftedServer): string {
  const origin = preset
    ? `the ${preset.name} preset. ${preset.note}`
    : 'no preset fits, so these are cautious guesses. Review them.';
  return `${visible(name)}: ${origin}`;
}

function ruleOf({ name, entry: { prefix = '' } }: DraftedServer, rule: Rule): Rule {
  const verb = rule.deny === undefined ? 'confirm' : 'deny';
  return { ...rule, id: `${name}-${rule.id}`, [verb]: [rule[verb] ?? []].flat().map((tool) => prefix + tool) };
}

function pair(key: string, value: Node, note?: string): Pair {
  return new Pair(Object.assign(new Scalar(key), note && { commentBefore: comment(note), spaceBefore: true }), value);
}

function mapOf(items: Pair[]): YAMLMap {
  return Object.assign(new YAMLMap(), { items });
}

function comment(text: string): string {
  return text.replace(/^(?=.)/gm, ' ');
}
