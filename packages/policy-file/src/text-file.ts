import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InputError, messageOf, visible } from '@securetoolkit/guard';

export interface TextFileOptions {
  readonly maxMebibytes: number;
  /** What to say if the file does not exist. */
  readonly ifMissing?: string;
}

/** Reads UTF-8 text without its byte-order mark, or throws an `InputError` that names the file and the cause. */
export async function readTextFile(file: string, options: TextFileOptions): Promise<string> {
  const { maxMebibytes, ifMissing = 'There is no such file.' } = options;
  const maxBytes = maxMebibytes * 2 ** 20;
  const causes: Partial<Record<string, string>> = {
    ENOENT: ifMissing,
    EISDIR: 'This is a folder. Name a file.',
    EACCES: 'Your account may not read this file.',
  };
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error: unknown) => {
    const cause = causes[(error as NodeJS.ErrnoException).code ?? ''] ?? `It cannot be read (${messageOf(error)}).`;
    throw new InputError(visible(`${file}: ${cause}`), { cause: error });
  });
  if (bytes.length > maxBytes) throw new InputError(`${visible(file)}: This file can be at most ${maxMebibytes} MiB.`);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !bytes.includes(0)) return text;
  const line = text.slice(0, text.search(/[\0\ufffd]/)).split('\n').length;
  throw new InputError(
    `${visible(file)}:${line}: This is not UTF-8 text. Save it as UTF-8: in PowerShell, with "Out-File -Encoding utf8" in place of ">".`,
  );
}
