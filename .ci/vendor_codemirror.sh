#!/bin/sh
# Makes static/vendor/codemirror.min.js and its licences. CodeMirror publishes no single file. Only an upgrade needs this.
set -eu
vendor=$(cd "$(dirname "$0")/../static/vendor" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

npm install --prefix . --silent --ignore-scripts --save-exact esbuild@0.28.2 @lezer/highlight@1.2.5 \
    @codemirror/autocomplete@6.20.4 @codemirror/commands@6.11.2 @codemirror/lang-python@6.2.1 \
    @codemirror/language@6.13.1 @codemirror/search@6.7.3 @codemirror/state@6.7.6 @codemirror/view@6.44.5

cat > entry.js <<'END'
export {
  acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, moveCompletionSelection,
} from "@codemirror/autocomplete";
export {
  defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory, redo, undo,
} from "@codemirror/commands";
export { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
export { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
export { closeSearchPanel, openSearchPanel, search, searchKeymap } from "@codemirror/search";
export { Annotation, EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
export {
  Decoration, EditorView, GutterMarker, gutterLineClass, highlightActiveLineGutter, highlightSpecialChars, keymap,
  lineNumbers, ViewPlugin,
} from "@codemirror/view";
export { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";
END
npx esbuild entry.js --bundle --minify --format=esm --target=safari16 --metafile=meta.json \
    --outfile="$vendor/codemirror.min.js"

for package in $(grep -oE 'node_modules/(@[^/]+/)?[^/]+' meta.json | sort -u); do
    node -p "const { name, version } = require('./$package/package.json'); name + ' ' + version + '\n'"
    cat "$package/LICENSE"
    echo
done > "$vendor/codemirror-LICENSE.txt"
