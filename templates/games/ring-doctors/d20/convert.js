// The card is that of the character as it was sent. Once the form says something else, the card gives way to a notice.
const form = document.getElementById("character");

function isChanged(field) {
  if (field.options) return [...field.options].some((option) => option.defaultSelected && !option.selected);
  return field.value !== field.defaultValue;
}

function showWhatIsCurrent() {
  const changed = [...form.querySelectorAll("input, select")].some(isChanged);
  document.getElementById("outdated").hidden = !changed;
  for (const part of document.querySelectorAll("[data-converted]")) part.hidden = changed;
  document.getElementById("convert").classList.toggle("primary", changed);
}

// A browser may put back what was typed after a reload or Back, with no event of its own.
for (const kind of ["input", "restored"]) form.addEventListener(kind, showWhatIsCurrent);
showWhatIsCurrent();
