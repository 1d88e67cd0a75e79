// What Playwright cannot do in Firefox over WebDriver BiDi, done in other ways.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { type BrowserContext, expect, type Locator } from '@playwright/test';

/** Playwright fills a field by setting its value, which React takes for no change. */
function fillByTyping(): void {
  const insert = (text: string) => void document.execCommand('insertText', false, text);
  Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set: () => undefined });
}

/** A driven mouse starts a drag but never drops, so the events of both are made here. */
function dropByMouse(): void {
  let source: EventTarget | null = null;
  const onDragStart = (event: DragEvent) => {
    if (!event.isTrusted) return;
    source = event.target;
    event.preventDefault();
    event.stopPropagation();
  };
  const onMouseUp = ({ clientX, clientY }: MouseEvent) => {
    if (!source) return;
    const init = { bubbles: true, cancelable: true, clientX, clientY, dataTransfer: new DataTransfer() };
    const target = document.elementFromPoint(clientX, clientY);
    const steps = Object.entries({
      dragstart: source,
      dragenter: target,
      dragover: target,
      drop: target,
      dragend: source,
    });
    source = null;
    for (const [at, [type, receiver]] of steps.entries())
      setTimeout(() => receiver?.dispatchEvent(new DragEvent(type, init)), at);
  };
  window.addEventListener('dragstart', onDragStart, true);
  window.addEventListener('mouseup', onMouseUp, true);
}

/** The driver dismisses a file dialog at once, and only then hands over its files. */
function keepFileDialogsOpen(): void {
  const { click } = HTMLInputElement.prototype;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener('cancel', (event) => event.stopImmediatePropagation(), true);
    click.call(this);
  };
}

export async function prepareFirefox(context: BrowserContext): Promise<void> {
  for (const script of [fillByTyping, dropByMouse, keepFileDialogsOpen]) await context.addInitScript(script);
}

/** Firefox reports no download of a blob, so its folder is watched. Gives the new file's path. */
export async function downloadInto(folder: string, trigger: Locator): Promise<string> {
  const files = () => (existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : []);
  const before = files();
  const isDone = (file: string) => !file.endsWith('.part') && Boolean(statSync(file, { throwIfNoEntry: false })?.size);
  const added = () => files().find((file) => !before.includes(file) && isDone(file));
  await trigger.click();
  await expect.poll(added).toBeDefined();
  return added() ?? '';
}
