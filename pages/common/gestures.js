// Two things that a person means and that Streamlit would take otherwise.
if (!window.homeworthGestures) {
  window.homeworthGestures = true;
  const DOWNLOAD = '[data-testid="stDownloadButton"] button';
  const BUTTON = `[data-testid="stButton"] button, ${DOWNLOAD}`;
  const app = document.querySelector('[data-testid="stApp"]');
  const isRunning = () => app.dataset.testScriptState !== "notRunning";

  // What was typed reaches the server only as the field is left, which a click on Download does.
  // The download waits for the run that takes it in. A field left as it was starts no run.
  let typed = "settled";
  let held = null;
  const release = () => {
    typed = "settled";
    const label = held;
    held = null;
    [...document.querySelectorAll(DOWNLOAD)].find((b) => b.textContent === label)?.click();
  };
  document.addEventListener("input", () => (typed = "waiting"), true);
  // A date's parts take keys, and send no input event.
  const isDate = (event) => event.target.closest('[data-testid="stDateInput"]');
  document.addEventListener("keydown", (event) => isDate(event) && (typed = "waiting"), true);
  new MutationObserver(() => {
    if (isRunning() && typed === "waiting") typed = "running";
    else if (!isRunning() && typed === "running") setTimeout(() => isRunning() || release(), 100);
  }).observe(app, { attributeFilter: ["data-test-script-state"] });

  const isHeld = ({ target, detail }) => {
    const button = typed !== "settled" && detail < 2 && target.closest(DOWNLOAD);
    if (button) {
      held = button.textContent;
      setTimeout(() => held && typed === "waiting" && !isRunning() && release(), 2000);
    }
    return Boolean(button);
  };
  // It is the press that counts: by the release, the run may have moved the button away.
  let wasPressedEarly = false;
  document.addEventListener("mousedown", (event) => (wasPressedEarly = isHeld(event)), true);

  const onClick = (event) => {
    // By a double click's second half, another item's button may be under the pointer.
    const isRepeat = event.detail > 1 && event.target.closest(BUTTON);
    const isEarly = event.detail ? wasPressedEarly : isHeld(event);
    if (isRepeat || isEarly) event.stopImmediatePropagation();
  };
  document.addEventListener("click", onClick, true);
}
