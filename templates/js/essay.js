import { mountFigures } from "./figures/mount.js";
import { mountAsides } from "./page/asides.js";
import { mountCopyButtons } from "./page/copy.js";
import { mountDownloads } from "./page/downloads.js";
import { mountSnippets } from "./page/snippets.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountAsides();
mountPlaygrounds();
mountFigures();
mountDownloads();
mountCopyButtons();
mountSnippets();
