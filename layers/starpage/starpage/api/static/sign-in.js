/* Getting the bearer token: from Cognito on AWS, and from a one-time link under `starpage serve`.
 * Either way gives { token(), arrive(), renew(), invitation(), signOut? }. */

import { button, h } from "./dom.js";

const TOKENS = "starpage/1/tokens";
const ATTEMPT = "starpage/1/sign-in";
const HOME = location.origin + location.pathname;

export async function signIn() {
  const response = await fetch("sign-in.json");
  if (!response.ok) throw new Error(`The service answered ${response.status}. Reload the page in a moment.`);
  const service = await response.json();
  return service ? throughCognito(service) : byLink();
}

/* Local storage belongs to one port, is shared by its tabs, and holds a token that dies with the server. */
function byLink() {
  return {
    token: () => localStorage.getItem(TOKENS),
    async arrive() {
      const code = location.hash.match(/^#code=(.+)/)?.[1];
      if (!code) return;
      history.replaceState(null, "", HOME);
      const response = await fetch("token", { method: "POST", body: code });
      const answer = await response.json();
      if (response.ok) localStorage.setItem(TOKENS, answer.access_token);
      else if (!this.token()) throw new Error(answer.message);
    },
    renew: async () => false,
    invitation: () => h("p", {}, "Open the newest link that ", h("code", {}, "starpage serve"), " printed in its terminal."),
  };
}

/* The authorization code flow with PKCE. The tokens last no longer than the tab. */
function throughCognito({ authorize_url, token_url, logout_url, client_id, scope }) {
  const stored = (name) => JSON.parse(sessionStorage.getItem(name)) ?? {};

  async function exchange(grant) {
    const response = await fetch(token_url, { method: "POST", body: new URLSearchParams({ client_id, ...grant }) });
    if (response.ok) sessionStorage.setItem(TOKENS, JSON.stringify({ ...stored(TOKENS), ...(await response.json()) }));
    return response.ok;
  }

  async function begin() {
    const [verifier, state] = [randomWord(), randomWord()];
    sessionStorage.setItem(ATTEMPT, JSON.stringify({ verifier, state, place: location.hash }));
    const code_challenge = base64url(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier)));
    const asked = { response_type: "code", client_id, redirect_uri: HOME, scope, state };
    location.assign(`${authorize_url}?${new URLSearchParams({ ...asked, code_challenge, code_challenge_method: "S256" })}`);
  }

  return {
    token: () => stored(TOKENS).access_token,
    async arrive() {
      const answer = new URLSearchParams(location.search);
      if (!answer.has("state")) return;
      const { verifier, state, place = "" } = stored(ATTEMPT);
      sessionStorage.removeItem(ATTEMPT);
      history.replaceState(null, "", HOME + place);
      const grant = { grant_type: "authorization_code", code: answer.get("code"), code_verifier: verifier, redirect_uri: HOME };
      if (answer.get("state") !== state || !(await exchange(grant))) throw new Error("Signing in did not succeed. Try again.");
    },
    async renew() {
      const { refresh_token } = stored(TOKENS);
      return Boolean(refresh_token) && exchange({ grant_type: "refresh_token", refresh_token });
    },
    invitation: () => h("p", {}, button("Sign in", begin, "primary")),
    signOut() {
      sessionStorage.removeItem(TOKENS);
      location.assign(`${logout_url}?${new URLSearchParams({ client_id, logout_uri: HOME })}`);
    },
  };
}

const randomWord = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

function base64url(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(bytes))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
