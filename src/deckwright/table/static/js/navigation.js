/** Moving between pages without a reload. */

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {MouseEvent} event */
export function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const plainClick = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (
    link &&
    plainClick &&
    link.origin === location.origin &&
    !link.hasAttribute("download") &&
    !link.target &&
    !link.hash
  ) {
    event.preventDefault();
    go(link.pathname);
  }
}
