import type { Json } from '@securetoolkit/requests';
import type { Approval } from '../approvals/approval.js';
import { counted, type Excerpts } from './excerpt.js';
import { hostOf, hostWarnings } from './hosts.js';
import type { Presentation } from './presentation.js';

const most = { arguments: 24, name: 80, characters: 800, lines: 14 };

/** True only if the targets account for every part of the value, so that nothing which will run goes unshown. */
function isShownByTargets(value: Json, targets: readonly (Json | undefined)[] = []): boolean {
  const parts: readonly Json[] = Array.isArray(value) ? value : [value];
  return parts.length > 0 && parts.length === targets.length && parts.every((part, index) => part === targets[index]);
}

function isLong(value: Json): boolean {
  return typeof value === 'string' ? value.length > 100 || value.includes('\n') : typeof value === 'object';
}

/** Each argument has its own room, and short ones such as an amount go first, so that a long one hides none. */
export function presentDetails(
  { args, origins }: Approval,
  known: readonly string[],
  excerpts: Excerpts,
): Pick<Presentation, 'details' | 'moreDetails'> {
  const targets = new Map<string, (Json | undefined)[]>();
  for (const { role, argument, value } of origins) {
    if (role !== 'target') continue;
    if (!targets.has(argument)) targets.set(argument, []);
    targets.get(argument)?.push(value);
  }
  const rest = Object.entries(args).filter(([name, value]) => !isShownByTargets(value, targets.get(name)));
  const ordered = [...rest.filter(([, value]) => !isLong(value)), ...rest.filter(([, value]) => isLong(value))];

  const details = excerpts.first(ordered, most.arguments).map(([name, value]) => {
    const host = hostOf(value);
    return {
      name: excerpts.line(name, most.name),
      lines: excerpts.lines(value, most),
      warnings: host ? hostWarnings(host, known) : [],
    };
  });
  const left = rest.length - details.length;
  return { details, ...(left > 0 && { moreDetails: counted(left, 'more argument') }) };
}
