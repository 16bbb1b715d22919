import { InputError } from '../errors.js';
import { quote } from './problems.js';

const secondsIn: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export const durationSyntax = /^([1-9]\d{0,8}) ?([smhdw])$/;
export const durationAdvice = 'Write a whole number and s, m, h, d or w, such as 90s, 15m, 24h or 7d.';

/** The seconds in a duration such as `90s`, `15m`, `24h`, `7d` or `2w`. */
export function parseDuration(text: string): number {
  const [, count, unit = ''] = durationSyntax.exec(text) ?? [];
  const seconds = secondsIn[unit];
  if (seconds === undefined) throw new InputError(`${quote(text)} is not a duration. ${durationAdvice}`);
  return Number(count) * seconds;
}
