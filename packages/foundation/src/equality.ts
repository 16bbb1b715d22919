import { Stamp } from './sealed.js';

/**
 * Complete structural equality over sealed values and the plain data inside them, hidden content included.
 * A sealed value never equals an unsealed copy or a value of another type.
 */
export function equals(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false;

  const kind = Stamp.kindOf(left);
  if (kind !== Stamp.kindOf(right)) return false;
  if (kind === undefined)
    return Array.isArray(left) ? sameItems(left, right) : isPlain(left) && isPlain(right) && sameFields(left, right);
  return (
    !kind.byIdentity &&
    sameFields(left, right) &&
    equals(kind.compared(Stamp.hiddenOf(left) as never), kind.compared(Stamp.hiddenOf(right) as never))
  );
}

/** A Map or a class instance has state that its keys do not show, so it can equal only itself. */
export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

function sameItems(left: readonly unknown[], right: object): boolean {
  if (!Array.isArray(right) || left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (!equals(left[index], right[index])) return false;
  return true;
}

function sameFields(left: object, right: object): boolean {
  const keys = Object.keys(left);
  if (keys.length !== Object.keys(right).length) return false;
  for (const key of keys) {
    if (!Object.hasOwn(right, key) || !equals(left[key as keyof object], right[key as keyof object])) return false;
  }
  return true;
}
