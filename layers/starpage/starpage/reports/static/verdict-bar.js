/* The controls that give a verdict, and the notice when one was not recorded. */

class VerdictBar {
  constructor(root, verdicts, citations) {
    Object.assign(this, { verdicts, citations });
    this.buttons = [...root.querySelectorAll("[data-decision]")];
    this.note = root.querySelector(".note-box");
    this.standing = root.querySelector(".standing");
    this.notice = root.querySelector(".notice");
    for (const button of this.buttons) button.addEventListener("click", () => this.decide(button.dataset.decision));
    this.note.addEventListener("input", () => (this.typed = true));
    this.note.addEventListener("blur", () => this.saveNote());
    this.note.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.note.blur();
    });
  }

  decide(decision) {
    if (this.id) this.verdicts.rule(this.id, { decision });
  }

  saveNote() {
    if (this.typed) this.verdicts.rule(this.id, { note: this.note.value.trim() });
    this.typed = false;
  }

  show({ id }) {
    this.saveNote();
    this.id = id;
    this.refresh();
  }

  refresh() {
    const { verdict, decision, note, changed, stale, awaiting } = this.verdicts.of(this.id);
    for (const button of this.buttons) button.setAttribute("aria-pressed", button.dataset.decision === decision);
    if (!this.typed) this.note.value = this.verdicts.held.get(this.id)?.change.note ?? note;
    if (stale) {
      const parts = changed.join(" and ").replace("_", " ");
      const was = ` The ${parts} changed since “${DECISIONS[verdict.decision]}”: ${describeVerdict(verdict)}`;
      this.standing.replaceChildren(element("span", "badge warning", "Stale."), was);
    } else if (decision || note) {
      const carried = verdict.check === this.verdicts.state.check ? "" : ", carried from an earlier draft";
      this.standing.replaceChildren(`${DECISIONS[decision] ?? "Note"}: ${describeVerdict(verdict)}${carried}`);
    } else {
      this.standing.replaceChildren(awaiting ? "Awaiting your verdict" : "No verdict");
    }
    this.#warn();
  }

  #warn() {
    const { held, caution, state } = this.verdicts;
    const [first] = held;
    const altered = state.breaks.length ? `The verdict history was altered, so no verdict counts. ${state.breaks[0]}` : "";
    const contents = first ? this.#unrecorded(...first) : [element("span", "", altered || caution)];
    this.notice.replaceChildren(...contents);
    this.notice.hidden = !this.notice.textContent;
  }

  #unrecorded(id, { change, standing, failure }) {
    const { text, place } = this.citations.find((citation) => citation.id === id);
    const mine = change.decision ? `“${DECISIONS[change.decision]}”` : "change";
    const theirs = standing ? `${describeVerdict(standing)}: ${DECISIONS[standing.decision] ?? "no verdict"}. ${standing.note}` : "";
    const choice = (label, resend) => {
      const button = element("button", "", label);
      button.addEventListener("click", () => this.verdicts.release(id, resend));
      return button;
    };
    return [
      element("span", "", element("strong", "", `Your ${mine} on ${text} (${place}) was not recorded. `), failure ?? `Someone ruled first. ${theirs}`),
      choice(failure ? "Discard" : "Keep theirs", false),
      choice(failure ? "Try again" : "Replace with mine", true),
    ];
  }
}
