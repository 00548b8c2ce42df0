function snapshot(limit) {
  // Copies made in an inert document load nothing and run nothing.
  function flatten(node, inert) {
    const copy = inert.importNode(node, false);
    let children = (node.shadowRoot ?? node).childNodes;
    if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) {
      children = node.assignedNodes();
    }
    for (const child of children) {
      copy.appendChild(flatten(child, inert));
    }
    return copy;
  }

  let root = document.documentElement;
  if (root && Array.prototype.some.call(root.querySelectorAll("*"), (e) => e.shadowRoot)) {
    root = flatten(root, document.implementation.createHTMLDocument());
  }
  const html = "<!DOCTYPE html>\n" + (root?.outerHTML ?? "");
  if (html.length > limit) {
    return { TooLarge: true };
  }
  const changed = html !== globalThis.previousSnapshot;
  globalThis.previousSnapshot = html;
  return { HTML: changed ? html.toWellFormed() : "" };
}
