import { Stamp } from './sealed.js';

/**
 * Complete structural equality over sealed values and the plain data inside them, hidden content included.
 * A sealed value never equals an unsealed copy or a value of another type.
 */
export function equals(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false;

  const mark = Stamp.markOf(left);
  const other = Stamp.markOf(right);
  if (mark === undefined || other === undefined) return mark === other && samePlainData(left, right);
  const { kind } = mark;
  return (
    kind === other.kind &&
    !kind.byIdentity &&
    sameFields(left, right) &&
    equals(kind.compared(mark.hidden as never), kind.compared(other.hidden as never))
  );
}

/** A Map or a class instance has state that its keys do not show, so it can equal only itself. */
export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

function samePlainData(left: object, right: object): boolean {
  return Array.isArray(left) ? sameItems(left, right) : isPlain(left) && isPlain(right) && sameFields(left, right);
}

function sameItems(left: readonly unknown[], right: object): boolean {
  if (!Array.isArray(right) || left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (!equals(left[index], right[index])) return false;
  return true;
}

function sameFields(left: object, right: object): boolean {
  const keys = Object.keys(left);
  const otherKeys = Object.keys(right);
  if (keys.length !== otherKeys.length) return false;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    if (key !== otherKeys[index] && !Object.hasOwn(right, key)) return false;
    if (!equals((left as Record<string, unknown>)[key], (right as Record<string, unknown>)[key])) return false;
  }
  return true;
}
