import { mountFigures } from "./figures/state.js";
import { mountDownloads } from "./page/downloads.js";
import { mountSnippets } from "./page/snippets.js";
import { mountAsides } from "./page/storage.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountAsides();
mountPlaygrounds();
mountFigures();
mountDownloads();
mountSnippets();
