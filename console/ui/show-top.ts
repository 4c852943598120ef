/** For when the page's content is replaced, along with whatever had the focus. */
export function showTop(): void {
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}
