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

/** Makes an own key. Plain assignment would set the prototype for `__proto__`, and throw for a frozen `constructor`. */
export function setMember(target: Record<string, Json>, key: string, value: Json): void {
  Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A deep copy that is free to change. */
export function mutableCopy(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (isList(value)) {
    const items = [...value];
    for (let index = 0; index < items.length; index++) items[index] = mutableCopy(items[index] as Json);
    return items;
  }
  // Spreading makes every key an own one, so that assigning to `__proto__` below is ordinary.
  const members = { ...value };
  for (const key in members) {
    const member = members[key];
    if (typeof member === 'object' && member !== null && Object.hasOwn(members, key))
      members[key] = mutableCopy(member);
  }
  return members;
}
