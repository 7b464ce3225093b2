import { mountFigures } from "./figures/mount.js";
import { mountCopyButtons } from "./page/copy.js";
import { mountPrint } from "./page/print.js";
import { mountDownloads } from "./page/downloads.js";
import { mountSnippets } from "./page/snippets.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountPlaygrounds();
mountFigures();
mountDownloads();
mountCopyButtons();
mountSnippets();
mountPrint();
