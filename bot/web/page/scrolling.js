// Keeps a growing conversation in view.

const NEAR_THE_END = 80; // pixels
const MARGIN = 16;

export function toTheEnd(scroll) {
  scroll.scrollTop = scroll.scrollHeight;
}

/** Follows the end for a reader who is there, but stops once the question is at the top: answers are read from it. */
export function keepingUp(scroll, redraw) {
  const following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_THE_END;
  redraw();
  const question = [...scroll.querySelectorAll(".question")].at(-1);
  if (!following || !question) return;
  const below = question.getBoundingClientRect().top - scroll.getBoundingClientRect().top;
  if (below < 0) toTheEnd(scroll);
  else scroll.scrollTop += Math.max(0, below - MARGIN);
}
