// Sends a plain form without leaving its page, so that a refusal is said beside it and all that was typed is kept.
// Asked for JSON, the server answers with a refusal or with where to go next. See app/web/errors.py.
(() => {
  // A form that only asks is left to the browser, unless it says that it is answered by a redirect.
  const PLAIN_FORMS = 'form[method="post"], form[data-redirects]';
  const NO_ANSWER = "The server did not answer. Try again.";
  const scriptsHaveRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  let latest = null;
  let isLeftToBrowser = false;

  function request({ form, submitter, cancelling }) {
    const values = new FormData(form);
    if (submitter?.name) values.append(submitter.name, submitter.value);
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const options = { headers: { Accept: "application/json" }, signal: cancelling.signal };
    if (form.getAttribute("method") !== "post") return fetch(`${action}?${new URLSearchParams(values)}`, options);
    const body = form.getAttribute("enctype") === "multipart/form-data" ? values : new URLSearchParams(values);
    return fetch(action, { ...options, method: "POST", body });
  }

  // Returns null if the answer is a page, such as a preview or the form with its faults marked.
  async function answerTo(press) {
    try {
      const response = await request(press);
      if (response.status === 409) press.form.dispatchEvent(new Event("form:conflict", { bubbles: true }));
      if (response.headers.get("Content-Type") === "application/json") return await response.json();
      return response.status < 500 ? null : { detail: NO_ANSWER };
    } catch {
      return { detail: NO_ANSWER };
    }
  }

  function goTo(destination) {
    const url = new URL(destination, location.href);
    const isThisPage = url.pathname === location.pathname && url.search === location.search;
    // A page that is loaded in its own place would inherit its id, and its forms would pass for repeats.
    if (isThisPage) history.replaceState(null, "", url);
    // Going to a part of this page would only scroll.
    if (isThisPage && url.hash) location.reload();
    else location.assign(url);
  }

  // Only the browser can show a page that answers a form. The server takes this second sending for a repeat.
  function leaveToBrowser({ form, submitter }) {
    isLeftToBrowser = true;
    form.requestSubmit(submitter);
    isLeftToBrowser = false;
  }

  async function refuse({ form, submitter }, { detail, field }) {
    await scriptsHaveRun;
    const named = [...form.elements].find((each) => each.name === field && each.offsetParent);
    named?.focus();
    const beside = named ?? submitter ?? form;
    beside.scrollIntoView({ block: "nearest" });
    ringside.tell(detail, { beside });
  }

  function forget() {
    latest?.cancelling.abort();
    latest?.form.removeAttribute("aria-busy");
    latest = null;
  }

  // As in a browser, a new press takes the place of one that is still unanswered.
  async function send(form, submitter) {
    forget();
    const press = { form, submitter, cancelling: new AbortController(), destination: null };
    latest = press;
    form.setAttribute("aria-busy", "true");
    const answer = await answerTo(press);
    if (latest !== press) return;
    if (answer?.location) {
      press.destination = answer.location;
      return goTo(press.destination);
    }
    forget();
    return answer ? refuse(press, answer) : leaveToBrowser(press);
  }

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || isLeftToBrowser || !form.matches(PLAIN_FORMS)) return;
    event.preventDefault();
    const isDone = latest?.destination && latest.form === form && latest.submitter === submitter;
    if (isDone) goTo(latest.destination);
    else send(form, submitter);
  });
  addEventListener("input", () => latest?.destination && forget());
  addEventListener("pageshow", ({ persisted }) => persisted && forget());
})();
