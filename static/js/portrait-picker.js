// Draws the portrait that the picker's choices make, and each choice as it would look. The layers come from the page.
(() => {
  const form = document.getElementById("picker");
  const preview = document.getElementById("drawing");
  const sections = [...form.querySelectorAll(".sections button")];
  const radios = [...form.querySelectorAll("[type=radio]")];
  // Shuffle leaves these off as often as not, or every face would be crowded.
  const CHANCE_OF_NONE = 0.6;

  const radiosOf = (part) => radios.filter((radio) => radio.name === part);
  const colourOf = (part) => form.querySelector(`[name=${part}]:checked + svg`).getAttribute("fill");

  function draw(svg, choices) {
    for (const layer of svg.children) {
      const shape = layer.dataset.shape.replace(/\{(\w+)\}/, (_, part) => choices[part]);
      const address = `${preview.dataset.shapes}#${shape}`;
      if (layer.getAttribute("href") !== address) layer.setAttribute("href", address);
      layer.setAttribute("fill", colourOf(layer.dataset.paint));
    }
  }

  function drawAll() {
    const choices = Object.fromEntries(new FormData(form));
    draw(preview, choices);
    for (const radio of form.querySelectorAll(".shape input")) {
      if (!radio.nextElementSibling) {
        radio.after(preview.cloneNode(true));
        radio.nextElementSibling.removeAttribute("id");
      }
      draw(radio.nextElementSibling, { ...choices, [radio.name]: radio.value });
    }
  }

  function open(chosen) {
    for (const button of sections) {
      button.setAttribute("aria-pressed", button === chosen);
      document.getElementById(button.getAttribute("aria-controls")).hidden = button !== chosen;
    }
  }

  // portrait-photo.js listens for `drawn`, and takes any photo out of the way.
  function redraw() {
    drawAll();
    form.dispatchEvent(new Event("drawn"));
  }

  // Someone who has chosen their skin keeps it.
  let keepsSkin = false;
  function shuffle() {
    for (const part of new Set(radios.map((radio) => radio.name))) {
      if (part === "skin" && keepsSkin) continue;
      const choices = radiosOf(part);
      const isLeftOff = choices[0].value === "none" && Math.random() < CHANCE_OF_NONE;
      choices[isLeftOff ? 0 : Math.floor(Math.random() * choices.length)].checked = true;
    }
    redraw();
  }

  for (const button of sections) button.addEventListener("click", () => open(button));
  for (const radio of radios)
    radio.addEventListener("change", () => {
      keepsSkin ||= radio.name === "skin";
      redraw();
    });
  document.getElementById("shuffle").addEventListener("click", shuffle);
  open(sections.at(form.elements.picture.value ? -1 : 0));
  drawAll();
})();
