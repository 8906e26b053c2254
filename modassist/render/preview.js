"use strict";

async function copy(button) {
  const piece = button.closest(".piece");
  const part = [...piece.querySelectorAll("button[data-what]")].indexOf(button);
  const source = piece.querySelectorAll("textarea")[part];
  const status = document.getElementById("status");
  try {
    await navigator.clipboard.writeText(source.value);
    button.textContent = button.textContent.replace(/^Copy\b(.*)/, "Copied$1 ✓");
    button.classList.add("done");
    status.textContent = `On the clipboard: ${button.dataset.what}`;
  } catch {
    // The clipboard may still hold another player's secret, so a failure must be plain to see.
    piece.open = source.parentElement.open = true;
    source.focus();
    source.select();
    status.textContent = "Not copied. The text is selected: copy it with Ctrl+C or ⌘C.";
  }
}

for (const button of document.querySelectorAll("button[data-what]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault(); // a message stays folded
    copy(button);
  });
}

for (const spoiler of document.querySelectorAll(".spoiler")) {
  spoiler.addEventListener("click", () => spoiler.removeAttribute("style"));
}
