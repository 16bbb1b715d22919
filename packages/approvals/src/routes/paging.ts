import type { Context } from 'hono';

export const pageSize = 50;

/** Counted from 1. */
export function pageNumber(context: Context): number {
  const page = context.req.query('page') ?? '';
  return /^[1-9]\d{0,5}$/.test(page) ? Number(page) : 1;
}
