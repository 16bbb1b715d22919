import { normalize, sep } from 'node:path';
import { unescape } from 'node:querystring';
import type { Json, JsonObject } from '@securetoolkit/requests';
import type { CompiledTool } from '../policy/compiled.js';
import { expandHome, maxPathLength } from './resolve.js';

const pathLike = /[/\\]|^\s*["']?[.~]/;
const pathName = /path|file|dir|folder|source|src|dest|target/i;
const webAddress = /^https?:\/\/(?!.*\.\.)/;

/** A piece of a call's text that may name a file. */
export interface Mention {
  readonly text: string;
  /** The name of the argument that holds it. */
  readonly key: string;
  /** The policy, or the argument's name, says that it is a path. */
  readonly declared: boolean;
  readonly paths: readonly string[];
}

/** Every value and key outside the call's content that looks like a path, or is one of `names`. */
export function mentionsIn(tool: CompiledTool, args: JsonObject, names: ReadonlySet<string>): Mention[] {
  const mentions: Mention[] = [];
  const note = (text: string, key: string, declared: boolean): void => {
    const looksLikeOne = (): boolean =>
      pathLike.test(text) || (text.length < 256 && names.has(text.trim().toLowerCase()));
    const mayBeOne = declared || (!webAddress.test(text) && (tool.base !== undefined || looksLikeOne()));
    if (mayBeOne && text !== '') mentions.push({ text, key, declared, paths: spellingsOf(text) });
  };
  const visit = (value: Json | undefined, field: string, key: string, inContent: boolean): void => {
    if (typeof value === 'string') {
      const declared = pathName.test(key) || tool.pathFields.some(({ name }) => name === field);
      if (declared || !inContent) note(value, key, declared);
    } else if (Array.isArray(value)) {
      for (const item of value as readonly Json[]) visit(item, field, key, inContent);
    } else if (typeof value === 'object' && value !== null) {
      for (const name of Object.keys(value)) {
        if (field !== '' && /[./\\]/.test(name)) note(name, key, pathName.test(key));
        const member = (value as JsonObject)[name];
        if (typeof member === 'number' || typeof member === 'boolean') continue;
        const inner = field === '' ? name : `${field}.${name}`;
        visit(member, inner, name, inContent || tool.content.some((content) => content.name === inner));
      }
    }
  };
  visit(args, '', '', false);
  return mentions;
}

/** The text as it stands, and as a forgiving server would read it. Padding makes a path no less of one. */
function spellingsOf(text: string): string[] {
  const bare = text.trim().replace(/^["']|["']$/g, '');
  const path = /^file:/i.test(bare) ? unescape(URL.parse(bare)?.pathname ?? bare).replace(/^\/(?=[a-z]:)/i, '') : bare;
  return [...new Set([text, expandHome(path).replaceAll('\\', sep)])]
    .map(withoutPadding)
    .filter(({ length }) => length <= maxPathLength);
}

function withoutPadding(path: string): string {
  if (path.length <= maxPathLength || !/[/\\][./\\]/.test(path)) return path;
  // Any number of steps up ends at the root, and so does this many.
  return normalize(path).replace(/^((?:\.\.[/\\]){256})(?:\.\.[/\\])+/, '$1');
}
