/** Files that go to and from the player. Browsers allow both only just after a press. */

export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Resolves to the text of the file that the player picks; never, if they pick none. */
export async function pickTextFile(maxBytes: number): Promise<string> {
  const input = document.createElement('input');
  input.type = 'file';
  await new Promise((picked) => {
    input.onchange = picked;
    input.click();
  });
  const [file] = input.files!;
  if (file.size > maxBytes) throw new Error(`This file is over the limit of ${maxBytes / 1e6} MB.`);
  return file.text();
}
