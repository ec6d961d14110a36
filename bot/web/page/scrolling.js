// Keeps a growing conversation in view.

const NEAR_THE_END = 80; // pixels
const MARGIN = 16;

/** Brings the last question as near to the top as it can go. */
export function toTheQuestion(scroll) {
  scroll.scrollTop += lastQuestionBelowTop(scroll) - MARGIN;
}

/** Follows the end for a reader who is there, but stops once the question is at the top: answers are read from it. */
export function keepingUp(scroll, redraw) {
  const following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_THE_END;
  redraw();
  if (!following || !scroll.querySelector(".question")) return;
  const below = lastQuestionBelowTop(scroll);
  if (below < 0) scroll.scrollTop = scroll.scrollHeight;
  else scroll.scrollTop += Math.max(0, below - MARGIN);
}

function lastQuestionBelowTop(scroll) {
  const question = [...scroll.querySelectorAll(".question")].at(-1) ?? scroll;
  return question.getBoundingClientRect().top - scroll.getBoundingClientRect().top;
}
