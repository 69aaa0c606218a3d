// Lets a box take pictures by paste, drop or one button. pictures.js loads it on a page that has such a box.
//   <textarea data-pictures>            gets the picture's markup at its caret
//   <input type="hidden" data-picture>  holds the picture's id, and shows the picture
// Its button follows the element whose id is the attribute's value, or else the nearest Preview button, or the box.
const BOXES = "[data-pictures], [data-picture]";
const MOST_BYTES = 20 * 1024 * 1024;
const SENT_AS_IT_IS = 1024 * 1024;
const SENT_PIXELS = 4_000_000;
const STALLED_AFTER = 60_000;
const ICONS = document.querySelector("use")?.getAttribute("href").split("#")[0];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const toolsAt = new WeakMap();
const statuses = new WeakMap();
const underWay = [];
let lastFocused = null;

// A photo of 10 MB would take minutes on a poor link, and the server keeps only a fraction of its pixels.
async function shrunk(file) {
  if (file.size <= SENT_AS_IT_IS || !/jpeg|hei[cf]/.test(file.type)) return file;
  try {
    const photo = await createImageBitmap(file);
    const scale = Math.min(1, Math.sqrt(SENT_PIXELS / (photo.width * photo.height)));
    const canvas = make("canvas", { width: Math.round(photo.width * scale), height: Math.round(photo.height * scale) });
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
      photo,
      0,
      0,
      canvas.width,
      canvas.height,
    );
    photo.close();
    const smaller = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    // The server reads what this browser cannot, or says why not.
    return file;
  }
}

// Only a request of this older kind tells how much has been sent.
function send(body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    let timer = setTimeout(() => request.abort(), STALLED_AFTER);
    request.upload.addEventListener("progress", ({ loaded, total }) => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), STALLED_AFTER);
      onProgress(loaded / total);
    });
    request.addEventListener("loadend", () => {
      clearTimeout(timer);
      const { status, response } = request;
      const otherwise = status === 413 ? "That picture is too large." : "The picture did not get through. Try again.";
      if (response?.id) resolve(response.id);
      else reject(new Error(response?.detail ?? otherwise));
    });
    request.open("POST", "/pictures");
    request.setRequestHeader("Accept", "application/json");
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.send(body);
  });
}

// One goes at a time, so that several arrive in order, and a newcomer is given one identity.
let lastUpload = Promise.resolve();

// Resolves to the picture's id, or rejects with a sentence. `show` is given words about its progress.
export function upload(file, show) {
  show("Adding the picture…");
  const uploading = lastUpload.then(async () => {
    const body = await shrunk(file);
    if (body.size > MOST_BYTES) throw new Error("That picture is too large: the most is 20 MB.");
    return send(body, (share) => show(share < 1 ? `Sending: ${Math.floor(share * 100)}%` : "Nearly there…"));
  });
  lastUpload = uploading.catch(() => {});
  return uploading;
}

// Resolves to the files that the visitor picks. If they pick none, it never does.
export function chooseFiles({ multiple = false } = {}) {
  // Safari forgets a chooser that is not in the page.
  document.getElementById("picture-chooser")?.remove();
  const chooser = make("input", {
    id: "picture-chooser",
    type: "file",
    accept: "image/*,.heic",
    hidden: true,
    multiple,
  });
  document.body.append(chooser);
  chooser.click();
  return new Promise((resolve) => chooser.addEventListener("change", () => resolve([...chooser.files])));
}

// The files of a paste or a drop. Cells from a spreadsheet come with a picture of themselves, and are meant as text.
export function filesIn({ clipboardData, dataTransfer }) {
  const files = [...(clipboardData ?? dataTransfer).files];
  const text = clipboardData?.getData("text/plain").trim();
  const isText = text && !/^(https?|file):\S+$/.test(text) && !files.some((file) => text.includes(file.name));
  return isText ? [] : files;
}

export const markupOf = (id) => `![](/pictures/${id})`;

const holdsOne = (box) => box.matches("[data-picture]");
const endOf = (box) => box.closest("label") ?? box;

function put(box, id) {
  if (holdsOne(box)) box.value = id;
  else {
    const start = box.selectionEnd;
    const gap = start && box.value[start - 1] !== "\n" ? "\n" : "";
    box.setRangeText(`${gap}${markupOf(id)}\n`, start, start, "end");
  }
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  equipBoxes();
}

