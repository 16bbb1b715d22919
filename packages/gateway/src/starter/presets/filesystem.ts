import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, isAbsolute, resolve } from 'node:path';
import { isFolder } from '../client/places.js';
import { knownTools, privateRead, type NotedRule, type Preset, type Setting } from './preset.js';

const tools = knownTools(
  ['read_file read_text_file read_media_file', 'path head? tail?', privateRead],
  ['read_multiple_files', 'paths', privateRead],
  [
    'list_directory list_directory_with_sizes directory_tree get_file_info',
    'path sortBy? excludePatterns?',
    privateRead,
  ],
  ['search_files', 'path pattern excludePatterns?', privateRead],
  ['list_allowed_directories', '', { effect: 'read' }],
  ['write_file', 'path content ...', { effect: 'write', targets: { path: 'path' }, content: ['content'] }],
  // Its result shows the lines around each change.
  [
    'edit_file',
    'path edits ...',
    { effect: 'write', private: true, targets: { path: 'path' }, content: ['edits', 'dryRun'] },
  ],
  ['create_directory', 'path', { effect: 'write', targets: { path: 'path' }, ask: 'never' }],
  ['move_file', 'source destination ...', { effect: 'write', targets: { source: 'path', destination: 'path' } }],
);

const secretFile = {
  matches: String.raw`(?i)(^|[/\\])(\.env(\.(local|dev|prod|test|stag)[\w.]*)?|\.(ssh|aws|gnupg|kube|netrc|npmrc|pypirc|git-credentials)|id_(rsa|ecdsa|ed25519)|[^/\\]*\.(pem|key|p12)|\.?mcp\.json|claude_desktop_config\.json)["'\s]*($|[/\\])`,
};
const steeringFile = {
  matches: String.raw`(?i)(^|[/\\])(package\.json|makefile|(agents|claude|gemini)\.md|node_modules|mcp\.json|claude_desktop_config\.json)($|[/\\])`,
};

const sensitiveFiles: NotedRule[] = [
  {
    note: 'Ask before a file that usually holds keys is read or renamed.',
    rule: {
      id: 'secret-file',
      confirm: ['read_file', 'read_text_file', 'read_media_file', 'edit_file'],
      when: { path: secretFile },
    },
  },
  { note: '', rule: { id: 'secret-files', confirm: ['read_multiple_files'], when: { paths: secretFile } } },
  { note: '', rule: { id: 'secret-moved', confirm: ['move_file'], when: { source: secretFile } } },
  {
    note: 'Ask before a change to a file that runs commands or instructs agents, even in a trusted folder.',
    rule: { id: 'steering-file', confirm: ['write_file', 'edit_file'], when: { path: steeringFile } },
  },
  { note: '', rule: { id: 'steering-moved', confirm: ['move_file'], when: { destination: steeringFile } } },
];

export function filesystem(setting: Setting): Preset {
  const folders = foldersOf(setting);
  return {
    name: 'filesystem',
    note: 'A write asks unless its path is trusted, below.',
    tools,
    rules: [...(folders.length > 0 ? confinement(folders) : []), ...sensitiveFiles],
    // The server reads a relative path against the first folder that it can open.
    base: folders.find(isFolder),
    folders,
  };
}

function confinement(folders: readonly string[]): NotedRule[] {
  const inside = { within: folders };
  const takingPath = [...tools].filter(([, { signature }]) => /^path\b/.test(signature)).map(([name]) => name);
  return [
    {
      note: "Stay in the server's folders.",
      rule: { id: 'outside-folders', deny: takingPath, unless: { path: inside } },
    },
    { note: '', rule: { id: 'outside-folders-many', deny: ['read_multiple_files'], unless: { paths: inside } } },
    {
      note: '',
      rule: { id: 'outside-folders-move', deny: ['move_file'], unless: { source: inside, destination: inside } },
    },
  ];
}

/** The server's last arguments. There are none to go by if it runs elsewhere, or learns some only at its start. */
function foldersOf({ command, args, folder }: Setting): string[] {
  if (/^(?:docker|podman|ssh|wsl)(?:\.exe)?$/i.test(basename(command))) return [];
  const folders: string[] = [];
  for (const argument of args.toReversed()) {
    if (argument.includes('${')) return [];
    const path = resolve(folder, argument.replace(/^~(?=$|[/\\])/, homedir));
    const notYetMade = !existsSync(path) && (isAbsolute(argument) || /^[.~]/.test(argument));
    if (!isFolder(path) && !notYetMade) break;
    folders.unshift(path);
  }
  // With "node FOLDER" or "npx FOLDER", the first is the server itself.
  const beforeFolders = args.slice(0, args.length - folders.length);
  const isProgram =
    /^(?:node|npx)(?:\.exe|\.cmd)?$/i.test(basename(command)) && beforeFolders.every((word) => word.startsWith('-'));
  return folders.slice(isProgram ? 1 : 0);
}
