/**
 * Settings for the store's functions, all of whose statements are meant to use an index. Entries come and go faster than
 * the server's statistics, by which it would now and then scan a table that has grown, or sort a whole chain.
 */
export const indexedPlans =
  'SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off';
