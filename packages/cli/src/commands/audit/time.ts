import { InputError, parseDuration } from '@securetoolkit/guard';

const isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** An ISO 8601 time, in UTC as the log shows it unless it has an offset; or an age. */
export function parseTime(option: string, text: string): Date {
  const time = /^\d+ ?[smhdw]$/.test(text) ? new Date(Date.now() - parseDuration(text) * 1000) : calendarTime(text);
  if (time && !Number.isNaN(time.getTime())) return time;
  throw new InputError(
    `${option} "${text}" is not a time. Write 2027-01-31, 2027-01-31T09:30, or an age such as 2h or 90d.`,
  );
}

function calendarTime(text: string): Date | undefined {
  const [, day, clock = '00:00', zone = 'Z'] = isoTime.exec(text) ?? [];
  // JavaScript would read 30 February as a day in March.
  if (day === undefined || new Date(day).getUTCDate() !== Number(day.slice(-2))) return undefined;
  return new Date(`${day}T${clock}${zone}`);
}
