const joiningScripts = [
  ...['Arabic', 'Syriac', 'Nko', 'Mongolian', 'Devanagari', 'Bengali', 'Gurmukhi', 'Gujarati', 'Oriya', 'Tamil'],
  ...['Telugu', 'Kannada', 'Malayalam', 'Sinhala', 'Myanmar', 'Khmer'],
];
const joining = String.raw`[[${joiningScripts.map((name) => String.raw`\p{scx=${name}}`).join('')}]&&[\p{L}\p{M}]]`;

/** Characters that draw nothing, but that ordinary writing needs in exactly these places. */
const needed = [
  // Persian, Hindi and others are spelt with joiners.
  String.raw`(?<=${joining})[\u200C\u200D](?=${joining})`,
  String.raw`(?<=[${joining}&&\p{M}])[\u200C\u200D]`,
  // Emoji are built with joiners and selectors.
  String.raw`(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})`,
  String.raw`(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]`,
  String.raw`(?<=[0-9#*])\uFE0F(?=\u20E3)`,
  // The spaces of French punctuation, of grouped digits and of CJK.
  String.raw`(?<=[«\d])[\u00A0\u202F]|[\u00A0\u202F](?=[»:;!?])`,
  String.raw`(?<=[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}])\u3000`,
].join('|');

const unseen = [
  // Arabic number signs are format characters that do draw something.
  String.raw`[[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{1D159}]--[ \u0600-\u0605\u06DD]]`,
  // A tower of accents, or one with no letter of its own, draws over its neighbours.
  String.raw`(?<=^|\p{M}{6})\p{M}`,
  // The bracket that opens an escape, and others where they imitate it.
  String.raw`⟨|[<‹\u2329\u3008\u276C\u276E\u2770\u29FC](?=U\+)`,
].join('|');

const escapableSource = String.raw`(?=[^ -;=-~])(?:\p{RGI_Emoji_Tag_Sequence}|(?=(${unseen}))(?!${needed})\1{1,9999})`;
/** It takes milliseconds to compile, and most text is plain. */
let escapable: RegExp | undefined;

const names: Readonly<Record<string, string>> = { '\n': 'newline', '\r': 'return', '\t': 'tab' };

/**
 * Makes untrusted text safe to show on one line. Invisible, control and direction-changing characters become escapes
 * such as `⟨U+202E⟩`, `⟨newline⟩` or `⟨U+200B ×40⟩`, and ordinary text in any script stays as it is. `⟨` is itself
 * escaped, so two different texts never give the same result. HTML needs its own escaping as well.
 */
export function visible(text: string): string {
  if (!/[^ -;=-~]/.test(text)) return text;
  escapable ??= new RegExp(escapableSource, 'gv');
  return text.replace(escapable, (run, character: string | undefined) => {
    if (character === undefined) return run;
    const name = names[character] ?? `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
    return run === character ? `⟨${name}⟩` : `⟨${name} ×${run.length / character.length}⟩`;
  });
}
