import type { Approval } from '../approvals/approval.js';
import type { Origin, TracedValue } from '../flow/origin.js';
import { counted, type Excerpts } from './excerpt.js';
import { hostOf, hostWarnings } from './hosts.js';
import type { Presentation, ShownTarget } from './presentation.js';

const most = { doubtful: 50, trusted: 5, characters: 240, name: 80, knownHosts: 20 };

export const leadsTo = 'This leads to ';

function isDoubtful(traced: TracedValue): boolean {
  return traced.origin.from === 'unknown';
}

function originInWords(origin: Origin, excerpts: Excerpts): string {
  switch (origin.from) {
    case 'user':
      return 'you typed this';
    case 'tool':
      return `from ${excerpts.line(origin.tool, 128)}`;
    case 'policy':
      return 'trusted by your policy';
    case 'choice':
      return 'you chose to trust this';
    case 'unknown':
      return 'not from you or a trusted source';
  }
}

/** The hosts that an attacker would imitate: the person's own, and those of the call's trusted targets. */
export function knownHosts({ user, origins }: Approval): string[] {
  const trusted = origins.filter((traced) => !isDoubtful(traced)).slice(0, 1000);
  const hosts = [hostOf(user), ...trusted.map(({ value, kind }) => hostOf(value, kind))];
  return [...new Set(hosts.flatMap((host) => (host?.name ? [host.name] : [])))].slice(0, most.knownHosts);
}

function shownTarget(traced: TracedValue, known: readonly string[], excerpts: Excerpts): ShownTarget {
  const { role, kind, value = null, resolved } = traced;
  const host = kind === 'path' ? undefined : hostOf(value, kind);
  const warnings = host ? hostWarnings(host, known) : [];
  if (host && !excerpts.fits(value, most.characters)) {
    warnings.push(host.name ? `Its host is ${host.name}.` : 'It has no valid host name.');
  }
  if (resolved !== undefined && resolved !== value) {
    warnings.push(leadsTo + excerpts.line(resolved, most.characters));
  }
  return {
    role: role === 'link' ? 'link' : 'target',
    argument: excerpts.line(traced.argument, most.name),
    value: excerpts.line(value, most.characters),
    origin: originInWords(traced.origin, excerpts),
    doubtful: isDoubtful(traced),
    trustable: traced.trustable === true,
    warnings,
  };
}

/** Doubtful and trusted values have separate room, and targets go before links, so neither can crowd the other out. */
export function presentTargets(
  origins: readonly TracedValue[],
  known: readonly string[],
  excerpts: Excerpts,
): Pick<Presentation, 'targets' | 'moreTargets' | 'canTrust'> {
  const all = ['target', 'link'].flatMap((role) => origins.filter((traced) => traced.role === role));
  const doubtful = all.filter(isDoubtful);
  const trusted = all.filter((traced) => !isDoubtful(traced));
  const keptDoubtful = excerpts.first(doubtful, most.doubtful);
  const kept = [...keptDoubtful, ...excerpts.first(trusted, most.trusted)];

  const offered = all.filter((traced) => traced.trustable).length;
  const seenWhole = kept.filter(
    ({ trustable, value = null, resolved = null }) =>
      trustable && [value, resolved].every((shown) => excerpts.fits(shown, most.characters)),
  );
  const unseenDoubtful = doubtful.length - keptDoubtful.length;
  const verdict = unseenDoubtful
    ? `${unseenDoubtful.toLocaleString('en')} not from you or a trusted source`
    : 'all trusted';
  return {
    targets: kept.map((traced) => shownTarget(traced, known, excerpts)),
    ...(kept.length < all.length && { moreTargets: `${counted(all.length - kept.length, 'more target')}: ${verdict}` }),
    canTrust: offered > 0 && seenWhole.length === offered,
  };
}
