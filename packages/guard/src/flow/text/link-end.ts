const ending = /[\s<>"`|“”«»，、；！？（）「」『』【】]|。(?![a-z])/iy;
const trailing = /[.,;:!?'’*_~…。—–}]/;

/** Where a link that starts at `start` ends in running text: before a bracket that it did not open, and before final punctuation. */
export function linkEnd(text: string, start: number): number {
  let end = start;
  for (let open = 0; end < text.length; end++) {
    const character = text.charAt(end);
    ending.lastIndex = end;
    if (character === '(' || character === '[') open++;
    else if (character === ')' || character === ']' ? --open < 0 : ending.test(text)) break;
  }
  while (end > start + 1 && trailing.test(text.charAt(end - 1))) end--;
  return end;
}
