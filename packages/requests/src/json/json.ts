export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** Assigns an own key. Plain assignment to `__proto__` would set the prototype instead. */
export function setMember(target: Record<string, Json>, key: string, value: Json): void {
  if (key === '__proto__')
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  else target[key] = value;
}

/** A deep copy that is free to change. */
export function mutableCopy(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (isList(value)) {
    const items = [...value];
    for (let index = 0; index < items.length; index++) items[index] = mutableCopy(items[index] as Json);
    return items;
  }
  // Assigning is the quicker, but only spreading makes `__proto__` an own key.
  const members: Record<string, Json> = Object.hasOwn(value, '__proto__') ? { ...value } : Object.assign({}, value);
  for (const key in members) {
    const member = members[key];
    if (typeof member === 'object' && member !== null && Object.hasOwn(members, key))
      members[key] = mutableCopy(member);
  }
  return members;
}
