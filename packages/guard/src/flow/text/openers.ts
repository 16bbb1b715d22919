/** Words that open requests so often that an attacker could count on them. */
const usual = new Set(
  `add after also and answer any are ask before book but buy call can cancel change check close copy could create dear
  delete did do does don't draft edit email fetch find finally first fix for forward from get give go good great hello
  help here hey hi how if in invite is it it's just let let's list look mail make message move my next no not note now
  ok okay on once open our pay please post put read refund remind remove reply run save schedule search see send set
  share show so sorry sure summarise summarize take tell thank thanks that the then there these they this today tomorrow
  transfer try update use visit we what what's when where which who why will with would write yes you your
  bitte bonjour danke gracias hallo hola merci por`.split(/\s+/),
);
/** What follows a command, and seldom a name. */
const object = /^ (?:the|an?|my|our|your|his|her|their|me|us|him|them|it|this|these|those|all|every)\b/;

/** Whether a word that opens a sentence has its capital for that reason alone, as in "Settle my bill" and unlike "Bob called". */
export function isOrdinaryOpener(text: string, start: number, end: number): boolean {
  return usual.has(text.slice(start, end).toLowerCase().replace('’', "'")) || object.test(text.slice(end, end + 8));
}

/** Only these show that a word is in the middle of a sentence. */
const midSentence = /(?:[\p{L}\p{N}\p{M},;&%)\]]['"’”`]?|[,;])[*_]*[ \t\u00a0]*[([*_]*$/u;

export function opensSentence(text: string, start: number): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  // "1) Pay" and "(a) Pay" open an item of a list.
  return !midSentence.test(before) || /(?:^|[\s([])\w{1,2}[)\]]\W*$/.test(before);
}
