// A source is bytes. A textarea cannot hold them all: it turns CR into LF, and knows nothing of Latin-1.
// So each byte that is not part of a visible UTF-8 character has a private-use character to stand in for it.

const FIRST = 0xef00;
const STAND_IN = /([\uef00-\uefff])/;
const NEEDS_STAND_INS = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}\uef00-\uefff]/gu;
// One well-formed UTF-8 character of several bytes, or else one stray byte.
const BEYOND_ASCII = new RegExp(
  "[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|" +
    "(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]",
  "g",
);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const strictDecoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
const toLatin1 = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
const fromLatin1 = (text) => Uint8Array.from(text, (char) => char.charCodeAt(0));

export const standIn = (byte) => String.fromCharCode(FIRST + byte);

/** The byte that a character stands in for, if any. */
export const byteOf = (char) => (STAND_IN.test(char) ? char.charCodeAt(0) - FIRST : null);

/** Plain text as the editor holds it. */
export const fromPlain = (plain) =>
  plain.replace(NEEDS_STAND_INS, (char) => Array.from(encoder.encode(char), standIn).join(""));

/** The editor's text as other programs can take it. Bytes that are no UTF-8 become Latin-1. */
export function toPlain(text) {
  const bytes = toBytes(text);
  return asUtf8(bytes) ?? toLatin1(bytes);
}

export function toText(bytes) {
  const ascii = toLatin1(bytes).replace(/[\0-\b\v-\x1f\x7f]/g, (char) => standIn(char.charCodeAt(0)));
  return ascii.replace(BEYOND_ASCII, (found) =>
    found.length > 1 ? fromPlain(decoder.decode(fromLatin1(found))) : standIn(found.charCodeAt(0)),
  );
}

export function toBytes(text) {
  const bytes = new Uint8Array(3 * text.length);
  let size = 0;
  text.split(STAND_IN).forEach((part, index) => {
    if (index % 2) bytes[size++] = byteOf(part);
    else size += encoder.encodeInto(part, bytes.subarray(size)).written;
  });
  return bytes.subarray(0, size);
}

export const toBase64 = (text) => btoa(toLatin1(toBytes(text)));
export const fromBase64 = (base64) => toText(fromLatin1(atob(base64)));

/** The score, as the judge counts it. In a language with a code page, each of its characters is one byte. */
export function count(text, codePage = []) {
  const bytes = toBytes(text);
  const plain = asUtf8(bytes);
  const chars = plain === null ? bytes : [...plain];
  const fitsPage = chars.every((char) => codePage.includes(char) || (char === "\n" && codePage.includes("¶")));
  return { bytes: fitsPage ? chars.length : bytes.length, chars: chars.length };
}

function asUtf8(bytes) {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return null;
  }
}
