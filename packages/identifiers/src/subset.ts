/** Whether `whole` holds every identifier of `part`. An empty `whole` is no wildcard. */
export function isSubset<Id extends string>(part: readonly Id[], whole: readonly Id[]): boolean {
  if (part === whole) return true;
  for (let index = 0; index < part.length; index++) if (!whole.includes(part[index] as Id)) return false;
  return true;
}
