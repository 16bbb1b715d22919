// Text pasted from a page or a document has spaces that look plain, but that YAML reads as letters.
const special = String.raw`[\u00a0\u2000-\u200b\u3000]`;

export const specialSpace = 'This line holds a no-break or other special space. Use plain spaces.';

export const anySpecialSpace = new RegExp(special);

/** A key that has taken in its indentation, or the value after its colon. */
export const swollenKey = new RegExp(String.raw`^${special}|:\u00a0`);

/** The start of a line, up to a special space after its key. */
export const unspacedKey = new RegExp(String.raw`^[ -]*\w[\w.-]*:(?=${special})`, 'm');
