/* The review in progress: each citation's verdict, and changes on their way to the adapter. */

const DECISIONS = { verified: "Verified", needs_attention: "Needs attention", rejected: "Rejected" };

class Verdicts {
  #queue = Promise.resolve();
  /* By citation id, a change that was not recorded: {change, standing} after a conflict, else {change, failure}. */
  held = new Map();
  caution = "";

  constructor(adapter, state, onChange) {
    Object.assign(this, { adapter, state, onChange });
  }

  /* The same rules as review/binding.py, which has the last word once a verdict is recorded. */
  of(id) {
    const { binding, verdict, needs_review: reasons } = this.state.citations[id];
    const changed = verdict?.decision ? Object.keys(binding).filter((part) => binding[part] !== verdict.binding[part]) : [];
    const stale = changed.length > 0;
    const decision = stale ? null : (verdict?.decision ?? null);
    const awaiting = stale || (decision ? decision === "needs_attention" : reasons.length > 0);
    return { verdict, decision, note: verdict?.note ?? "", changed, stale, awaiting };
  }

  /* One at a time, since each change names the verdict that the one before it made. */
  rule(id, change) {
    this.#queue = this.#queue.then(() => this.#save(id, change)).then(() => this.onChange(id));
  }

  /* Send a held change again, now that the reviewer has seen why it was held, or drop it. */
  release(id, resend) {
    const { change } = this.held.get(id);
    this.held.delete(id);
    this.rule(id, resend ? change : {});
  }

  async #save(id, wanted) {
    const held = this.held.get(id);
    const change = { ...held?.change, ...wanted };
    if (held && !held.failure) return void (held.change = change);
    this.held.delete(id);
    const citation = this.state.citations[id];
    const { decision, note, stale } = this.of(id);
    const ruling = { decision, note, ...change };
    if (ruling.decision === decision && ruling.note === note && !(stale && "decision" in change)) return;
    try {
      const { key, binding, verdict } = citation;
      const outcome = await this.adapter.save({ ...ruling, key, binding, replaces: verdict?.id ?? null });
      citation.verdict = outcome.verdict ?? outcome.standing;
      this.caution = outcome.caution ?? "";
      if (!outcome.verdict) this.held.set(id, { change, standing: outcome.standing });
    } catch (error) {
      this.held.set(id, { change, failure: error.message });
    }
  }
}

function describeVerdict({ reviewer, at }) {
  const time = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return reviewer ? `${reviewer}, ${time}` : time;
}

/* A citation's sign in the brief and the page map: the machine's result until a person rules. */
function showSign(sign, citation, { decision, stale }) {
  sign.className = `sign ${decision ? `ruled ${decision}` : stale ? "stale warning" : citation.tone}`;
  const verdict = decision ? `${DECISIONS[decision]}. ` : stale ? "Stale verdict. " : "";
  sign.title = `${verdict}${citation.label}: ${citation.text}`;
}

function signFor(citation) {
  const sign = element("button", "sign");
  sign.dataset.citation = citation.id;
  // j and k reach every citation; hundreds of tab stops would bury the other controls.
  sign.tabIndex = -1;
  return sign;
}
