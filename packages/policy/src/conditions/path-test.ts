import { resolvedPath } from '@securetoolkit/requests';
import type { Condition } from './condition.js';
import type { TextTest } from './text-test.js';
import { doubt, no, yes, type Truth } from './truth.js';

const webUrl = /^https?:\/\/(?!.*\.\.)/is;

/** A relative name that every tool reads alike. If the host did not resolve one, it had no folder to read it in. */
function isPlainName(text: string): boolean {
  return text.length <= 4096 && !/^[/~\s"']|[\s"']$|:\/|\\/.test(text);
}

/**
 * Tests where a path leads. Its spelling can only raise a doubt, unless the value may be mere text: then a spelling
 * that fits is enough, as long as no link leads it elsewhere.
 */
export function followingLinks(test: (text: string) => Truth, as: Condition['as']): TextTest {
  return (text, request) => {
    const resolved = request ? resolvedPath(request, text) : text;
    if (resolved === undefined) {
      const isText = as === undefined || (as === 'pathOrText' && (isPlainName(text) || webUrl.test(text)));
      return isText ? test(text) : doubt;
    }
    const ofPlace = test(resolved);
    if (ofPlace === yes || resolved === text) return ofPlace;
    const ofSpelling = test(text);
    if (ofSpelling === yes && as !== 'path' && isPlainName(text) && resolved.endsWith(`/${text.replace(/^\.\//, '')}`))
      return yes;
    return (ofPlace | ofSpelling) === no ? no : doubt;
  };
}
