// Reads {dialect, texts}, and prints each text as HTML by that forum's own parser.
import { readFileSync } from "node:fs";
import { parse } from "discord-markdown-parser";
import { markdown } from "snudown-js";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function html(node) {
  if (Array.isArray(node)) return node.map(html).join("");
  if (typeof node === "string") return escaped(node);
  if (node.type === "text") return html(node.content);
  if (node.type === "twemoji") return node.name;
  if (node.type === "br" || node.type === "newline") return "\n";
  return `<${node.type}>${html(node.content ?? "")}</${node.type}>${node.type === "heading" ? "\n" : ""}`;
}

const parsers = { reddit: (text) => markdown(text), discord: (text) => html(parse(text, "normal")) };
const { dialect, texts } = JSON.parse(readFileSync(0, "utf-8"));
console.log(JSON.stringify(texts.map(parsers[dialect])));
