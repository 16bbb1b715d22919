import type { YAMLError } from 'yaml';

/** Words a YAML error by its cause, where the parser's own message would name only the symptom. */
export function explainSyntax({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const line = /^.*/.exec(text.slice(start, start + 2000))?.[0] ?? '';
  if (text.includes('\0')) return 'The policy is not UTF-8 text. Save it as UTF-8.';
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return 'This line is indented with a tab. YAML needs spaces.';
  if (/^ *[\u00a0\u2000-\u200b\u3000]/.test(line))
    return 'This line is indented with a no-break or other special space. Use plain spaces.';
  if (code === 'MULTIPLE_DOCS') return 'A policy is one YAML document. Remove this "---".';
  if (code === 'BAD_DQ_ESCAPE')
    return 'In double quotes a backslash starts an escape. Put patterns and Windows paths in single quotes.';
  if (code === 'RESOURCE_EXHAUSTION') return 'This is nested too deeply.';
  if (code === 'TAG_RESOLVE_FAILED') return 'YAML reads a value that starts with ! as a tag. Put it in quotes.';
  if (text[offset] === '*' || text[offset - 1] === '*') return unquotedStar;
  const unquoted = line.replace(/"[^"]*"|'[^']*'/g, '');
  if (unquoted.includes('${'))
    return 'Inside { } or [ ], YAML takes the braces of ${NAME} for its own. Put the value in quotes: "${NAME}".';
  if (/[“”‘’]/.test(unquoted)) return curlyQuotes;
  return `This is not valid YAML: ${message}.`;
}

export const unquotedStar =
  'YAML reads a value that starts with * as an alias, and no anchor has this name. Put a glob in quotes, as in "*".';
export const curlyQuotes = 'These are curly quotes, which YAML takes as part of the text. Use straight ones.';
