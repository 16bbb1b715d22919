import type { Presentation, ShownArgument, ShownTarget } from './presentation.js';
import { leadsTo } from './targets.js';

export interface TextOptions {
  /** A sentence on how to read a shortened question in full. By default it names the `securetoolkit` command. */
  readonly inFull?: string | undefined;
}

/** Backticks quote a value in plain text and make it inert in Markdown. A value never holds one, so it cannot get out. */
function quoted(text: string): string {
  return text === '' ? '' : `\`${text.replaceAll('`', '⟨backtick⟩')}\``;
}

const plainWord = /^["'(]?[\p{L}\p{M}\p{N}]+(?:[_',-][\p{L}\p{M}\p{N}]+)*["')]?[.,:;]?$/u;

/** Our own sentences can hold names, so any word that Markdown might act on is quoted. */
function sentence(text: string): string {
  return text.replace(/[^ ]+/g, (word) => {
    if (plainWord.test(word)) return word;
    return /[.,]$/.test(word) ? quoted(word.slice(0, -1)) + word.slice(-1) : quoted(word);
  });
}

function label(name: string): string {
  return /^[a-z][a-z\d]*(?:[_-][a-z\d]+)*$/i.test(name) ? name : quoted(name);
}

function warningLines(warnings: readonly string[]): string[] {
  return warnings.map((warning) => {
    // A path is one value, spaces and all.
    const text = warning.startsWith(leadsTo) ? leadsTo + quoted(warning.slice(leadsTo.length)) : sentence(warning);
    return `  ! ${text}`;
  });
}

/** The value ends its line, so that it can neither imitate its origin nor, written right to left, move it. */
function targetLines({ role, argument, value, origin, doubtful, warnings }: ShownTarget): string[] {
  const name = role === 'link' ? `link in ${label(argument)}` : label(argument);
  return [`- ${doubtful ? '⚠ ' : ''}${name} (${sentence(origin)}): ${quoted(value)}`, ...warningLines(warnings)];
}

function detailLines({ name, lines, warnings }: ShownArgument): string[] {
  const value =
    lines.length === 1 ? ` ${quoted(lines.join(''))}` : lines.map((line) => `\n  | ${quoted(line)}`.trimEnd()).join('');
  return [`- ${label(name)}:${value}`, ...warningLines(warnings)];
}

function section(heading: string, lines: readonly string[], more?: string): string[] {
  return lines.length === 0 ? [] : [[heading, ...lines, ...(more ? [`- and ${more}`] : [])].join('\n')];
}

/** The question as plain text. It reads the same where a client renders it as Markdown, and no value can add to its structure. */
export function presentationText(presentation: Presentation, options: TextOptions = {}): string {
  const { id, tool, consequence, user, targets, details, reasons, expiresAt } = presentation;
  const { inFull = `To read it in full, run \`securetoolkit approvals show ${id}\`.` } = options;
  const expiry = new Date(expiresAt).toISOString().slice(0, 16).replace('T', ' ');
  return [
    `Allow ${label(tool)}? It ${consequence}.`,
    ...section('Targets:', targets.flatMap(targetLines), presentation.moreTargets),
    ...section('Details, as the agent wrote them:', details.flatMap(detailLines), presentation.moreDetails),
    ...reasons.map((reason) => `Why you are asked: ${sentence(reason)}`),
    ...(presentation.shortened ? [`Some of this is shortened. ${inFull}`] : []),
    `Asked of ${quoted(user)}, for this one call. Expires ${expiry} UTC.`,
  ].join('\n\n');
}
