// Links to the other tools take along the cards and rules that are chosen now, even if they have not been sent.
const form = document.getElementById("lab");

function carry() {
  const shared = [...form.elements].filter(({ name, value }) => value && /^(odd$|even$|a\.)/.test(name));
  const query = new URLSearchParams(shared.map(({ name, value }) => [name, value]));
  for (const link of document.querySelectorAll("[data-carries]")) link.search = query;
}

form.addEventListener("change", carry);
form.addEventListener("restored", carry);
// A browser cannot point at a field that it refuses inside a closed drawer.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
