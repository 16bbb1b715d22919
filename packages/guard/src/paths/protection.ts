import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import type { Json, JsonObject } from '@securetoolkit/requests';
import type { CompiledTool } from '../policy/compiled.js';
import { expandHome, maxPathLength, readingsOf } from './resolve.js';

const pathLike = /[/\\]|^\s*["']?[.~]/;
const webAddress = /^https?:\/\/(?!.*\.\.)/;
const pathName = /path|file|dir|folder|source|src|dest|target/i;
const workingFolderName = /cwd|work|repo|root|project/i;
const movedName = /^(source|src|from|old)/i;
const movingTool = /move|rename|delete|trash|unlink|purge|wipe|(^|[^a-z])(rm|mv|rmdir)($|[^a-z])/i;

/** Keeps an agent from the guard's own files, whatever the rules say and whether or not an argument is declared a path. */
export class Protection {
  /** No call may name these, or anything in them. */
  readonly #secret: readonly string[];
  /** Only a read may name these. */
  readonly #readOnly: readonly string[];
  readonly #names: ReadonlySet<string>;
  /** Where a relative path may start when its tool has no `base`. */
  readonly #likelyBases: readonly string[];

  constructor(secret: readonly string[], readOnly: readonly string[]) {
    const places = (path: string): string[] => [
      resolve(path),
      ...readingsOf(path, process.cwd()).filter((real) => real !== null),
    ];
    this.#secret = [...new Set(secret.flatMap(places))];
    this.#readOnly = [...new Set(readOnly.flatMap(places))];
    this.#names = new Set([...secret, ...readOnly].map((path) => basename(path).toLowerCase()));
    this.#likelyBases = [...new Set([process.cwd(), ...this.#readOnly.map((file) => dirname(file))])];
  }

  /** The first argument that names a protected place. */
  violation(tool: CompiledTool, args: JsonObject): string | undefined {
    return this.#names.size === 0 ? undefined : this.#search(tool, args, '', '');
  }

  #search(tool: CompiledTool, value: Json | undefined, field: string, key: string): string | undefined {
    if (typeof value === 'string') return this.#reaches(tool, value, field, key) ? field : undefined;
    if (typeof value !== 'object' || value === null) return undefined;
    if (Array.isArray(value)) {
      for (const item of value as readonly Json[]) {
        const found = this.#search(tool, item, field, key);
        if (found !== undefined) return found;
      }
      return undefined;
    }
    for (const name of Object.keys(value)) {
      const found = this.#search(tool, (value as JsonObject)[name], field === '' ? name : `${field}.${name}`, name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  #reaches(tool: CompiledTool, text: string, field: string, key: string): boolean {
    const declared = pathName.test(key) || tool.pathFields.some(({ name }) => name === field);
    if (!declared && tool.content.some(({ name }) => name === field || field.startsWith(`${name}.`))) return false;
    // A command line, say, that has the folder in the middle of it.
    if (this.#secret.some((folder) => text.includes(folder + sep))) return true;
    if (text === '' || text.length > maxPathLength || (!declared && webAddress.test(text))) return false;
    if (!declared && tool.base === undefined && !pathLike.test(text) && !this.#names.has(text.toLowerCase()))
      return false;

    const guarded = tool.effect === 'read' ? this.#secret : [...this.#secret, ...this.#readOnly];
    const moves = mayMove(tool, key) && (declared || text.length > 1);
    const bases = tool.base === undefined ? this.#likelyBases : [tool.base];
    return spellingsOf(text).some(
      (path) =>
        (tool.base === undefined && !isAbsolute(path) && guarded.some((place) => mayLeadTo(path, place))) ||
        (isAbsolute(path) ? [undefined] : bases)
          .flatMap((base) => [resolve(base ?? sep, path), ...readingsOf(path, base)])
          .some(
            (real) => real !== null && guarded.some((place) => holds(place, real) || (moves && holds(real, place))),
          ),
    );
  }
}

/** Naming the project as the place to work in, as git tools do, moves nothing. */
function mayMove({ effect, name }: CompiledTool, key: string): boolean {
  if (effect === 'read' || (workingFolderName.test(key) && !movingTool.test(name))) return false;
  return effect === 'destructive' || movingTool.test(name) || movedName.test(key);
}

/** The text as it stands, and as a forgiving server would read it. */
function spellingsOf(text: string): string[] {
  const bare = text.trim().replace(/^["']|["']$/g, '');
  const path = /^file:/i.test(bare) ? unescape(URL.parse(bare)?.pathname ?? bare).replace(/^\/(?=[a-z]:)/i, '') : bare;
  return [...new Set([text, expandHome(path).replaceAll('\\', sep)])];
}

/** Without regard to case or Unicode form, since many file systems have none. */
function holds(folder: string, path: string): boolean {
  const fold = (text: string): string => (text.endsWith(sep) ? text : text + sep).normalize().toLowerCase();
  return fold(path).startsWith(fold(folder));
}

/** Whether a relative path reaches `place`, or a file in it, from some folder above it. */
function mayLeadTo(relative: string, place: string): boolean {
  const path = normalize(relative).replace(/^(\.\.[/\\])+/, '');
  if (!path.toLowerCase().includes(basename(place).toLowerCase())) return false;
  for (let base = dirname(place); ; base = dirname(base)) {
    const reached = join(base, path);
    // A bare word may be the state folder's name and mean something else, such as a repository.
    const named = holds(reached, place) ? /[./\\]/.test(path) : existsSync(reached);
    if (named && holds(place, reached)) return true;
    if (dirname(base) === base) return false;
  }
}
