/** The most that one snapshot may hold. `operands` bounds each list in a condition, and `pattern` counts characters. */
export const policyLimits = Object.freeze({
  rules: 100_000,
  tools: 10_000,
  clauses: 64,
  operands: 100_000,
  pattern: 4096,
  obligations: 16,
  scope: 1024,
});
