// Quill, Tiptap and CodeMirror, which each keep a document apart from the page's.
import "quill/dist/quill.snow.css";
import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { basicSetup, EditorView } from "codemirror";
import Quill from "quill";
import { add, addSaveButton } from "../page";

const quill = new Quill(add("div", "<p>Old letter</p><p>in two parts</p>"), { theme: "snow" });
quill.root.ariaLabel = "Letter";

const tiptap = new Editor({
  element: add("div"),
  extensions: [StarterKit],
  content: "<p>Old note</p><ul><li>with a list</li></ul>",
  editorProps: { attributes: { "aria-label": "Note" } },
});

const code = new EditorView({
  parent: add("div"),
  doc: "old();\n".repeat(500),
  extensions: [
    basicSetup,
    EditorView.contentAttributes.of({ "aria-label": "Code" }),
    EditorView.theme({ "&": { height: "200px" } }),
  ],
});

addSaveButton(() => ({
  letter: quill.getSemanticHTML().replaceAll("&nbsp;", " "),
  note: tiptap.getHTML(),
  code: code.state.doc.toString(),
}));
