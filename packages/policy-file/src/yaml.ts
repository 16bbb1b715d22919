import { visible, type Place, type PolicyProblem, type PolicySource } from '@securetoolkit/guard';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, type YAMLMap } from 'yaml';
import { readScalar } from './scalars.js';
import { specialSpace, swollenKey } from './special-spaces.js';
import { parseYaml, unquotedStar } from './syntax.js';

type Path = PolicyProblem['path'];
type Offsets = Map<string | number, { readonly key: number; readonly value: number }>;

/** With aliases expanded. Each value takes memory, and more if it is mistaken. */
const maxValues = 250_000;
const maxCharacters = 8_000_000;
const maxDepth = 16;
const maxProblems = 1000;

export interface YamlPolicy {
  readonly data: object;
  readonly locate: PolicySource['locate'];
  readonly problems: readonly PolicyProblem[];
}

export function readYaml(text: string, file: string): YamlPolicy {
  return new Reader(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), file).read();
}

/** Turns YAML into plain data, keeping where each entry was written and bounding what aliases expand to. */
class Reader {
  readonly #lines = new LineCounter();
  readonly #offsets = new WeakMap<object, Offsets>();
  readonly #anchors = new Map<string, Node>();
  readonly #aliases = new Map<Node, Node | undefined>();
  readonly #problems = new Map<number, PolicyProblem>();
  #values = 0;
  #characters = 0;
  #stopped = false;

  constructor(
    readonly text: string,
    readonly file: string,
  ) {}

  read(): YamlPolicy {
    const { contents, fault } = parseYaml(this.text, this.#lines);
    if (fault) this.#report(fault.offset, [], fault.message);
    else if (!isMap(contents))
      this.#report(0, [], 'A policy is a mapping with "version: 1", "tools" and "rules", and this file holds none.');
    const data = this.#problems.size === 0 ? (this.#convert(contents, []) as object) : {};
    if ('source' in data) this.#report(this.#offsetOf(data, ['source'], 'key'), ['source'], 'Unknown key "source".');
    return {
      data,
      locate: (path, part = 'key') => this.#place(this.#offsetOf(data, path, part)),
      problems: [...this.#problems.values()],
    };
  }

  #convert(written: unknown, path: Path): unknown {
    if (!isNode(written) || this.#stopped) return null;
    const node = this.#follow(written, path);
    if (!node || !this.#admit(node, path)) return null;
    if (isMap(node)) return this.#convertMap(node, path);
    if (isSeq(node)) {
      const items = node.items.map((item, index) => this.#convert(item, [...path, index]));
      this.#offsets.set(
        items,
        new Map(node.items.map((item, index) => [index, { key: startOf(item), value: startOf(item) }])),
      );
      return items;
    }
    if (!isScalar(node)) return null;
    const end = node.range?.[1] ?? 0;
    const { value, problem } = readScalar(node, path, this.text.slice(end, end + 16));
    if (problem !== undefined) this.#report(startOf(node), path, problem);
    return value;
  }

  #convertMap(node: YAMLMap, path: Path): object {
    const entries = new Map<string | number, unknown>();
    const offsets: Offsets = new Map();
    const merged: unknown[] = [];
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? (key.source ?? '') : undefined;
      const first = name === undefined ? undefined : offsets.get(name);
      if (name === '<<' && isScalar(key) && key.type === 'PLAIN') merged.push(this.#convert(value, [...path, name]));
      else if (name === undefined)
        this.#report(startOf(key), path, isAlias(key) ? unquotedStar : 'A key must be plain text. Put it in quotes.');
      else if (first)
        this.#report(
          startOf(key),
          [...path, name],
          `The key "${name}" is written twice; the first is on line ${this.#place(first.key).line}.`,
        );
      else {
        if (swollenKey.test(name)) this.#report(startOf(key), path, specialSpace);
        this.#characters += name.length;
        offsets.set(name, {
          key: startOf(key),
          value: startOf(isScalar(value) && value.value === null ? key : (value ?? key)),
        });
        entries.set(name, this.#convert(value, [...path, name]));
      }
    }
    for (const other of merged.flat()) {
      const theirs =
        typeof other === 'object' && other !== null && !Array.isArray(other) ? this.#offsets.get(other) : undefined;
      if (!theirs && !this.#stopped) this.#report(startOf(node), path, '<< merges only mappings.');
      for (const [name, offset] of theirs ?? []) {
        if (offsets.has(name)) continue;
        offsets.set(name, offset);
        entries.set(name, (other as Record<string, unknown>)[name]);
      }
    }
    const data = Object.fromEntries(entries);
    this.#offsets.set(data, offsets);
    return data;
  }

  /** An alias means the latest anchor before it, so it is looked up once, when it is first met. */
  #follow(node: Node, path: Path): Node | undefined {
    if (!this.#aliases.has(node) && (isAlias(node) || node.anchor)) {
      if (!isAlias(node)) this.#anchors.set(node.anchor ?? '', node);
      this.#aliases.set(node, isAlias(node) ? this.#anchors.get(node.source) : node);
    }
    const target = isAlias(node) ? this.#aliases.get(node) : node;
    if (!target) this.#report(startOf(node), path, unquotedStar);
    return target;
  }

  #admit(node: Node, path: Path): boolean {
    this.#characters += isScalar(node) ? (node.source?.length ?? 0) : 0;
    const tooLarge = ++this.#values > maxValues || this.#characters > maxCharacters;
    if (!tooLarge && path.length <= maxDepth) return true;
    const limit = `${maxValues.toLocaleString('en')} values and ${maxCharacters.toLocaleString('en')} characters`;
    this.#report(
      startOf(node),
      path,
      tooLarge
        ? `A policy can hold at most ${limit}, with its aliases expanded.`
        : `This is nested more than ${maxDepth} deep, or an alias holds itself.`,
    );
    this.#stopped = true;
    return false;
  }

  #offsetOf(data: unknown, path: Path, part: 'key' | 'value'): number {
    let offset = 0;
    let value = data;
    for (const step of path) {
      const entry = typeof value === 'object' && value !== null ? this.#offsets.get(value)?.get(step) : undefined;
      if (!entry) break;
      value = (value as Record<string, unknown>)[step];
      offset = typeof value === 'object' ? entry.key : entry[part];
    }
    return offset;
  }

  #place(offset: number): Place {
    const { line, col } = this.#lines.linePos(offset);
    return { file: this.file, line: Math.max(line, 1), column: Math.max(col, 1) };
  }

  #report(offset: number, path: Path, message: string): void {
    if (!this.#problems.has(offset) && this.#problems.size < maxProblems)
      this.#problems.set(offset, { message: visible(message), path, place: this.#place(offset) });
  }
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : undefined) ?? 0;
}
