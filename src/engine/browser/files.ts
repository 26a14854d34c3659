/** Files that go to and from the player. Browsers allow both only just after a press. */
import { addElement } from './stage';

export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Resolves to the text of the file that the player picks; never, if they pick none. */
export async function pickTextFile(parent: Element, maxBytes: number): Promise<string> {
  parent.querySelector('input[type=file]')?.remove();
  // WebKit opens a picker only for an input that is in the page, and not for a later `click()`.
  const input = addElement(parent, 'input', 'display:none');
  input.type = 'file';
  try {
    input.showPicker();
  } catch {
    throw new Error('This browser opens a file only just after a key, a click or a tap.');
  }
  await new Promise((picked) => input.addEventListener('change', picked));
  const [file] = input.files!;
  if (file.size > maxBytes) throw new Error(`This file is over the limit of ${maxBytes / 1e6} MB.`);
  return file.text();
}
