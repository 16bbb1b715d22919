import { visible, type Tool } from '@securetoolkit/guard';
import { mistakeAt, readJsonFile, type JsonFile } from './json-file.js';
import { warn } from './terminal.js';

type Path = readonly (string | number)[];

/** A bare list, the result of `tools/list`, and the whole JSON-RPC answer. */
const listPaths = [[], ['tools'], ['result', 'tools']];

export async function readToolList(file: string): Promise<Tool[]> {
  const json = await readJsonFile(file);
  const path = listPaths.find((candidate) => Array.isArray(valueAt(json.value, candidate)));
  if (path === undefined) throw mistakeAt(json.locate(['tools']), whyNoList(json.value));
  if (path.length > 0 && valueAt(json.value, [...path.slice(0, -1), 'nextCursor'])) {
    warn(`${visible(file)} has a "nextCursor", so it is only one page of the server's tools.`);
  }
  return (valueAt(json.value, path) as unknown[]).map((entry, index) => readTool(json, [...path, index], entry));
}

function whyNoList(value: unknown): string {
  if (valueAt(value, ['error'])) return 'This answer is an error, not a list of tools.';
  if (valueAt(value, ['mcpServers']) ?? valueAt(value, ['servers'])) {
    return 'This is a client\'s configuration, not a list of tools. Give it to "securetoolkit init --from".';
  }
  return 'This must be a list of MCP tool definitions, or an object with one under "tools" or "result.tools".';
}

/** Only what the guard reads is kept, so that no file can set a tool's `base`. */
function readTool({ locate }: JsonFile, at: Path, entry: unknown): Tool {
  const [name, description, inputSchema] = ['name', 'description', 'inputSchema'].map((key) => valueAt(entry, [key]));
  if (typeof name !== 'string')
    throw mistakeAt(locate([...at, 'name']), 'A tool must be an object with a "name" that is text.');
  if (typeof inputSchema !== 'object' || inputSchema === null || Array.isArray(inputSchema)) {
    const other = ['input_schema', 'parameters'].find((key) => valueAt(entry, [key]) !== undefined);
    const advice = other === undefined ? '' : ` Rename "${other}".`;
    throw mistakeAt(
      locate([...at, 'inputSchema']),
      `The tool ${JSON.stringify(name.slice(0, 128))} needs an object in "inputSchema".${advice}`,
    );
  }
  return { name, inputSchema, description: typeof description === 'string' ? description : undefined };
}

function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (outer, key) => (typeof outer === 'object' && outer !== null ? (outer as Record<string, unknown>)[key] : undefined),
    value,
  );
}
