import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import { parseEmail } from '@securetoolkit/policy';
import { argumentsOf, resolvedPath, type CanonicalRequest, type Json, type JsonObject } from '@securetoolkit/requests';
import type { CompiledPolicy, CompiledTool, Field, Target } from '../policy/compiled.js';
import type { Evidence } from './evidence.js';
import { layoutOf, type Layout } from './layout.js';
import { normalForm } from './normal-form.js';
import type { EvidenceMark, Origin, Origins, TracedValue } from './origin.js';
import { records } from './rules.js';
import { linksIn } from './text/links.js';

interface Trace {
  readonly tool: CompiledTool;
  readonly request: CanonicalRequest;
  readonly evidence: Evidence;
  readonly policy: CompiledPolicy;
  readonly values: TracedValue[];
  /** The links and unlisted arguments in `values`: each is reported once. */
  reported: Set<string> | undefined;
}

const nothingTraced: Origins = { values: [], provenance: [] };
const fromUser: Origin = { from: 'user' };
const fromPolicy: Origin = { from: 'policy' };
const unknown: Origin = { from: 'unknown' };

/** Finds where each target and link of a call came from, and which arguments the policy does not account for. */
export function traceOrigins(
  tool: CompiledTool,
  request: CanonicalRequest,
  evidence: Evidence,
  policy: CompiledPolicy,
): Origins {
  if (tool.effect === 'read') return nothingTraced;
  const trace: Trace = { tool, request, evidence, policy, values: [], reported: undefined };
  visit(trace, argumentsOf(request), layoutOf(tool), undefined, '');
  return { values: trace.values, provenance: provenanceOf(trace.values) };
}

/** The evidence that a person adds by choosing to trust what a question showed as trustable. */
export function chosenMarks(values: readonly TracedValue[]): EvidenceMark[] {
  return values.flatMap(({ trustable, kind, value, resolved }): EvidenceMark[] => {
    if (trustable !== true || kind === undefined) return [];
    const normal = normalForm(kind, resolved ?? value);
    return normal === undefined ? [] : [{ from: 'choice', kind, value: normal }];
  });
}

function visit(
  trace: Trace,
  value: Json,
  layout: Layout | undefined,
  inContent: Field | undefined,
  name: string,
): void {
  if (value === null || (!layout?.target && sendsNothing(trace.tool, value))) return;
  const content = layout?.content ?? inContent;
  if (layout === undefined && content === undefined) traceUnlisted(trace, name);
  else if (content && !layout?.target && !layout?.members.size) visitContent(trace, content, value);
  else if (Array.isArray(value)) for (const item of value as Json[]) visit(trace, item, layout, content, name);
  else if (layout?.target) traceTarget(trace, layout.target, value);
  else if (typeof value === 'object') visitMembers(trace, value as JsonObject, layout, content, name);
  // Text where the policy expects a record could hold a target in a form that only the tool can read.
  else traceUnlisted(trace, name);
}

/** Models fill in optional arguments with nothing. A `write` could take that as an order to clear something. */
function sendsNothing({ effect }: CompiledTool, value: Json): boolean {
  return effect === 'send' && (value === '' || (Array.isArray(value) && value.length === 0));
}

function visitMembers(
  trace: Trace,
  record: JsonObject,
  layout: Layout | undefined,
  content: Field | undefined,
  name: string,
): void {
  for (const key of Object.keys(record)) {
    const member = layout?.members.get(key);
    if (content && !member) visitContent(trace, content, key);
    visit(trace, record[key] ?? null, member, content, name === '' ? key : `${name}.${key}`);
  }
}

/** Content of which the policy says no more: only links matter, in its text and in its keys. */
function visitContent(trace: Trace, content: Field, value: Json, lastKeys: string[] = []): void {
  if (trace.tool.effect !== 'send') return;
  if (typeof value === 'string') traceLinks(trace, content, value);
  // V8 walks a copy several times faster than the frozen list.
  else if (Array.isArray(value))
    for (const item of [...(value as Json[])]) visitContent(trace, content, item, lastKeys);
  else if (typeof value === 'object' && value !== null) {
    const record = value as JsonObject;
    let position = 0;
    for (const key in record) {
      // The records of a list repeat their keys, and each needs to be read only once.
      if (key !== lastKeys[position]) traceLinks(trace, content, key);
      lastKeys[position++] = key;
      visitContent(trace, content, record[key] as Json, lastKeys);
    }
  }
}

