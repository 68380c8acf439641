// The notice at the top of the screen, which says what is wrong until it is mended.
import { csrfToken, TROUBLES } from "./live.js";

const notice = document.getElementById("trouble");
const [words, signIn] = notice.children;

/** Says a trouble, which is a key of TROUBLES, and anything more. With neither, puts the notice away. */
export function tell(trouble, more = "") {
  // Signing in again changes the token that the page's forms were drawn with.
  if (!signIn.hidden) for (const input of document.getElementsByName("csrfmiddlewaretoken")) input.value = csrfToken();
  const text = `${TROUBLES[trouble] ?? ""} ${more}`.trim();
  // A screen reader would read it out at every try.
  if (words.textContent !== text) words.textContent = text;
  signIn.hidden = trouble !== "signedOut";
  notice.hidden = !text;
  notice.classList.toggle("error", Boolean(trouble));
}
