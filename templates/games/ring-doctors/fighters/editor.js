// The menus of a card's own ability offer only what fits together.
(() => {
  const [ability, trigger, lasts] = ["ability", "ability.trigger", "ability.lasts"].map((id) =>
    document.getElementById(id),
  );
  const own = document.getElementById("own-ability");

  function fit() {
    own.hidden = own.disabled = ability.value !== "own";
    const allowed = trigger.selectedOptions[0].dataset.lasts.split(" ");
    for (const option of lasts.options) option.disabled = !allowed.includes(option.value);
    if (!allowed.includes(lasts.value)) lasts.value = allowed[0];
    // Hidden too, since a number that is left in one would seem to count.
    for (const change of own.querySelectorAll("[data-useless]"))
      change.closest(".field").hidden = change.disabled = change.dataset.useless === lasts.value;
  }

  for (const kind of ["input", "restored"]) ability.form.addEventListener(kind, fit, true);
  fit();
})();
