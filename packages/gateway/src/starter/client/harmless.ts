import { existsSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';

// A secret cannot be recognised, so these recognise what is plainly none. A mistake costs one value to copy by hand.

const secretWord = /token|secret|pass|pwd|key|auth|cred|bearer|cookie|session|signature|private|licen[sc]e|salt|dsn/i;
const secretShortWord = /(?:^|[^a-z])(?:pat|pw|pin|sig|sid|jwt|otp|code)(?:$|[^a-z])/i;
const placeName = /(?:^|_)(?:path|dir|directory|folder|file|home|root|host|hostname|url)$|^PYTHONPATH$/i;
const settingName =
  /(?:^|_)(?:level|env|mode|region|port|tools|toolsets|tz|lang|timeout|encoding|transport|debug|version)$/i;
const plainHeader = /^(?:accept|content-type|user-agent|x-mcp-(?:toolsets|tools|readonly))$/i;
/** A word, a word such as `python3`, `k8s` or `v2`, or a short number. */
const word =
  /^(?:\p{Lu}?[\p{Ll}\p{Lo}\p{M}]{1,20}(?:\p{Lu}\p{Ll}{2,12}){0,2}\d?|\p{Lu}{1,12}|[a-z]\d{1,2}[a-z]?|\d{1,5})$/u;
const signsOfSecret = [
  /(?:^|[^a-z])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sprw]k[-_]|ntn_|hf_|npm_|tvly-|lin_api_|AKIA|AIza)/,
  /secret|passw|token/i,
  // A login, as in user:password@host.
  /:.*@/,
  // One word that is long, or ends in a digit, or is joined to -p.
  /^(?:\p{L}{13,}|\p{L}+\d+|\d{5,}|-p\p{L}{4,})$/u,
  // Letters that nobody could pronounce.
  /[b-df-hj-np-tv-xz]{6}/i,
];
const longestText = 1000;

export function namesSecret(name: string): boolean {
  return secretWord.test(name) || secretShortWord.test(name);
}

export function isHarmlessVariable(name: string, value: string): boolean {
  if (value === '' || isPlace(value)) return true;
  const isSetting = settingName.test(name) || (placeName.test(name) && /[./\\]|^localhost$/.test(value));
  return !namesSecret(name) && (/^(?:true|false|[01])$/i.test(value) || (isSetting && isHarmlessText(value)));
}

export function isHarmlessHeader(name: string, value: string): boolean {
  return value === '' || (plainHeader.test(name) && isHarmlessText(value));
}

/** `flag` is the option that the value belongs to, if any. */
export function isHarmlessArgument(flag: string, value: string): boolean {
  if (isPlace(value)) return true;
  // With npx, -p names a package; elsewhere, a password.
  const secretFlag =
    namesSecret(flag) || /^(?:-[aHkKPt]|--headers?)$/.test(flag) || (flag === '-p' && !/[/:]/.test(value));
  if (secretFlag || (/^(?:-u|--user)$/.test(flag) && value.includes(':'))) return false;
  return isHarmlessText(value);
}

export function isHarmlessText(text: string): boolean {
  if (isPlace(text)) return true;
  if (text.length > longestText) return false;
  const rest = isAbsolute(text) ? text.slice(existingPart(text).length) : text;
  const isPath = /^(?:[~.]{0,2}[/\\]|[a-z]:[/\\])/i.test(text);
  if (/[^\p{L}\p{M}\d @~._/\\:,=+-]/u.test(rest) || (rest.includes(' ') && !isPath)) return false;
  if (signsOfSecret.some((sign) => sign.test(rest))) return false;
  if (rest.split(/[,/]/).some((part) => namesSecret(/^[^=:]*(?=[=:])/.exec(part)?.[0] ?? ''))) return false;
  return rest.split(/[^\p{L}\p{M}\d]+/u).every((part) => part === '' || word.test(part));
}

function existingPart(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : existingPart(dirname(path));
}

function isPlace(text: string): boolean {
  return /^\.{1,2}$|[/\\]/.test(text) && existsSync(text);
}
