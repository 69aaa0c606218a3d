// The manual beside the code, and its search box.
const pane = document.getElementById("pane-reference");
const manual = document.getElementById("manual");
const query = document.getElementById("manual-search");
const status = document.getElementById("manual-status");
let loading;

// Returns the script's calls, and fetches them with the manual the first time. After a failure it tries again.
export function loadReference() {
  loading ??= fetchReference().catch(() => {
    loading = undefined;
    status.textContent = "The reference could not be loaded. Check your connection.";
    return [];
  });
  return loading;
}

async function fetchReference() {
  const response = await fetch("/house-game/reference");
  if (!response.ok) throw new Error(response.statusText);
  const { html, calls } = await response.json();
  manual.innerHTML = html;
  for (const block of manual.querySelectorAll("pre")) block.tabIndex = 0;
  search();
  return calls;
}

// Keeps the rows, items and paragraphs that have all the words. A section whose title has them is kept whole.
function search() {
  const wanted = query.value.trim().toLowerCase();
  const words = wanted.split(/[\s-]+/);
  const has = (element) => words.every((word) => element.textContent.toLowerCase().includes(word));
  for (const section of manual.querySelectorAll("details")) {
    const isWhole = has(section.querySelector("summary"));
    const parts = [...section.querySelectorAll("tbody tr, li, p, pre, h3")];
    for (const part of parts) part.hidden = !(isWhole || has(part));
    for (const group of section.querySelectorAll("table, ul, ol")) {
      group.hidden = !group.querySelector("tbody tr:not([hidden]), li:not([hidden])");
    }
    section.hidden = parts.every((part) => part.hidden);
    // A recipe is a whole game, so it stays folded.
    section.open = wanted ? !section.querySelector("pre") : section === manual.querySelector("details");
  }
  for (const page of manual.children) page.hidden = !page.querySelector("details:not([hidden])");
  const isEmpty = manual.children.length > 0 && !manual.querySelector("details:not([hidden])");
  status.textContent = isEmpty ? "Nothing here has those words." : "";
}

function follow(event) {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  query.value = "";
  search();
  const target = document.getElementById(link.hash.slice(1));
  const section = target.closest("details");
  if (section) section.open = true;
  (section ?? target.parentElement).querySelector("summary").focus({ preventScroll: true });
  target.scrollIntoView();
}

query.addEventListener("input", search);
manual.addEventListener("click", follow);
addEventListener("online", () => pane.offsetParent && loadReference());
new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && loadReference()).observe(pane);
