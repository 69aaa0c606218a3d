// Crops a photo in the picker. Only the small square is sent, when the form is saved.
(() => {
  const uploader = import(document.currentScript.dataset.uploader);
  const byId = (id) => document.getElementById(id);
  const [form, canvas, status] = ["picker", "photo", "photo-status"].map(byId);
  const sliders = ["zoom", "across", "down"].map(byId);
  const pictureId = form.elements.picture;
  let photo = null;
  let isUnsent = false;
  let isBusy = false;

  function say(words, isError = false) {
    Object.assign(status, { textContent: words, className: isError ? "problem" : "hint" });
  }

  async function whileBusy(work) {
    isBusy = true;
    try {
      await work();
      say("");
      return true;
    } catch (error) {
      say(error.message, true);
      return false;
    } finally {
      isBusy = false;
    }
  }

  function paint() {
    const [zoom, across, down] = sliders.map((slider) => slider.valueAsNumber);
    const side = Math.min(photo.width, photo.height) / zoom;
    const [left, top] = [(photo.width - side) * across, (photo.height - side) * down];
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "#f8ecd2" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(photo, left, top, side, side, 0, 0, canvas.width, canvas.height);
  }

  function show(image, isNew = false) {
    photo = image;
    isUnsent = isNew;
    canvas.hidden = byId("drop-photo").hidden = !photo;
    byId("crop").hidden = !isNew;
    for (const slider of sliders) slider.value = slider.defaultValue;
    if (photo) paint();
  }

  async function stored(id) {
    const image = Object.assign(new Image(), { src: `/pictures/${id}` });
    await image.decode().catch(() => Promise.reject(new Error("The picture did not load. Try again.")));
    return image;
  }

  async function choose({ detail: clicks }) {
    if (clicks > 1 || isBusy) return;
    const { chooseFiles, upload } = await uploader;
    const [file] = await chooseFiles();
    // The server reads what this browser cannot, or says why not.
    const read = () => createImageBitmap(file).catch(async () => stored(await upload(file, say)));
    if (file) await whileBusy(async () => show(await read(), true));
  }

  function drop() {
    pictureId.value = "";
    show(null);
  }

  async function sendFirst(event) {
    if (!isUnsent && !isBusy) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isBusy) return;
    const isSent = await whileBusy(async () => {
      const square = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
      const id = await (await uploader).upload(square, say);
      // They may have gone back to the drawing meanwhile.
      pictureId.value = photo ? id : "";
      isUnsent = false;
    });
    if (isSent) form.requestSubmit(byId("save"));
  }

  for (const slider of sliders)
    slider.addEventListener("input", () => {
      isUnsent = true;
      paint();
    });
  byId("choose-photo").addEventListener("click", choose);
  byId("drop-photo").addEventListener("click", drop);
  form.addEventListener("drawn", drop);
  addEventListener("submit", sendFirst, true);
  if (pictureId.value) {
    byId("drop-photo").hidden = false;
    stored(pictureId.value).then(
      (image) => pictureId.value && !photo && show(image),
      (error) => say(error.message, true),
    );
  }
})();