function traceTarget(trace: Trace, { name, kind }: Target, value: Json): void {
  const targets = kind === 'email' && typeof value === 'string' ? mailboxesIn(value) : [value];
  for (const target of targets) trace.values.push(traced(trace, name, 'target', kind, target));
}

/** Many mail tools take their recipients as one text, and an empty one for nobody. */
function mailboxesIn(text: string): string[] {
  if (!/[,; ]|^$/.test(text)) return [text];
  const mailboxes = text.match(/[^,; ](?:[^,;]*[^,; ])?/g) ?? [];
  return mailboxes.every((mailbox) => parseEmail(mailbox)) ? mailboxes : [text];
}

function traceLinks(trace: Trace, { name }: Field, value: string): void {
  for (const { kind, text } of linksIn(value)) {
    if (isNew(trace, `link ${name} ${text}`)) trace.values.push(traced(trace, name, 'link', kind, text));
  }
}

function traceUnlisted(trace: Trace, argument: string): void {
  if (trace.tool.effect === 'destructive' || !isNew(trace, `unlisted ${argument}`)) return;
  trace.values.push({ argument, role: 'unlisted', origin: unknown });
}

function isNew(trace: Trace, key: string): boolean {
  const reported = (trace.reported ??= new Set());
  return reported.size < reported.add(key).size;
}

function traced(trace: Trace, argument: string, role: 'target' | 'link', kind: string, value: Json): TracedValue {
  const resolved = kind === 'path' && typeof value === 'string' ? resolvedPath(trace.request, value) : undefined;
  const normal = normalForm(kind, kind === 'path' ? resolved : value);
  // A file's name can look like a link. If the user typed it, repeating it adds nothing.
  const isQuoted = role === 'link' && typeof value === 'string' && trace.evidence.userNamed('name', value);
  const origin = isQuoted ? fromUser : normal === undefined ? unknown : originOf(trace, kind, normal, value);
  const trustable = origin === unknown && normal !== undefined && trace.tool.effect !== 'destructive';
  return resolved === undefined
    ? { argument, role, kind, value, origin, trustable }
    : { argument, role, kind, value, origin, trustable, resolved };
}

function originOf({ tool, evidence, policy }: Trace, kind: string, normal: string, written: Json): Origin {
  const named =
    kind === 'path'
      ? spellingsOf(normal, tool.base).some((spelling) => evidence.userNamed(kind, spelling))
      : evidence.userNamed(kind, normal);
  if (named) return fromUser;
  return (
    evidence.markedBy(kind, normal) ?? (policy.trusts(kind, kind === 'path' ? normal : written) ? fromPolicy : unknown)
  );
}

/** How a person would write the place that a path leads to. So naming a symbolic link does not name what it points at. */
function spellingsOf(resolved: string, base: string | undefined): string[] {
  const fromBase = base === undefined ? '' : relative(base, resolved);
  const spellings = fromBase === '' ? [resolved] : [resolved, fromBase, `.${sep}${fromBase}`];
  if (resolved.startsWith(homedir() + sep)) spellings.push(`~${resolved.slice(homedir().length)}`);
  return spellings.flatMap((spelling) => [spelling, spelling + sep, spelling.replaceAll(sep, '/')]);
}

function provenanceOf(values: readonly TracedValue[]): Origins['provenance'] {
  const doubted = { target: false, link: false, unlisted: false };
  let hasTarget = false;
  for (const { role, origin } of values) {
    hasTarget ||= role === 'target';
    if (origin === unknown) doubted[role] = true;
  }
  const provenance = hasTarget && !doubted.target ? [{ id: records.trustedTargets as string, trusted: true }] : [];
  if (doubted.link) provenance.push({ id: records.unknownLinks, trusted: false });
  if (doubted.unlisted) provenance.push({ id: records.unlistedArguments, trusted: false });
  return provenance;
}
