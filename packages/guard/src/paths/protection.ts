import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, resolve, sep } from 'node:path';
import type { JsonObject } from '@securetoolkit/requests';
import type { CompiledTool } from '../policy/compiled.js';
import { mentionsIn, type Mention } from './mentions.js';
import { readingsOf } from './resolve.js';

const movingTool = /move|rename|delete|trash|unlink|purge|wipe|erase|destroy|(^|[^a-z])(rm|mv|rmdir)($|[^a-z])/i;
const runningTool = /run|exec|shell|bash|command|test|build|copy/i;
const workingFolderName = /cwd|work|repo|root|project/i;
const movedName = /^(source|src|from|old)/i;

/** Keeps an agent from the guard's own files, whatever the rules say and whether or not an argument is declared a path. */
export class Protection {
  /** No call may name these, or anything in them. */
  readonly #secret: readonly string[];
  /** Only a read may name the rest of these. */
  readonly #all: readonly string[];
  readonly #names: ReadonlySet<string>;
  /** Where a relative path may start when its tool has no `base`. */
  readonly #likelyBases: readonly string[];

  constructor(secret: readonly string[], readOnly: readonly string[]) {
    this.#secret = placesOf(secret);
    this.#all = placesOf([...secret, ...readOnly]);
    this.#names = new Set(this.#all.map((path) => basename(path).toLowerCase()));
    this.#likelyBases = [...new Set([process.cwd(), ...placesOf(readOnly).map((file) => dirname(file))])];
  }

  isViolatedBy(tool: CompiledTool, args: JsonObject): boolean {
    const guarded = tool.effect === 'read' ? this.#secret : this.#all;
    if (guarded.length === 0) return false;
    const mentions = mentionsIn(tool, args, this.#names);
    // A file of a protected name, put into the right folder, would replace the real one.
    const hasNamesake = mentions.some(({ paths }) =>
      paths.some((path) => this.#names.has(basename(path).toLowerCase())),
    );

    return mentions.some((mention) => {
      // A command line, say, that has the folder in the middle of it.
      if (this.#secret.some((folder) => mention.text.includes(folder + sep))) return true;
      const moves = mayMove(tool, mention);
      const endangers = (real: string, place: string): boolean =>
        holds(place, real) ||
        (holds(real, place) && (moves || (hasNamesake && tool.effect !== 'read' && holds(dirname(place), real))));
      return mention.paths.some(
        (path) =>
          (tool.base === undefined && !isAbsolute(path) && guarded.some((place) => mayLeadTo(path, place))) ||
          this.#readingsOf(path, tool).some((real) => guarded.some((place) => endangers(real, place))),
      );
    });
  }

  #readingsOf(path: string, tool: CompiledTool): string[] {
    const bases = isAbsolute(path) ? [sep] : tool.base === undefined ? this.#likelyBases : [tool.base];
    return bases.flatMap((base) => [resolve(base, path), ...readingsOf(path, base)]).filter((real) => real !== null);
  }
}

/** Each path as it is written, and as it really leads. */
function placesOf(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => [resolve(path), ...readingsOf(path, process.cwd())]))].filter(
    (real) => real !== null,
  );
}

/** Naming the project as the place to work in, as git tools and test runners do, moves nothing. */
function mayMove({ effect, name }: CompiledTool, { key, declared, text }: Mention): boolean {
  if (effect === 'read') return false;
  if (movingTool.test(name)) return declared || /\w/.test(text);
  return (
    declared &&
    !runningTool.test(name) &&
    !workingFolderName.test(key) &&
    (effect === 'destructive' || movedName.test(key))
  );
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
    if (holds(place, reached) && (holds(reached, place) ? /[./\\]/.test(path) : existsSync(reached))) return true;
    if (dirname(base) === base) return false;
  }
}
