// Lists what is too small, cut off or covered on a page. Of the parts that may scroll, only the
// size of the text and its line breaks are checked.
([width, height, mayScroll]) => {
  const faults = new Set();
  const isOnShow = (part) =>
    part.checkVisibility({ visibilityProperty: true }) && !part.closest(".unseen, .lamps .status");
  const nameOf = (part) => `${part.className || part.parentElement.className}`;
  const within = (a, b) =>
    a.left >= b.left - 1.5 &&
    a.right <= b.right + 1.5 &&
    a.top >= b.top - 1.5 &&
    a.bottom <= b.bottom + 1.5;

  function isCutOff(box, part) {
    if (mayScroll && part.closest(mayScroll)) return false;
    for (let outer = part; outer; outer = outer.parentElement)
      if (
        getComputedStyle(outer).overflow !== "visible" &&
        !within(box, outer.getBoundingClientRect())
      )
        return true;
    return !within(box, new DOMRect(0, 0, width, height));
  }

  const things = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const part = text.parentElement;
    if (!text.data.trim() || !isOnShow(part) || part.closest("svg")) continue;
    const said = `${nameOf(part)}: ${text.data.slice(0, 24)}`;
    if (parseFloat(getComputedStyle(part).fontSize) < 11.99) faults.add(`small: ${said}`);
    for (const word of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.add(`broken word: ${said}`);
      things.push({ part, said, box: range.getBoundingClientRect() });
    }
  }
  for (const part of document.querySelectorAll("main :is(.card:not(.backs *), .actions button)"))
    if (isOnShow(part))
      things.push({ part, said: nameOf(part), box: part.getBoundingClientRect() });

  const fixed = things.filter(({ part }) => !(mayScroll && part.closest(mayScroll)));
  const blockOf = (part) =>
    part.closest(".hand, .controls, .commentary, .banners, .seat, .screen, .plays, .facts, .stage");
  for (const { part, said, box } of fixed) {
    if (isCutOff(box, part)) faults.add(`cut off: ${said}`);
    for (const other of fixed) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 2 && down > 2 && blockOf(part) !== blockOf(other.part))
        faults.add(`overlap: ${[said, other.said].sort().join(" and ")}`);
    }
  }
  return [...faults];
};