// Like the tools, it has a tag of its own, so that a frame never morphs it into something else.
function say(beside, words, isError = false) {
  if (!statuses.has(beside)) statuses.set(beside, make("picture-status"));
  const status = statuses.get(beside);
  status.setAttribute("role", "status");
  if (!words) status.remove();
  else if (!status.isConnected) endOf(beside).after(status);
  Object.assign(status, { textContent: words, className: isError ? "problem" : "hint" });
}

async function add(box, files) {
  underWay.push(box);
  // A box that may be put to another use meanwhile sets `divert`, which returns true if it has taken the picture.
  const adding = {};
  box.dispatchEvent(new CustomEvent("picture:adding", { bubbles: true, detail: adding }));
  try {
    for (const file of holdsOne(box) ? files.slice(0, 1) : files) {
      const id = await upload(file, (words) => say(box, words));
      if (!adding.divert?.(markupOf(id))) put(box, id);
    }
    say(box, "");
  } catch (error) {
    say(box, error.message, true);
  } finally {
    underWay.splice(underWay.indexOf(box), 1);
  }
}

// The element that a box's button follows. Boxes of text that share a Preview button share one.
function anchorOf(box) {
  const named = document.getElementById(box.dataset.pictures || box.dataset.picture);
  if (named || holdsOne(box)) return named ?? box;
  const around = box.closest("form :has([data-previews-text]), form");
  return around?.querySelector("[data-previews-text]") ?? endOf(box);
}

async function chooseFor(tools, anchor) {
  const boxes = [...document.querySelectorAll(BOXES)].filter((box) => anchorOf(box) === anchor);
  const box = boxes.length === 1 ? boxes[0] : boxes.find((each) => each === lastFocused);
  say(tools, box ? "" : "First tap the box that it is for.", true);
  if (box) add(box, await chooseFiles({ multiple: !holdsOne(box) }));
}

function newTools(box, anchor) {
  const tools = make("picture-tools");
  const button = make("button", { type: "button", className: "quiet" });
  button.innerHTML = `<svg class="icon" aria-hidden="true"><use href="${ICONS}#picture"/></svg>`;
  if (holdsOne(box)) button.append("Choose a picture");
  else {
    Object.assign(button, { className: "quiet square", title: "Add a picture" });
    button.setAttribute("aria-label", button.title);
  }
  button.addEventListener("click", ({ detail: clicks }) => clicks < 2 && chooseFor(tools, anchor));
  tools.append(button, make("img", { alt: "The chosen picture", hidden: true }));
  return tools;
}

// Gives each box its button, and gives it back if a frame has taken it away.
export function equipBoxes() {
  for (const box of document.querySelectorAll(BOXES)) {
    const anchor = anchorOf(box);
    if (!toolsAt.has(anchor)) toolsAt.set(anchor, newTools(box, anchor));
    const tools = toolsAt.get(anchor);
    if (!tools.isConnected) anchor.after(tools);
    const [chosen, address] = [tools.lastChild, holdsOne(box) && box.value && `/pictures/${box.value}`];
    chosen.hidden = !address;
    if (address && chosen.getAttribute("src") !== address) chosen.src = address;
  }
}

// A box of text takes what lands on it. A box for one picture takes what lands elsewhere, while its button is in view.
function boxAt(target) {
  const around = target.closest?.("form") ?? document;
  const boxes = [...around.querySelectorAll("[data-picture]")];
  const isInView = (box) => toolsAt.get(anchorOf(box))?.offsetParent && !box.closest("details:not([open])");
  return target.closest?.("[data-pictures]") ?? boxes.find(isInView);
}

function take(event) {
  const box = boxAt(event.target);
  const files = box ? filesIn(event) : [];
  if (!files.length) return;
  event.preventDefault();
  add(box, files);
}

// A form that was sent meanwhile would go without its picture.
function holdIfUnderWay(event) {
  const box = underWay.find((each) => event.target.contains(each));
  if (!box) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  say(box, "Wait for the picture, and then send it.");
}

addEventListener("submit", holdIfUnderWay, true);
document.addEventListener("paste", take);
document.addEventListener("drop", take);
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files") && boxAt(event.target)) event.preventDefault();
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(BOXES)) lastFocused = target;
});
for (const type of ["reset", "input"]) document.addEventListener(type, () => requestAnimationFrame(equipBoxes));
