// Conveniences only: every page works without them.

// A file that is too large is refused before it is sent.
for (const input of document.querySelectorAll("input[data-max-bytes]")) {
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
    input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
    if (tooLarge) input.reportValidity();
  });
}

// A second click must not start a second run.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("button.primary");
  const ready = { disabled: button.disabled, textContent: button.textContent };
  form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: form.dataset.busy }));
  window.addEventListener("pageshow", () => Object.assign(button, ready));
}

for (const button of document.querySelectorAll("button[data-add-row]")) {
  const template = document.getElementById(button.dataset.addRow);
  const count = document.getElementById(button.dataset.count);
  button.hidden = false;
  button.addEventListener("click", () => {
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", count.value++));
    template.previousElementSibling.querySelector("input").focus();
  });
}

// A live update leaves a table scrolled, and a section folded, as its reader had it.
let kept = null;
const keepable = () => [...document.querySelectorAll("#live .sheet, #live details")];
document.addEventListener("htmx:beforeSwap", () => {
  kept = keepable().map((element) => ({ left: element.scrollLeft, open: element.open }));
});
document.addEventListener("htmx:afterSwap", () => {
  const elements = keepable();
  if (elements.length !== kept?.length) return;
  elements.forEach((element, index) => {
    element.scrollLeft = kept[index].left;
    if (element.matches("details")) element.open = kept[index].open;
  });
});
