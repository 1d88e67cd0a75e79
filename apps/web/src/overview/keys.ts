const SEARCH = '.overview input[type=search]';
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** "/" goes to the search, the arrows from there through the models, and Enter in it opens the first. */
function onKey(event: KeyboardEvent): void {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !(target instanceof Element)) return;
  if (target !== document.body && !target.closest('.overview, .brand')) return;
  const search = document.querySelector<HTMLInputElement>(SEARCH);
  const links = [...document.querySelectorAll<HTMLElement>('.model-title a')];
  const step = target.closest('.segments') ? undefined : STEPS[key];
  if (key === '/' && target !== search) search?.select();
  else if (key === 'Enter' && target === search && search.value) links[0]?.click();
  else if (step === undefined) return;
  else {
    const at = links.findIndex((link) => link.closest('li')?.contains(target)) + step;
    (at < 0 ? search : links[at])?.focus();
  }
  event.preventDefault();
}

export function listenToOverviewKeys(): () => void {
  window.addEventListener('keydown', onKey);
  return () => window.removeEventListener('keydown', onKey);
}
