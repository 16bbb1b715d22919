import type { CompiledTool, Field, Target } from '../policy/compiled.js';

/** What the policy says of one place in a tool's arguments, and of the places below it. */
export interface Layout {
  target: Target | undefined;
  content: Field | undefined;
  readonly members: Map<string, Layout>;
}

const layouts = new WeakMap<CompiledTool, Layout>();

/** The tool's targets and content as one tree, so that one walk over the arguments finds them and all that is left. */
export function layoutOf(tool: CompiledTool): Layout {
  let root = layouts.get(tool);
  if (root === undefined) {
    root = unlisted();
    for (const target of tool.targets) placeOf(root, target).target = target;
    for (const content of tool.content) placeOf(root, content).content = content;
    layouts.set(tool, root);
  }
  return root;
}

function placeOf(root: Layout, { path }: Field): Layout {
  return path.reduce((parent, key) => parent.members.getOrInsertComputed(key, unlisted), root);
}

function unlisted(): Layout {
  return { target: undefined, content: undefined, members: new Map() };
}
