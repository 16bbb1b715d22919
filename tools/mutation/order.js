const neighbours = 8;
const fewTests = 40;
const slowMilliseconds = 50;

/** A test's identifier is `file#position`. The file alone stands for its loading, and so for all its tests. */
export function fileOf(id) {
  return id.split('#')[0];
}

/** What a run without mutants teaches about the order in which to try tests. */
export function survey(tests, coverage) {
  const reaching = {};
  for (const [id, mutants] of Object.entries(coverage))
    for (const mutant of Object.keys(mutants)) (reaching[mutant] ??= []).push(id);
  return {
    tests: tests.map(({ id, timeSpentMs }) => ({ id, file: fileOf(id), isSlow: timeSpentMs > slowMilliseconds })),
    rarelyReached: Object.fromEntries(Object.entries(reaching).filter(([, ids]) => ids.length <= fewTests)),
  };
}

/**
 * Every test that reaches a mutant, with the likely killers first: those of recent mutants, those that enter a rare branch
 * just after it, and those of its package. The order only saves time.
 */
export function inOrder({ tests, rarelyReached }, { activeMutant, testFilter }, recentKillers) {
  const reaching = new Set(testFilter);
  const following = Array.from({ length: neighbours }, (_, step) => Number(activeMutant.id) + step + 1);
  const likely = new Set([...recentKillers, ...following.flatMap((mutant) => rarelyReached[mutant] ?? [])]);
  const rankOf = ({ id, file, isSlow }) => {
    const isNear = activeMutant.fileName.includes(file.split('/', 2).join('/'));
    if (isSlow) return likely.has(id) ? 2 : 4;
    if (likely.has(id)) return 0;
    return isNear ? 1 : 3;
  };
  return tests
    .filter(({ id, file }) => reaching.has(id) || reaching.has(file))
    .map((test) => ({ id: test.id, rank: rankOf(test) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ id }) => id);
}
