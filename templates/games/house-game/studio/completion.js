// Completes the calls of a script and their keywords, from the reference, and the script's own names.
import * as cm from "/static/vendor/codemirror.min.js";
import { loadReference } from "./reference.js";

const NOT_CODE = ["String", "FormatString", "Comment", "PropertyName", "."];
const BUILT_INS = "abs all any enumerate len list max min print range reversed round set sorted str sum zip".split(" ");

// Returns the name of the call in whose brackets `node` is.
function enclosingCall(state, node) {
  for (let outer = node; outer; outer = outer.parent) {
    const callee = outer.name === "ArgList" && outer.prevSibling;
    if (callee) return state.sliceDoc(callee.from, callee.to);
  }
}

async function callsAndKeywords(context) {
  const word = context.matchBefore(/[a-z_]\w*/i);
  const node = cm.syntaxTree(context.state).resolveInner(context.pos, -1);
  if (NOT_CODE.includes(node.name) || !(word || context.explicit)) return null;
  const calls = await loadReference();
  const keywords = calls.find((call) => call.name === enclosingCall(context.state, node))?.keywords ?? [];
  const options = [
    ...calls.map(({ name, signature, does }) => ({ label: name, detail: signature.slice(name.length), info: does })),
    ...keywords.map((keyword) => ({ label: `${keyword}=`, boost: -1 })),
    ...BUILT_INS.map((label) => ({ label, boost: -2 })),
  ];
  return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
}

// Enter always starts a line, unless an arrow key has picked something from the list.
export const completion = cm.autocompletion({
  override: [callsAndKeywords, cm.localCompletionSource],
  icons: false,
  selectOnOpen: false,
  interactionDelay: 0,
  filterStrict: true,
});

// Takes the one that is picked, or else the first. Returns whether the list was open.
export function complete(view) {
  return cm.acceptCompletion(view) || (cm.moveCompletionSelection(true)(view) && cm.acceptCompletion(view));
}
