// Keeps what is typed into a page's boxes. `changed(kept, boxes)` hears whether that worked.

globalThis.keepBoxes = (sheet, changed = () => {}) => {
  const boxes = [...document.querySelectorAll("section [name]")];
  // Each box has its own entry, so a second tab cannot overwrite the rest with older answers.
  const entry = (box) => `${sheet} ${box.name}`;
  let kept = true; // one answer that could not be stored is reason to go on warning

  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      kept = false;
    }
    changed(kept, boxes);
  }

  const restore = () =>
    withStorage((storage) => {
      for (const box of boxes) box.value = storage.getItem(entry(box)) ?? box.value;
    });
  for (const box of boxes)
    box.oninput = () => withStorage((storage) => storage.setItem(entry(box), box.value));
  addEventListener("storage", restore);
  restore();
  return boxes;
};
